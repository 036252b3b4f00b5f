// One mounted live view: it joins the channel, the browser's memory and the page.
import { Channel } from "./channel.js";
import { Charts } from "./charts.js";
import { listenToControls } from "./controls.js";
import { Dragging } from "./dragging.js";
import { Memory, tabToken } from "./memory.js";
import { paintPart } from "./paint.js";
import { decoded, saveFile, savePicture } from "./saving.js";
import { Socket } from "./socket.js";

const SKELETON = `
  <div data-part="style" hidden></div>
  <header data-part="head"></header>
  <div data-part="toolbar"></div>
  <div class="stage">
    <div data-part="picture"></div>
    <div data-part="summary" role="status"></div>
    <div data-part="working"></div>
  </div>
  <div class="side">
    <div data-part="controls"></div>
    <details class="more"><summary data-part="more-title"></summary><div data-part="more"></div></details>
  </div>
  <div data-part="below"></div>
  <section data-part="challenges"></section>
  <div data-part="share"></div>
  <div class="messages" role="status"><div data-part="notice"></div><p class="trouble"></p></div>`;
const NARROW = matchMedia("(max-width: 700px)");
const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");
const TURNS = { PageDown: 1, PageUp: -1 };

export class LiveView {
  constructor({ data, parentElement }, tab) {
    Object.assign(this, { tab, lesson: data.lesson, limits: data.limits, frames: 0, lastTick: 0 });
    this.root = parentElement.appendChild(document.createElement("div"));
    Object.assign(this.root, { className: "live", innerHTML: SKELETON, view: this });
    Object.assign(this.root.dataset, { testid: "live", frame: 0, lesson: data.lesson });

    const arrival = tab.arrival?.lesson === data.lesson ? tab.arrival : {};
    const unsaved = () => this.say(this.component.data.words.unsaved);
    const language = tab.language ?? data.lang;
    this.memory = new Memory(data.lesson, language, arrival.query ?? "", tab.restrictions, unsaved);
    const folder = location.pathname.replace(new RegExp(`(/${data.lesson})?/?$`, "i"), "/");
    this.base = location.origin + folder;
    tab.arrival = null;
    tab.token ??= tabToken();
    tab.socket ??= new Socket();
    tab.delivered ??= data.delivery?.ticket ?? "";
    this.channel = new Channel(tab.socket, this.base, this);
    this.charts = new Charts(this.root, this.base, tab);
    this.dragging = new Dragging(this.root, this.channel);
    this.firstTurn = arrival.turn;
    listenToControls(this.root, this.channel);
    this.listenToPage();
  }

  update(component) {
    const starting = !this.component;
    const { reply, delivery } = component.data;
    this.component = component;
    if (starting && this.firstTurn) this.channel.send("turn", { by: this.firstTurn, arriving: true });
    else if (starting) this.channel.refresh();
    if (reply) this.channel.receive(reply);
    if (delivery?.lesson === this.lesson && delivery.ticket !== this.tab.delivered) {
      this.tab.delivered = delivery.ticket;
      this.channel.send("upload", { key: delivery.key, ticket: delivery.ticket });
    }
    this.memory.writeAddress();
    this.charts.schedule();
  }

  opening() {
    const { settings, work, progress } = this.memory;
    const link = settings.slice(0, this.limits.link);
    const page = this.base + (this.lesson === "home" ? "" : this.lesson);
    const lang = this.component.data.lang;
    return { lesson: this.lesson, link, lang, token: this.tab.token, page, work, progress };
  }

  surroundings() {
    return { narrow: NARROW.matches, reduced_motion: REDUCED_MOTION.matches };
  }

  fallback(request) {
    this.component.setStateValue("request", request);
  }

  stalled(isStalled) {
    if (isStalled !== Boolean(this.isStalled)) this.say(isStalled ? this.component.data.words.offline : "");
    this.isStalled = isStalled;
  }

  say(words) {
    this.root.querySelector(".trouble").textContent = words;
  }

