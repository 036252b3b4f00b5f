// Files for the learner: those that Python made, and the picture as an image for a slide.
import { pinnedCopy } from "./snapshot.js";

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

function dataUrl(blob) {
  const reader = new FileReader();
  reader.readAsDataURL(blob);
  return new Promise((resolve) => (reader.onload = () => resolve(reader.result)));
}

// An image cannot fetch fonts, so those that its markup names go inside it.
async function inlinedFonts(markup) {
  const own = [...document.styleSheets].filter(({ href }) => href?.startsWith(location.origin));
  const faces = own.flatMap((sheet) => [...sheet.cssRules]).filter((rule) => rule instanceof CSSFontFaceRule);
  const used = faces.filter(({ style }) => markup.includes(style.getPropertyValue("font-family").replaceAll('"', "")));
  const inlined = used.map(async ({ cssText, parentStyleSheet }) => {
    const [, path] = cssText.match(/url\("?(.*?)"?\)/);
    const font = await fetch(new URL(path, parentStyleSheet.href));
    return cssText.replace(path, await dataUrl(await font.blob()));
  });
  return (await Promise.all(inlined)).join("");
}

export async function savePicture(root, name) {
  const panels = [...root.querySelectorAll('[data-part="picture"] > .slot > :not(.off-slide)')];
  const edges = (side) => panels.map((panel) => panel.getBoundingClientRect()[side]);
  const [x, y] = ["left", "top"].map((side) => Math.min(...edges(side)) - MARGIN);
  const [right, bottom] = ["right", "bottom"].map((side) => Math.max(...edges(side)) + MARGIN);
  const [width, height] = [Math.round(right - x), Math.round(bottom - y)];
  const copy = Object.assign(document.createElement("div"), { lang: root.lang });
  copy.append(...panels.flatMap((panel) => pinnedCopy(panel, { x, y })));
  // XML allows no control characters, and a label from a learner's table may hold one.
  const markup = new XMLSerializer().serializeToString(copy).replace(/\p{Cc}/gu, " ");
  const fonts = await inlinedFonts(markup).catch(() => ""); // The server may be away.
  const svg =
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"><style>${fonts}</style>` +
    `<foreignObject width="100%" height="100%">${markup}</foreignObject></svg>`;
  const image = new Image();
  image.src = await dataUrl(new Blob([svg], { type: "image/svg+xml" }));
  await image.decode();
  const canvas = document.createElement("canvas");
  Object.assign(canvas, { width: SLIDE_WIDTH, height: Math.round((SLIDE_WIDTH * height) / width) });
  const context = canvas.getContext("2d");
  context.fillStyle = getComputedStyle(root).getPropertyValue("--paper");
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  canvas.toBlob((blob) => saveFile(`${name}.png`, blob));
}
