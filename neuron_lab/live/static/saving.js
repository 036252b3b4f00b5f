// Files for the learner: those that Python made, and the picture as an image for a slide.
import { shape, shapesOf } from "./snapshot.js";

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

function figureOf(root, withFormula) {
  const panels = [...root.querySelectorAll('[data-part="picture"] > .slot > :not(.off-slide)')];
  const lines = withFormula ? [...root.querySelectorAll('[data-part="working"] > .slot > *')] : [];
  const boxes = [...panels, ...lines].map((part) => part.getBoundingClientRect());
  const edges = (side) => boxes.map((box) => box[side]);
  const [x, y] = ["left", "top"].map((side) => Math.min(...edges(side)) - MARGIN);
  const [right, bottom] = ["right", "bottom"].map((side) => Math.max(...edges(side)) + MARGIN);
  const [width, height] = [Math.round(right - x), Math.round(bottom - y)];
  root.toggleAttribute("data-saving", true); // The style sheet then hides knobs and buttons.
  const shapes = [...panels, ...lines].flatMap(shapesOf);
  root.removeAttribute("data-saving");
  const paper = shape("rect", { x, y, width, height, fill: getComputedStyle(root).getPropertyValue("--paper") });
  return shape("svg", { width, height, viewBox: `${x} ${y} ${width} ${height}`, lang: root.lang }, [paper, ...shapes]);
}

// The name ends in .png or .svg.
export async function savePicture(root, name, withFormula) {
  const figure = figureOf(root, withFormula);
  figure.prepend(shape("style", {}, [await inlinedFonts(figure.outerHTML).catch(() => "")])); // The server may be away.
  // XML allows no control characters, and a label from a learner's table may hold one.
  const markup = new XMLSerializer().serializeToString(figure).replace(/\p{Cc}/gu, " ");
  const file = new Blob([markup], { type: "image/svg+xml" });
  if (name.endsWith(".svg")) return saveFile(name, file);
  const image = new Image();
  image.src = await dataUrl(file);
  await image.decode();
  const canvas = document.createElement("canvas");
  Object.assign(canvas, { width: SLIDE_WIDTH, height: Math.round((SLIDE_WIDTH * image.height) / image.width) });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  canvas.toBlob((blob) => saveFile(name, blob));
}
