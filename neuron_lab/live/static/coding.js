// The editor, and the worker in which a learner's code runs. The code never leaves the browser.
import { read, write } from "./memory.js";
import { PythonWorker } from "./worker.js";

const LIMIT_SECONDS = 5;
const FOLDER = "code/";

export class Coding {
  constructor(view) {
    Object.assign(this, { view, root: view.root, tab: view.tab, folder: `${view.base}live/` });
    // What a full or forbidden storage would not take lasts as long as the tab.
    this.unsaved = view.tab.unsavedCode ??= {};
    this.root.addEventListener("click", ({ target }) => {
      if (target.closest("[data-check]")) this.check();
      if (target.closest("[data-mine]")) this.release();
    });
  }

  stored(name, starter = "") {
    return this.unsaved[name] ?? read(FOLDER + name, starter);
  }

  keep(name, code) {
    if (write(FOLDER + name, code)) return void delete this.unsaved[name];
    this.unsaved[name] = code;
    this.view.say("unsaved");
  }

  // Code runs only as it stood at the learner's last click, and never because of a link.
  release() {
    const names = JSON.parse(this.root.querySelector(".workbench").dataset.functions);
    const written = names.map((name) => [name, this.stored(name)]).filter(([, code]) => code);
    this.codes = JSON.stringify(Object.fromEntries(written));
    this.called = null;
  }

  async painted() {
    const place = this.root.querySelector("[data-editor]");
    const name = place?.dataset.editor;
    if (name !== this.name || place !== this.place) {
      this.close();
      Object.assign(this, { name, place });
      if (place) await this.mount(place);
    }
    this.callForPicture();
  }

  async mount(place) {
    const { editor: name, starter, label } = place.dataset;
    this.worker();
    const library = await import(`${this.folder}editor.js`).catch(() => null);
    if (name !== this.name || this.editor) return;
    if (!library) return this.report(name, { trouble: "unreachable", checked: true });
    const parent = Object.assign(place.appendChild(document.createElement("div")), { isLocal: true });
    const changed = (code) => code !== this.stored(name, starter) && this.keep(name, code);
    const editor = library.mountEditor(parent, { code: this.stored(name, starter), label, changed, run: () => this.check() });
    Object.assign(this, { editor, parent });
  }

  followOtherTabs() {
    const code = this.editor && this.stored(this.name, this.editor.code);
    if (this.editor && code !== this.editor.code) this.editor.code = code;
  }

  worker() {
    const worker = (this.tab.exercising ??= new PythonWorker(this.folder, "exercising"));
    worker.ready.catch(() => this.tab.exercising === worker && (this.tab.exercising = null));
    return worker;
  }

  // One at a time, so that the clock of one never ends the worker under another.
  run(call, what) {
    const attempt = async () => {
      const worker = this.worker();
      const trouble = await worker.ready.then(() => "", String);
      if (trouble) return { trouble };
      const answer = await worker.callWithin(LIMIT_SECONDS, call, what, this.codes, this.root.lang).catch(() => null);
      if (answer) return JSON.parse(answer);
      worker.end();
      this.tab.exercising = null;
      this.codes = null; // It would only run away again.
      return { trouble: "slow" };
    };
    return (this.tab.turn = (this.tab.turn ?? Promise.resolve()).then(attempt));
  }

  async check() {
    const { name, editor } = this;
    if (this.checking) return;
    if (!editor) return this.mount(this.place);
    this.checking = true;
    this.keep(name, editor.code);
    this.release();
    this.report(name, { trouble: "running", checked: true });
    const { line, ...result } = await this.run("check_code", name);
    this.checking = false;
    if (editor === this.editor) editor.mark(line, result.advice);
    this.report(name, { ...result, checked: true });
  }

  async callForPicture() {
    const { calls, function: name } = this.root.querySelector(".workbench")?.dataset ?? {};
    if (!calls || calls === this.called || !this.codes || this.calling || this.checking) return;
    Object.assign(this, { called: calls, calling: true });
    const result = await this.run("call_code", calls);
    this.calling = false;
    this.report(name, result);
  }

  report(name, result) {
    this.view.channel.send("code_ran", { function: name, ...result }, { quiet: true });
  }

  close() {
    this.editor?.close();
    this.parent?.remove();
    this.editor = this.name = null;
  }
}
