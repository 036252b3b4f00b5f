// Handles and surfaces, by pointer or keyboard. Knob and ink move at once, ahead of the reply.
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEY_STEPS_ACROSS = 40;
const TAP_PIXELS = 10;
// A finger on anything else may be about to scroll.
const HOLDS_A_FINGER = "[data-drag]:is([data-at], [data-armed]):not([data-locked])";

// One element's box in pixels, and the plane coordinates that Python gave it.
class Target {
  constructor(element) {
    const { drag, hover, space, at, axis, ink, nudge } = element.dataset;
    [this.action, this.args] = JSON.parse(drag ?? hover);
    [this.left, this.top, this.width, this.height, ...this.ranges] = JSON.parse(space);
    Object.assign(this, { axis, ink, id: drag ?? hover, nudge: Number(nudge), hover: !drag });
    this.anchor = at && JSON.parse(at);
    this.trail = "trail" in element.dataset;
    this.locked = "locked" in element.dataset;
    this.svg = element.ownerSVGElement;
  }

  pixel({ clientX, clientY }) {
    const point = new DOMPoint(clientX, clientY).matrixTransform(this.svg.getScreenCTM().inverse());
    return [point.x, point.y];
  }

  held([x, y]) {
    const within = (value, start, size) => Math.min(Math.max(value, start), start + size);
    return [
      this.axis === "y" ? this.anchor[0] : within(x, this.left, this.width),
      this.axis === "x" ? this.anchor[1] : within(y, this.top, this.height),
    ];
  }

  value([x, y]) {
    const [x0, x1, y0, y1] = this.ranges;
    return [
      x0 + ((x - this.left) / this.width) * (x1 - x0),
      y1 - ((y - this.top) / this.height) * (y1 - y0),
    ].map((value) => Number(value.toPrecision(7)));
  }

  stepped([x, y], [dx, dy], times) {
    const [x0, x1, y0, y1] = this.ranges;
    const step = (size, span) =>
      times * size * (this.nudge ? this.nudge / Math.abs(span) : 1 / KEY_STEPS_ACROSS);
    return this.held([x + dx * step(this.width, x1 - x0), y + dy * step(this.height, y1 - y0)]);
  }

  // A shape of our own, which repainting leaves alone.
  local(name, cls) {
    const shape = document.createElementNS(this.svg.namespaceURI, name);
    shape.setAttribute("class", cls);
    shape.isLocal = true;
    return this.svg.appendChild(shape);
  }
}

export class Dragging {
  constructor(root, channel) {
    Object.assign(this, { root, channel, drag: null, leftovers: [] });
    root.addEventListener("pointerdown", (event) => this.press(event));
    // A pointermove waits for the next frame, so its reply misses that frame. A raw one does not.
    root.addEventListener("pointerrawupdate", (event) => {
      this.hasRawMoves = true;
      this.move(event);
    });
    root.addEventListener("pointermove", (event) => this.hasRawMoves || this.move(event));
    for (const type of ["pointerup", "pointercancel"]) root.addEventListener(type, (event) => this.lift(event));
    root.addEventListener("keydown", (event) => this.key(event));
    root.addEventListener("focusout", () => this.dropCursor());
    // Safari ignores touch-action on the shapes inside an SVG.
    const holdStill = (event) => event.target.closest(HOLDS_A_FINGER) && event.preventDefault();
    root.addEventListener("touchstart", holdStill, { passive: false });
  }

  press(event) {
    const { pointerType, target, pointerId, clientX, clientY } = event;
    const mayScroll = pointerType !== "mouse" && !target.closest(HOLDS_A_FINGER);
    this.undecided = mayScroll ? { target, pointerId, clientX, clientY } : null;
    if (!mayScroll) this.grip(event);
  }

  // A finger that lifts where it landed has tapped. One that goes sideways is dragging.
  decide(event, lifted) {
    const landed = this.undecided;
    if (event.pointerId !== landed?.pointerId) return;
    const [across, down] = ["clientX", "clientY"].map((axis) => Math.abs(event[axis] - landed[axis]));
    const moved = Math.max(across, down) > TAP_PIXELS;
    if (!moved && !lifted) return;
    this.undecided = null;
    if (moved && (across < 2 * down || landed.target.closest("[data-trail]"))) return;
    this.pointing = event.pointerId;
    this.grip(landed);
  }

  lift(event) {
    if (event.type === "pointerup") this.decide(event, true);
    this.undecided = this.pointing = null;
    if (event.pointerId === this.drag?.pointer) this.end();
  }

