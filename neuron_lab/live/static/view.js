// One mounted live view: it joins the channel, the browser's memory and the page.
import { Channel } from "./channel.js";
import { Charts } from "./charts.js";
import { Coding } from "./coding.js";
import { listenToControls } from "./controls.js";
import { Dragging } from "./dragging.js";
import { Memory, read } from "./memory.js";
import { paintPart } from "./paint.js";
import { Room } from "./room.js";
import { decoded, saveFile, savePicture } from "./saving.js";
import { Socket } from "./socket.js";
import { Undo } from "./undo.js";
import { sendFile } from "./uploads.js";
import { Visit, tabToken } from "./visit.js";

const NARROW = matchMedia("(max-width: 700px)");
const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");
const TURNS = { PageDown: 1, PageUp: -1 };

export class LiveView {
  constructor({ data, parentElement }, tab) {
    Object.assign(this, { tab, lesson: data.lesson, page: data.page ?? data.lesson, limits: data.limits, frames: 0, lastTick: 0 });
    this.root = parentElement.appendChild(document.createElement("div"));
    Object.assign(this.root, { className: "live", innerHTML: data.skeleton, view: this });
    Object.assign(this.root.dataset, { testid: "live", frame: 0, lesson: data.lesson });

    const arrival = tab.arrival?.lesson === data.lesson ? tab.arrival : {};
    const language = tab.language ?? read("language", data.lang);
    this.words = data.words;
    this.visit = new Visit(data.lesson, language, arrival.query ?? "", Boolean(tab.token));
    this.memory = new Memory(data.lesson, () => this.say("unsaved"));
    this.memory.written = () => this.visit.write();
    this.root.toggleAttribute("data-embedded", /embed=true/i.test(this.visit.hosts));
    const folder = location.pathname.replace(new RegExp(`(/${this.page})?/?$`, "i"), "/");
    this.base = tab.files ?? location.origin + folder;
    tab.arrival = null;
    tab.token ??= tabToken();
    tab.socket ??= new Socket();
    this.room = new Room(this);
    this.channel = new Channel(tab.socket, this.base, this);
    this.undo = new Undo(this);
    this.charts = new Charts(this.root, this.base, tab);
    this.dragging = new Dragging(this.root, this.channel);
    this.coding = new Coding(this);
    this.firstTurn = arrival.turn;
    listenToControls(this.root, this.channel);
    this.listenToPage();
  }

  update(component) {
    const starting = !this.component;
    const { reply, words } = component.data;
    Object.assign(this, { component, words });
    if (starting && this.firstTurn) this.channel.send("turn", { by: this.firstTurn, arriving: true });
    else if (starting) this.channel.refresh();
    if (reply) this.channel.receive(reply);
    this.visit.write();
    this.charts.schedule();
  }

  opening() {
    const { settings, replaces, kept } = this.visit;
    const link = settings.slice(0, this.limits.link);
    const page = this.tab.pageOf?.(this.lesson) ?? this.base + (this.lesson === "home" ? "" : this.lesson);
    const lang = this.component.data.lang;
    return { lesson: this.lesson, link, replaces, visit: kept, lang, token: this.tab.token, page, again: this.frames > 0 };
  }

  surroundings(opening) {
    return { ...this.memory.news(opening), narrow: NARROW.matches, reduced_motion: REDUCED_MOTION.matches };
  }

  fallback(request) {
    this.component.setStateValue("request", request);
  }

  // `why` is "working", "offline", or empty once the reply has come.
  stalled(why) {
    if (why !== (this.stall ?? "")) this.say(why);
    this.stall = why;
  }

  say(name) {
    this.root.querySelector(".trouble").textContent = this.words[name] ?? "";
  }

  replied(reply, events) {
    this.visit.keep(reply);
    this.memory.keep(reply, !events.at(-1)?.stream || !reply.repeat !== !this.repeat);
    this.room.follow(reply.room);
    if (reply.undo) this.undo.record(reply.undo, events);
    this.repeat = reply.repeat;
    // Ask for the next frame before painting this one, so that Python works meanwhile.
    this.tick();
    this.channel.flush();
    this.paint(reply);
    Object.assign(this.root.dataset, { frame: ++this.frames, route: this.channel.route.split(" ")[0] });
    this.root.inert &&= false;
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
      root.querySelector('[data-part="share"] [data-escape]')?.focus();
    }
    this.undo.paint();
    this.dragging.painted();
    this.coding.painted();
    this.charts.schedule();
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
    const on = (target, type, handler) => target.addEventListener(type, handler, { signal: this.stop.signal });
    on(NARROW, "change", () => this.channel.refresh());
    on(window, "pagehide", () => this.memory.write());
    on(window, "storage", ({ key }) => this.memory.concerns(key) && this.followOtherTabs());
    on(window, "storage", () => this.coding.followOtherTabs());
    on(document, "visibilitychange", () => {
      this.memory.write();
      this.followOtherTabs();
      this.tick();
    });
    on(document, "keydown", (event) => this.pressKey(event));
    on(this.root, "change", ({ target }) => target.dataset.file && sendFile(target, this));
    on(this.root, "click", (event) => this.click(event));
  }

  followOtherTabs() {
    this.memory.stale = true;
    if (document.hidden) return;
    this.channel.refresh();
    this.undo.inTurn();
  }

  pressKey(event) {
    if (event.target.isContentEditable) return; // The editor has its own keys.
    const letter = (event.ctrlKey || event.metaKey) && event.key?.toLowerCase();
    const presenting = this.root.matches(".presenting, .guided, .leading");
    if (presenting && TURNS[event.key] && !event.target.matches("textarea")) {
      event.preventDefault();
      this.channel.send("turn", { by: TURNS[event.key] });
    } else if (["z", "y"].includes(letter) && !event.target.isEdited) {
      event.preventDefault();
      this.undo.go(letter === "y" || event.shiftKey ? "redo" : "undo");
    } else if (event.key === "Escape") {
      this.root.querySelector("[data-escape]")?.click();
    }
  }

  click(event) {
    const element = event.target.closest("a, button, textarea");
    const { go, query, history, upload, snapshot, formula, fullscreen, top, select } = element?.dataset ?? {};
    if (go && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      this.go(go, query);
    }
    if (history) this.undo.go(history);
    if (upload) this.root.querySelector(`[data-file="${upload}"]`).click();
    if (snapshot) savePicture(this.root, snapshot, formula !== undefined);
    if (!event.target.closest(".formats > summary")) this.root.querySelector(".formats")?.removeAttribute("open");
    if (fullscreen === "true") document.documentElement.requestFullscreen?.().catch(() => {});
    if (fullscreen === "false" && document.fullscreenElement) document.exitFullscreen();
    if (top !== undefined) this.root.scrollIntoView();
    if (select !== undefined) element.select();
  }

  close() {
    this.memory.write();
    this.stop.abort();
    this.room.close();
    this.channel.close();
    this.charts.close();
    this.coding.close();
    clearTimeout(this.tickTimer);
    this.root.remove();
  }
}
