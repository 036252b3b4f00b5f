// Makes the page match a reply while keeping its elements, so focus and drags are undisturbed.
const parser = document.createElement("template");

// `items` holds HTML for each slot of the part, or null where nothing changed.
export function paintPart(part, items, busy) {
  items.forEach((html, index) => {
    const slot = part.children[index] ?? part.appendChild(document.createElement("div"));
    if (html === null) return;
    slot.className = "slot";
    parser.innerHTML = html;
    matchChildren(slot, parser.content, busy);
  });
  while (part.children.length > items.length) part.lastChild.remove();
}

function matchChildren(shown, wanted, busy) {
  let old = shown.firstChild;
  for (let next, node = wanted.firstChild; node; node = next) {
    next = node.nextSibling;
    if (!old || old.isLocal) {
      shown.insertBefore(node, old);
    } else if (old.nodeName === node.nodeName && isChart(old) === isChart(node)) {
      matchNode(old, node, busy);
      old = old.nextSibling;
    } else {
      old.replaceWith(node);
      old = node.nextSibling;
    }
  }
  for (let next; old; old = next) {
    next = old.nextSibling;
    if (!old.isLocal) old.remove();
  }
}

function isChart(node) {
  return node.nodeName === "DIV" && node.hasAttribute("data-chart");
}

function matchNode(old, node, busy) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
    return;
  }
  if (old instanceof SVGElement && old.isEqualNode(node)) return;
  // Plotly adds a class of its own, which its layout depends on.
  const names = node.getAttributeNames().filter((name) => name !== "class" || !isChart(old));
  for (const name of names) {
    const value = node.getAttribute(name);
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  if (isChart(old)) return;
  for (const name of old.getAttributeNames()) {
    // Whether a fold is open is the learner's choice.
    if (name !== "open" && !names.includes(name)) old.removeAttribute(name);
  }
  const { value, checked } = node;
  matchChildren(old, node, busy);
  if (old.matches("input, select, textarea")) {
    const inUse = old === document.activeElement && (old.isEdited || busy);
    if (!inUse) Object.assign(old, { value }, old.type === "checkbox" && { checked });
  }
}
