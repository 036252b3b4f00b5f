// The component's entry point. Streamlit calls it again whenever its data or the theme changes.
import { LiveView } from "./view.js";

// Streamlit may load this module anew for each page, so what must outlive a page hangs here.
window.neuronLab ??= { views: new WeakMap() };

// A page with `guests` shows those lessons itself, since a whole class cannot wait for Streamlit
// to change page. Its address then names the lesson.
function show(component, lesson) {
  const { views } = window.neuronLab;
  const { parentElement: parent, data } = component;
  const go = (name, next) => {
    if (!data.guests.includes(next)) return component.setTriggerValue(name, next);
    const address = new URLSearchParams(location.search);
    const embedded = address.has("embed") ? `&embed=${address.get("embed")}` : "";
    history.replaceState(history.state, "", `${location.pathname}?lesson=${next}${embedded}`);
    views.get(parent).close();
    views.delete(parent);
    show(component, next);
    parent.closest("section")?.scrollTo(0, 0);
  };
  const hosted = { ...component, data: { ...data, lesson, page: data.lesson }, setTriggerValue: go };
  if (!views.has(parent)) views.set(parent, new LiveView(hosted, window.neuronLab));
  views.get(parent).update(hosted);
}

export default function render(component) {
  const { views } = window.neuronLab;
  const { parentElement: parent, data } = component;
  const close = () => {
    if (views.get(parent)?.page !== data.lesson) return;
    views.get(parent).close();
    views.delete(parent);
  };
  if (views.get(parent)?.page !== data.lesson) {
    views.get(parent)?.close();
    views.delete(parent);
  }
  const named = new URLSearchParams(location.search).get("lesson");
  show(component, views.get(parent)?.lesson ?? (data.guests.includes(named) ? named : data.lesson));
  return close;
}
