// Reports sliders: as early as the pointer is known, and not when a finger only scrolls past.
const THUMB_PIXELS = 16;
const SIDEWAYS_PIXELS = 6;

function sliderValue({ value, dataset }) {
  if (!("log" in dataset)) return value;
  const whole = dataset.log === "whole";
  return String(Number((whole ? Math.round(10 ** value) : 10 ** value).toPrecision(whole ? 1 : 2)));
}

// `report(element, kind, arguments, options)` sends an element's gesture.
export function listenToSliders(root, report) {
  let held = null;
  let moving = null;
  const slide = (slider, stream = slider.dataset.input) => {
    report(slider, "input", { value: sliderValue(slider) }, { stream, continues: moving === slider });
    moving = stream && slider;
  };
  const onSlider = (type, handler) =>
    root.addEventListener(type, (event) => event.target.type === "range" && handler(event));

  onSlider("pointerdown", ({ target: slider, pointerId, pointerType, clientX: x, clientY: y }) => {
    moving = null;
    held = { slider, pointerId, x, y, before: slider.value, mayScroll: pointerType === "touch" };
  });
  onSlider("input", ({ target }) => {
    if (held?.slider === target) held.sliding = true;
    if (!held?.mayScroll) slide(target);
  });
  onSlider("change", ({ target }) => slide(target, null));
  onSlider("pointermove", ({ clientX, clientY }) => {
    if (!held?.mayScroll) return;
    if (Math.abs(clientX - held.x) < Math.max(Math.abs(clientY - held.y), SIDEWAYS_PIXELS)) return;
    held.mayScroll = false;
    if (held.sliding) slide(held.slider);
  });
  // A slider moves at the next frame, so its reply misses that frame. Once the browser has begun
  // to slide it, raw moves take it to the same place sooner.
  root.addEventListener("pointerrawupdate", ({ pointerId, clientX, buttons }) => {
    if (!held?.sliding || held.mayScroll || pointerId !== held.pointerId || !buttons) return;
    const { slider } = held;
    const { left, width } = slider.getBoundingClientRect();
    const share = (clientX - left - THUMB_PIXELS / 2) / (width - THUMB_PIXELS);
    const last = slider.value;
    slider.value = Number(slider.min) + share * (slider.max - slider.min);
    if (slider.value !== last) slide(slider);
  });
  root.addEventListener("pointerup", () => (held = null));
  // Chromium moves the thumb to a finger at once, even if the page then scrolls.
  root.addEventListener("pointercancel", () => {
    if (held?.mayScroll) held.slider.value = held.before;
    held = null;
  });
}
