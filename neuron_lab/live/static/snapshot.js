// A copy of part of the page that looks the same inside an SVG image, where it stands alone.
// Nothing in it is laid out again: a width rounded down, or text drawn larger, would wrap anew.
// So each box and each word is pinned where the page has it.
const PINNED =
  "position:absolute;inset:auto;margin:0;box-sizing:border-box;min-width:0;min-height:0;" +
  "max-width:none;max-height:none;grid-area:auto;transform:none;translate:none;scrollbar-width:none;";
// These arrange their own insides.
const WHOLE = "svg, math, select, textarea";

export function pinnedCopy(node, origin) {
  if (node instanceof Text) return pinnedWords(node, origin);
  if (!(node instanceof Element) || node.matches(".off-slide")) return [];
  const style = getComputedStyle(node);
  if (style.display === "none") return [];
  const children = (from) => [...node.childNodes].flatMap((child) => pinnedCopy(child, from));
  if (style.display === "contents") return children(origin);
  const box = node.getBoundingClientRect();
  const copy = styledCopy(node, place(box, origin));
  if (!node.matches(WHOLE)) {
    const inside = { x: box.x + parseFloat(style.borderLeftWidth), y: box.y + parseFloat(style.borderTopWidth) };
    copy.append(...decoration(node, "::before"), ...children(inside), ...decoration(node, "::after"));
  }
  return [copy];
}

function place({ x, y, width, height }, origin) {
  return `${PINNED}left:${x - origin.x}px;top:${y - origin.y}px;width:${width}px;height:${height}px;`;
}

// An image cannot see the page's style sheets, so every element takes its own style along.
function styledCopy(node, placing = "") {
  if (!(node instanceof Element)) return node.cloneNode();
  const isCanvas = node instanceof HTMLCanvasElement;
  const copy = isCanvas ? Object.assign(new Image(), { src: node.toDataURL() }) : node.cloneNode();
  copy.setAttribute("style", declarations(getComputedStyle(node)) + placing);
  // WebKit would decode a large bitmap later, and draw the picture without it.
  if (copy.matches("img, image")) copy.setAttribute("decoding", "sync");
  // What the learner has entered is not in the markup.
  if (node.matches("input")) copy.setAttribute("value", node.value);
  if (node.matches("input")) copy.toggleAttribute("checked", node.checked);
  if (node.matches("option")) copy.toggleAttribute("selected", node.selected);
  if (node.closest(WHOLE)) copy.append(...[...node.childNodes].map((child) => styledCopy(child)));
  return copy;
}

function declarations(style) {
  const names = [...style].filter((name) => !name.startsWith("--"));
  return names.map((name) => `${name}:${style.getPropertyValue(name)};`).join("");
}

function span(text, style) {
  return Object.assign(document.createElement("span"), { textContent: text, style });
}

function decoration(element, pseudo) {
  const style = getComputedStyle(element, pseudo);
  const text = style.content.match(/^"(.*)"$/)?.[1];
  return text === undefined ? [] : [span(text, declarations(style))];
}

// A word that runs over a line's end, as Chinese does anywhere, is pinned letter by letter.
function pinnedWords(node, origin, pattern = /\S+/gu, start = 0, end = node.length) {
  return [...node.data.slice(start, end).matchAll(pattern)].flatMap(({ 0: word, index }) => {
    const range = new Range();
    range.setStart(node, start + index);
    range.setEnd(node, start + index + word.length);
    const boxes = [...range.getClientRects()].filter((box) => box.width);
    if (boxes.length > 1 && [...word].length > 1) {
      return pinnedWords(node, origin, /./gu, range.startOffset, range.endOffset);
    }
    return boxes.map((box) => span(word, `${place(box, origin)}line-height:${box.height}px;white-space:pre;text-indent:0`));
  });
}