  replied(reply, events) {
    this.memory.keep(reply, events.every((event) => !event.stream));
    this.repeat = reply.repeat;
    if (events.some((event) => event.action === "upload")) this.say("");
    // Ask for the next frame before painting this one, so that Python works meanwhile.
    this.tick();
    this.channel.flush();
    this.paint(reply);
    if (reply.lang !== (this.tab.language ?? this.component.data.lang)) {
      this.component.setStateValue("lang", reply.lang);
    }
    this.tab.language = reply.lang;
    if (reply.download) saveFile(reply.download[0], decoded(reply.download[2], reply.download[1]));
    if (reply.go) this.go(...reply.go, events.findLast((event) => event.action === "turn")?.args.by);
  }

  paint({ parts, classes, lang }) {
    const { root } = this;
    const busy = this.channel.unanswered.some((event) => "value" in event.args);
    for (const [name, items] of Object.entries(parts)) {
      paintPart(root.querySelector(`[data-part="${name}"]`), items, busy);
    }
    if (root.className !== classes) root.className = classes;
    if (root.lang !== lang) root.lang = document.documentElement.lang = lang;
    // A screen reader should hear where a gesture ends, not every frame of an animation.
    root.querySelector('[data-part="summary"]').ariaBusy = Boolean(this.repeat || this.dragging.drag);
    if (parts.share?.length && !root.querySelector('[data-part="share"]:focus-within')) {
      root.querySelector("[data-escape]").focus();
    }
    this.dragging.painted();
    this.charts.schedule();
    root.dataset.frame = ++this.frames;
    root.dataset.route = this.channel.route.split(" ")[0];
  }

  tick() {
    clearTimeout(this.tickTimer);
    if (!this.repeat || document.hidden) return void (this.lastTick = 0);
    const [action, interval] = this.repeat;
    const now = performance.now();
    this.lastTick ||= now;
    const wait = this.lastTick + interval - now;
    if (wait > 1) return void (this.tickTimer = setTimeout(() => this.tick(), wait));
    // A queued Pause must not be followed by one more step. The next reply comes back here.
    if (this.channel.unanswered.some(({ stream }) => !stream || stream === "tick")) return;
    const dt = Math.min(1, (now - this.lastTick) / 1000);
    this.lastTick = now;
    this.channel.send(action, { dt }, { stream: "tick", quiet: true });
  }

  go(lesson, query = "", turn = 0) {
    this.tab.arrival = { lesson, query, turn };
    this.component.setTriggerValue("go", lesson);
  }

  listenToPage() {
    this.stop = new AbortController();
    const on = (target, type, handler, capture = false) =>
      target.addEventListener(type, handler, { signal: this.stop.signal, capture });
    on(NARROW, "change", () => this.channel.refresh());
    on(window, "pagehide", () => this.memory.write());
    on(document, "visibilitychange", () => {
      this.memory.write();
      this.tick();
    });
    on(document, "keydown", (event) => this.pressKey(event));
    on(document, "change", (event) => this.checkFile(event.target), true);
    on(this.root, "click", (event) => this.click(event));
  }

  pressKey(event) {
    const presenting = this.root.classList.contains("presenting");
    if (presenting && TURNS[event.key]) {
      event.preventDefault();
      this.channel.send("turn", { by: TURNS[event.key] });
    } else if (event.key === "Escape") {
      this.root.querySelector("[data-escape]")?.click();
    }
  }

  // Streamlit shows progress and refuses a large file, but in English and inside a closed fold.
  checkFile(field) {
    for (const [key, megabytes] of Object.entries(this.component.data.uploads)) {
      if (!field.closest(`.st-key-${key}`) || !field.files?.length) continue;
      if (field.files[0].size > megabytes * 1e6) this.channel.send("too_large", { megabytes });
      else this.say(this.component.data.words.reading);
    }
  }

  click(event) {
    const element = event.target.closest("a, button, textarea");
    const { go, upload, snapshot, fullscreen, top, select } = element?.dataset ?? {};
    if (go && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      this.go(go);
    }
    if (upload) document.querySelector(`.st-key-${upload} input[type=file]`)?.click();
    if (snapshot) savePicture(this.root, snapshot);
    if (fullscreen === "true") document.documentElement.requestFullscreen?.().catch(() => {});
    if (fullscreen === "false" && document.fullscreenElement) document.exitFullscreen();
    if (top !== undefined) this.root.scrollIntoView();
    if (select !== undefined) element.select();
  }

  close() {
    this.memory.write();
    this.stop.abort();
    this.channel.close();
    this.charts.close();
    clearTimeout(this.tickTimer);
    this.root.remove();
  }
}
