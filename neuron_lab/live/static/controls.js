// Reports clicks, pointing and typed or chosen values.
import { listenToSliders } from "./sliders.js";

export function listenToControls(root, channel) {
  const report = (element, kind, extra, options) => {
    const [action, args] = JSON.parse(element.dataset[kind]);
    channel.send(action, { ...args, ...extra }, options);
  };
  const point = ({ target }) => {
    const element = target.closest("[data-point]");
    if (element) report(element, "point", {}, { stream: "point", quiet: true });
  };
  const isField = (element) => element.dataset.input && element.type !== "range";

  listenToSliders(root, report);
  root.addEventListener("pointerover", (event) => event.pointerType !== "touch" && point(event));
  root.addEventListener("focusin", point);
  root.addEventListener("click", (event) => {
    const element = event.target.closest("[data-click]");
    if (element) report(element, "click");
    else point(event);
  });
  root.addEventListener("keydown", (event) => {
    const pressed = event.key === "Enter" || event.key === " ";
    if (!pressed || !event.target.matches("[role=button]")) return;
    event.preventDefault();
    event.target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  });
  root.addEventListener("input", ({ target }) => {
    if (isField(target)) target.isEdited = true;
  });
  root.addEventListener("change", ({ target }) => {
    target.isEdited = false;
    const value = target.type === "checkbox" ? target.checked : target.value;
    if (isField(target)) report(target, "input", { value });
  });
  root.addEventListener("focusout", ({ target }) => {
    target.isEdited = false;
  });
}
