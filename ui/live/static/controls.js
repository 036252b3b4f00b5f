// Reports clicks, pointing and typed or slid values.
export function listenToControls(root, channel) {
  const report = (element, kind, extra, options) => {
    const [action, args] = JSON.parse(element.dataset[kind]);
    channel.send(action, { ...args, ...extra }, options);
  };
  const point = ({ target }) => {
    const element = target.closest("[data-point]");
    if (element) report(element, "point", {}, { stream: "point", quiet: true });
  };
  const valueOf = (field) => {
    if (field.type === "checkbox") return field.checked;
    if (!("log" in field.dataset)) return field.value;
    const whole = field.dataset.log === "whole";
    return String(Number((whole ? Math.round(10 ** field.value) : 10 ** field.value).toPrecision(whole ? 1 : 2)));
  };

  root.addEventListener("pointerover", point);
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
    if (!target.dataset.input) return;
    if (target.type !== "range") target.isEdited = true;
    else report(target, "input", { value: valueOf(target) }, { stream: target.dataset.input });
  });
  root.addEventListener("change", ({ target }) => {
    target.isEdited = false;
    if (target.dataset.input) report(target, "input", { value: valueOf(target) });
  });
  root.addEventListener("focusout", ({ target }) => {
    target.isEdited = false;
  });
}
