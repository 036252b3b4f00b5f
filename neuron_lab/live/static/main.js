// The component's entry point. Streamlit calls it again whenever its data or the theme changes.
import { LiveView } from "./view.js";

// Streamlit may load this module anew for each page, so what must outlive a page hangs here.
window.neuronLab ??= { views: new WeakMap() };

export default function render(component) {
  const { views } = window.neuronLab;
  const parent = component.parentElement;
  if (views.get(parent)?.lesson !== component.data.lesson) {
    views.get(parent)?.close();
    views.set(parent, new LiveView(component, window.neuronLab));
  }
  const view = views.get(parent);
  view.update(component);
  return () => {
    view.close();
    if (views.get(parent) === view) views.delete(parent);
  };
}