  grip(event) {
    const element = event.target.closest("[data-drag]");
    if (!element) return this.hover(event);
    this.dropCursor();
    if (this.drag || event.button || !element.isConnected) return;
    const target = new Target(element);
    const pixel = target.pixel(event);
    this.root.setPointerCapture(event.pointerId);
    this.start(target, target.anchor ?? target.held(pixel));
    this.drag.pointer = event.pointerId;
    this.drag.grip = pixel.map((value, i) => (target.anchor ? value - target.anchor[i] : 0));
  }

  move(event) {
    this.decide(event, false);
    const points = event.pointerType !== "touch" || event.pointerId === this.pointing;
    if (!this.drag) return points && this.hover(event);
    const { target, pointer, grip } = this.drag;
    if (event.pointerId !== pointer) return;
    const passed = target.trail ? (event.getCoalescedEvents?.() ?? []) : [];
    const held = (one) => target.held(target.pixel(one).map((value, i) => value - grip[i]));
    this.report("move", (passed.length ? passed : [event]).map(held));
  }

  hover(event) {
    const element = event.target.closest("[data-hover]");
    if (!element) return;
    const target = new Target(element);
    this.look(target, target.held(target.pixel(event)));
  }

  look(target, pixel) {
    const [x, y] = target.value(pixel);
    this.channel.send(target.action, { ...target.args, x, y }, { stream: target.id, quiet: true });
  }

  start(target, pixel) {
    this.drag = { target, path: "" };
    if (target.ink && !target.locked) {
      this.drag.ink = target.local("path", "line pen");
      this.drag.ink.style.strokeWidth = target.ink;
    }
    this.report("start", [pixel]);
  }

  end() {
    const { drag } = this;
    this.report("end", []);
    this.leftovers.push(drag);
    this.drag = null;
  }

  report(phase, pixels) {
    const { drag } = this;
    const { target } = drag;
    drag.pixel = pixels.at(-1) ?? drag.pixel;
    drag.path += pixels.map((pixel) => `${drag.path ? "L" : `M${pixel}L`}${pixel}`).join("");
    drag.ink?.setAttribute("d", drag.path);
    this.follow(drag);
    const [x, y] = target.value(drag.pixel);
    const trail = target.trail && { points: pixels.map((pixel) => target.value(pixel)) };
    const stream = phase === "move" ? target.id : null;
    const options = { stream, quiet: phase !== "start", continues: phase !== "start" };
    this.channel.send(target.action, { ...target.args, x, y, phase, ...trail }, options);
  }

  handleOf({ target }) {
    const handles = target.anchor && !target.locked ? this.root.querySelectorAll("[data-at]") : [];
    return [...handles].find((element) => element.dataset.drag === target.id);
  }

  follow(drag) {
    const handle = this.handleOf(drag);
    if (!handle) return;
    const [x, y] = JSON.parse(handle.dataset.at);
    handle.style.translate = `${drag.pixel[0] - x}px ${drag.pixel[1] - y}px`;
  }

  // After each painting. Once Python has seen a whole gesture, its own drawing takes over.
  painted() {
    for (const drag of this.channel.idle ? this.leftovers.splice(0) : []) {
      drag.ink?.remove();
      this.handleOf(drag)?.removeAttribute("style");
    }
    for (const drag of [...this.leftovers, this.drag]) if (drag) this.follow(drag);
  }

  key(event) {
    const arrow = ARROWS[event.key];
    const presses = event.key === "Enter" || event.key === " ";
    if (!event.target.matches("[data-space]") || !(arrow || presses) || this.drag?.grip) return;
    event.preventDefault();
    const target = new Target(event.target);
    const times = event.shiftKey ? 5 : 1;
    if (!target.anchor) return this.steer(target, arrow, times);
    if (!arrow) return;
    const unanswered = this.leftovers.findLast((drag) => drag.target.id === target.id);
    const from = unanswered?.pixel ?? target.anchor;
    this.start(target, from);
    this.report("move", [target.stepped(from, arrow, times)]);
    this.end();
  }

  // On a surface the arrows move a cursor. Enter taps, or lowers and lifts the pen.
  steer(target, arrow, times) {
    const middle = [target.left + target.width / 2, target.top + target.height / 2];
    this.cursor ??= { shape: target.local("circle", "cursor"), pixel: middle };
    const pixel = target.stepped(this.cursor.pixel, arrow ?? [0, 0], times);
    this.cursor.pixel = pixel;
    this.cursor.shape.setAttribute("transform", `translate(${pixel})`);
    this.cursor.shape.setAttribute("r", 7);
    if (target.hover) this.look(target, pixel);
    else if (this.drag && arrow) this.report("move", [pixel]);
    else if (this.drag) this.end();
    else if (!arrow) {
      this.start(target, pixel);
      if (!target.trail) this.end();
    }
  }

  dropCursor() {
    if (this.cursor && this.drag) this.end();
    this.cursor?.shape.remove();
    this.cursor = null;
  }
}
