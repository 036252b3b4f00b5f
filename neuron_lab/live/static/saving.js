// Files for the learner: those that Python made, and the picture as an image for a slide.
const SLIDE_WIDTH = 1920;
const MARGIN = 24;

export function saveFile(name, blob) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

export function decoded(base64, type) {
  return new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], { type });
}

// An image cannot see the page's style sheets, so every element takes its own style along.
async function styledCopy(element) {
  if (element.dataset?.chart) {
    const { offsetWidth: width, offsetHeight: height } = element;
    const src = await window.Plotly.toImage(element, { width, height, scale: 3 });
    return Object.assign(new Image(width, height), { src });
  }
  const copy = element.cloneNode(false);
  if (element.nodeType !== Node.ELEMENT_NODE) return copy;
  const style = getComputedStyle(element);
  const names = [...style].filter((name) => !name.startsWith("--"));
  copy.setAttribute("style", names.map((n) => `${n}:${style.getPropertyValue(n)}`).join(";"));
  if (element.dataset.part) copy.style.margin = 0;
  if (element.matches(".off-slide")) copy.style.opacity = 0;
  for (const child of element.childNodes) copy.append(await styledCopy(child));
  return copy;
}

// Nor can it fetch fonts, and in any other the words would wrap and collide.
async function inlinedFonts(families) {
  const own = [...document.styleSheets].filter(({ href }) => href?.startsWith(location.origin));
  const rules = own.flatMap((sheet) => [...sheet.cssRules]);
  const faces = rules.filter((rule) => rule instanceof CSSFontFaceRule);
  const used = faces.filter(({ style }) => families.includes(style.getPropertyValue("font-family")));
  const inlined = used.map(async ({ cssText, parentStyleSheet }) => {
    const [, path] = cssText.match(/url\("(.*?)"\)/);
    const font = await (await fetch(new URL(path, parentStyleSheet.href))).blob();
    const reader = new FileReader();
    reader.readAsDataURL(font);
    await new Promise((resolve) => (reader.onload = resolve));
    return cssText.replace(path, reader.result);
  });
  return (await Promise.all(inlined)).join("");
}

export async function savePicture(root, name) {
  const picture = root.querySelector('[data-part="picture"]');
  const whole = picture.getBoundingClientRect();
  const boxes = [...picture.querySelectorAll(":scope > .slot > :not(.off-slide)")].map((panel) =>
    panel.getBoundingClientRect(),
  );
  const [left, top] = ["left", "top"].map((side) => Math.min(...boxes.map((box) => box[side])) - MARGIN);
  const [right, bottom] = ["right", "bottom"].map((side) => Math.max(...boxes.map((box) => box[side])) + MARGIN);
  const [width, height] = [right - left, bottom - top];
  const content = new XMLSerializer().serializeToString(await styledCopy(picture));
  const fonts = await inlinedFonts(getComputedStyle(root).fontFamily).catch(() => ""); // server away
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">` +
      `<style>${fonts}</style>` +
      `<foreignObject x="${whole.left - left}" y="${whole.top - top}" width="${whole.width}" ` +
      `height="${whole.height}" overflow="visible">${content}</foreignObject></svg>`,
  )}`;
  await image.decode();
  const canvas = document.createElement("canvas");
  Object.assign(canvas, { width: SLIDE_WIDTH, height: Math.round((SLIDE_WIDTH * height) / width) });
  const context = canvas.getContext("2d");
  context.fillStyle = getComputedStyle(root).getPropertyValue("--paper");
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  canvas.toBlob((blob) => saveFile(`${name}.png`, blob));
}
