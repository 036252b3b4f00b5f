// The site's page: it does for the live view what Streamlit does in the served app.
import { read } from "../../../live/static/memory.js";
import { LiveView } from "../../../live/static/view.js";
import { PythonWorker } from "../../../live/static/worker.js";

const site = JSON.parse(document.getElementById("site").textContent);
const top = document.baseURI;
const files = `${top}${site.build}/`;
const main = document.querySelector("main");
const starting = document.getElementById("starting");
const pageOf = (lesson) => top + (lesson === "home" ? "" : `${lesson}/`);
const known = (tag) => Object.keys(site.words).find((code) => tag?.toLowerCase().split("-")[0] === code);

// It stands where the served app has a WebSocket.
class PythonSocket {
  generation = 1;
  ready = false;

  constructor() {
    this.python = new PythonWorker(`${files}live/`, "session");
    this.python.ready.then(() => {
      this.ready = true;
      this.listener?.reconnected();
    }, fail);
  }

  get undecided() {
    return !this.ready;
  }

  use(_base, listener) {
    this.listener = listener;
  }

  async send(text) {
    const reply = await this.python.call("answer", text).catch((error) => (console.warn(error), fail("unreachable")));
    if (!reply) return;
    this.listener?.receive(reply);
    starting.hidden = true;
    keepForOffline();
  }

  async upload(query, file) {
    return this.python.call("upload", JSON.stringify(query), await file.arrayBuffer());
  }

  drop() {}
}

function fail(why) {
  Object.assign(starting, { hidden: false, className: "failed" }).firstChild.textContent = view.words[why];
}

const unkept = new Set();
const use = (urls) => urls.forEach((url) => unkept.add(url));
new BroadcastChannel("neuron-lab-used").onmessage = ({ data }) => (use(data), starting.hidden && keepForOffline());
new PerformanceObserver((list) => {
  use(list.getEntries().map(({ name }) => name));
  if (starting.hidden) keepForOffline();
}).observe({ type: "resource", buffered: true });

// Not before the page is live, which it would slow down.
let keeping;
function keepForOffline() {
  if (!unkept.size || !navigator.serviceWorker) return;
  keeping ??= currentServiceWorker();
  const urls = [...unkept];
  unkept.clear();
  keeping.then((worker) => worker.postMessage(urls), console.warn);
}

async function currentServiceWorker() {
  const registration = await navigator.serviceWorker.register(`${top}offline.js`, { updateViaCache: "none" });
  await registration.update().catch(() => {}); // There may be no network.
  const worker = registration.installing ?? registration.waiting ?? registration.active;
  while (worker.state !== "activated") await new Promise((done) => (worker.onstatechange = done));
  return worker;
}

const tab = { socket: new PythonSocket(), files, pageOf };
let view;

function open(lesson) {
  view?.close();
  const lang = known(new URLSearchParams(location.search).get("lang")) ?? tab.language ?? known(read("language", navigator.language)) ?? "en";
  const data = { ...site, lesson, lang };
  const speak = (code) => {
    Object.assign(data, { lang: code, words: site.words[code] });
    document.documentElement.lang = code;
    document.title = data.words.titles[lesson];
    if (view) view.words = data.words;
  };
  const setTriggerValue = (_name, next) => {
    history.pushState(null, "", pageOf(next));
    open(next);
    scrollTo(0, 0);
  };
  const component = { parentElement: main, data, setStateValue: (_name, code) => speak(code), setTriggerValue };
  speak(lang);
  view = new LiveView(component, tab);
  view.update(component);
  use([pageOf(lesson)]);
  for (const link of document.querySelectorAll("[data-lesson-link]")) {
    link.ariaCurrent = link.dataset.lessonLink === lesson ? "page" : null;
  }
  showFirstPicture(view);
}

// Until Python answers, a picture from the build stands in. Gestures on it wait in the channel.
async function showFirstPicture(shown) {
  const built = main.querySelector('.live[data-frame="0"]');
  const settings = new URLSearchParams(shown.visit.settings);
  const [language, scene, step] = ["lang", "scene", "guide"].map((name) => settings.get(name));
  const bare = read("course", {}).explore ? "explore" : "new";
  const key = { 0: "explore", 1: "new" }[scene ? null : step] ?? (scene && !Number(step) ? `scene-${scene}` : bare);
  const name = `${key}-${known(language) ?? "en"}${shown.surroundings(false).narrow ? "-narrow" : ""}`;
  const exact = settings.size === 1 || (settings.size === 2 && (scene || step < 2));
  if (built !== shown.root) built.remove();
  if (tab.socket.ready) return;
  starting.firstChild.textContent = shown.words.starting;
  shown.root.inert = !exact;
  if (built !== shown.root && name === "new-en") {
    shown.root.replaceChildren(...built.children);
    shown.root.className = built.className;
    return;
  }
  const response = await fetch(`${files}first/${shown.lesson}-${encodeURIComponent(name)}.json`).catch(() => null);
  const painting = response?.ok && (await response.json());
  if (painting && !shown.frames) shown.paint(painting);
}

function lessonInAddress() {
  const [name] = location.href.slice(top.length).toLowerCase().split(/[/?#]/);
  return name in site.words.en.titles ? name : "home";
}

addEventListener("popstate", () => open(lessonInAddress()));
addEventListener("click", (event) => {
  const { lessonLink } = event.target.dataset ?? {};
  for (const menu of document.querySelectorAll(".site details")) {
    if (lessonLink || !menu.contains(event.target)) menu.open = false;
  }
  if (!lessonLink || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  view.go(lessonLink);
});
open(lessonInAddress());
