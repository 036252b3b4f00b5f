// Part of the page as plain SVG shapes and text, which slide and drawing programs can open.
// Nothing is laid out again: each box and each word goes where the page has it.
const PAINT = `fill fill-opacity stroke stroke-width stroke-opacity stroke-dasharray stroke-linecap
  stroke-linejoin opacity filter image-rendering`.split(/\s+/);
const FONT = ["font-family", "font-size", "font-weight", "font-style", "font-variant-numeric"];
const ruler = document.createElement("canvas").getContext("2d");

export function shape(name, attributes, children = []) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.append(...children);
  return element;
}

export function shapesOf(element) {
  const style = getComputedStyle(element);
  if (style.display === "none") return [];
  const { x, y, width, height } = element.getBoundingClientRect();
  const box = { x, y, width, height };
  if (element instanceof SVGElement) {
    return [shape("g", { transform: `translate(${x} ${y})` }, drawing(element, { width, height }))];
  }
  const visible = style.visibility === "visible";
  const inside = element.matches("input, select") ? (visible ? fieldValue(element, style, box) : []) : contents(element, style);
  const viewBox = `${x} ${y} ${width} ${height}`;
  const clipped = style.overflowX === "visible" ? inside : [shape("svg", { ...box, viewBox }, inside)];
  const shapes = [...(visible ? surface(element, style) : []), ...clipped];
  return style.opacity === "1" ? shapes : [shape("g", { opacity: style.opacity }, shapes)];
}

function contents(element, style) {
  return [...element.childNodes].flatMap((node) => {
    if (node instanceof Text) return style.visibility === "visible" ? words(node, style) : [];
    return node instanceof Element ? shapesOf(node) : [];
  });
}

// A saved file cannot see the page's style sheets, so every shape takes its own style along.
function drawing(node, size = {}) {
  if (!(node instanceof Element)) return [node.cloneNode()];
  const style = getComputedStyle(node);
  const isLeaf = !node.matches("svg, g, defs, clipPath");
  if (style.display === "none" || (isLeaf && style.visibility !== "visible")) return [];
  const own = [...node.attributes].filter(({ name }) => !/^(data-|aria-|class|style|role|tabindex|xmlns)/.test(name));
  const attributes = { ...Object.fromEntries(own.map(({ name, value }) => [name, value])), ...size };
  const copy = (more) => shape(node.localName, { ...attributes, ...more }, [...node.childNodes].flatMap((child) => drawing(child)));
  const paint = declarations(style, PAINT);
  if (node.matches("svg")) return [copy({ style: paint, overflow: style.overflowX })];
  if (node.style.transform) attributes.transform = style.transform;
  // WebKit would decode a large bitmap later, and draw the picture without it.
  if (node.matches("image")) attributes.decoding = "sync";
  // Slide programs know neither baselines nor the order of paint, so both are spelt out.
  const isText = node.matches("text");
  if (isText && style.dominantBaseline === "central") attributes.dy = belowMiddle(style);
  const look = paint + (isText ? declarations(style, [...FONT, "text-anchor"]) : "");
  const hasHalo = isLeaf && style.stroke !== "none" && style.paintOrder.startsWith("stroke");
  return [copy({ style: look }), ...(hasHalo ? [copy({ style: `${look}stroke:none` })] : [])];
}

function declarations(style, names) {
  return names.map((name) => `${name}:${plainColours(style.getPropertyValue(name))};`).join("");
}

function plainColours(value) {
  return value.replace(/color\(srgb ([^)]*)\)/g, (_all, parts) => {
    const [red, green, blue, alpha = 1] = parts.split(/[ /]+/).map(Number);
    return `rgba(${[red, green, blue].map((share) => Math.round(255 * share))},${alpha})`;
  });
}

function belowMiddle(style) {
  ruler.font = `${style.fontSize} ${style.fontFamily}`;
  const { fontBoundingBoxAscent, fontBoundingBoxDescent } = ruler.measureText("");
  return (fontBoundingBoxAscent - fontBoundingBoxDescent) / 2 || 0.33 * parseFloat(style.fontSize);
}

function label(text, style, { x, y, width, height }) {
  const lettering = `${declarations(style, FONT)}fill:${plainColours(style.color)};text-anchor:middle`;
  return shape("text", { x: x + width / 2, y: y + height / 2 + belowMiddle(style), style: lettering }, [text]);
}

// A word that runs over a line's end, as Chinese does anywhere, is placed letter by letter.
function words(node, style, pattern = /\S+/gu, start = 0, end = node.length) {
  return [...node.data.slice(start, end).matchAll(pattern)].flatMap(({ 0: word, index }) => {
    const range = new Range();
    range.setStart(node, start + index);
    range.setEnd(node, start + index + word.length);
    const boxes = [...range.getClientRects()].filter((box) => box.width);
    const broken = boxes.length > 1 && [...word].length > 1;
    return broken ? words(node, style, /./gu, range.startOffset, range.endOffset) : boxes.map((box) => label(word, style, box));
  });
}

function fieldValue(field, style, box) {
  return [label(field.selectedOptions?.[0]?.text ?? field.value, style, box)];
}

// Background, borders, and the bar of a fraction.
function surface(element, style) {
  const rect = (x, y, width, height, colour, more) => shape("rect", { x, y, width, height, fill: plainColours(colour), ...more });
  return [...element.getClientRects()].flatMap(({ x, y, width, height }) => {
    const [top, right, bottom, left] = ["Top", "Right", "Bottom", "Left"].map((side) => parseFloat(style[`border${side}Width`]));
    const radius = style.borderTopLeftRadius;
    const rx = Math.min(parseFloat(radius) * (radius.endsWith("%") ? width / 100 : 1), height / 2);
    const shapes = style.backgroundColor === "rgba(0, 0, 0, 0)" ? [] : [rect(x, y, width, height, style.backgroundColor, { rx })];
    if (element.matches("mfrac")) shapes.push(rect(x, element.firstElementChild.getBoundingClientRect().bottom + 1, width, 1, style.color));
    if (top && right && bottom && left) {
      const outline = { rx, stroke: plainColours(style.borderTopColor), "stroke-width": top };
      return [...shapes, rect(x + top / 2, y + top / 2, width - top, height - top, "none", outline)];
    }
    const sides = [
      [x, y, width, top, style.borderTopColor],
      [x + width - right, y, right, height, style.borderRightColor],
      [x, y + height - bottom, width, bottom, style.borderBottomColor],
      [x, y, left, height, style.borderLeftColor],
    ];
    return [...shapes, ...sides.filter((side) => side[2] && side[3]).map((side) => rect(...side))];
  });
}
