// The learner's work, progress and last settings, in storage that all tabs of a browser share.
const PREFIX = "neuron-lab/1/";
const WRITE_MS = 400;

export function read(name, otherwise, storage = "localStorage") {
  try {
    const value = JSON.parse(window[storage].getItem(PREFIX + name));
    return value?.constructor === otherwise.constructor ? value : otherwise;
  } catch {
    return otherwise;
  }
}

// Null removes the value. Returns false if the browser will not store it.
export function write(name, value, storage = "localStorage") {
  try {
    if (value === null) window[storage].removeItem(PREFIX + name);
    else window[storage].setItem(PREFIX + name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

// Each item of work has a key of its own, so that no tab writes over another tab's items.
function storedItems(folder) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + folder));
    return new Map(keys.map((key) => [key.slice((PREFIX + folder).length), localStorage[key]]));
  } catch {
    return null;
  }
}

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

// Items that Python owns a copy of. It is told what other tabs have changed.
class Folder {
  constructor(name) {
    // `unwritten` waits for the next write, or holds what a full storage would not take.
    Object.assign(this, { name, seen: new Map(), unwritten: new Map() });
  }

  news(everything) {
    const now = storedItems(this.name) ?? new Map();
    for (const [item, value] of this.unwritten) now.set(item, JSON.stringify(value));
    const before = everything ? new Map() : this.seen;
    const items = [...new Set([...before.keys(), ...now.keys()])];
    const changed = items.filter((item) => (before.get(item) ?? "null") !== (now.get(item) ?? "null"));
    this.seen = now;
    return Object.fromEntries(changed.map((item) => [item, parsed(now.get(item) ?? null)]));
  }

  keep(items) {
    for (const [item, value] of Object.entries(items ?? {})) this.unwritten.set(item, value);
  }

  // Returns whether all was stored.
  write() {
    for (const [item, value] of this.unwritten) {
      this.seen.set(item, JSON.stringify(value));
      if (write(this.name + item, value)) this.unwritten.delete(item);
    }
    return !this.unwritten.size;
  }
}

// One for the tab, so that what a full storage would not take still passes from lesson to lesson.
const classwork = () => (window.neuronLabClasswork ??= new Folder("classwork/"));

export class Memory {
  constructor(lesson, failed) {
    Object.assign(this, { lesson, failed, work: new Folder(`work/${lesson}/`), progress: {}, stale: true });
    // The first release kept all of a lesson's items under one key.
    const items = Object.entries(read(`work/${lesson}`, {}));
    if (items.length) write(`work/${lesson}`, null);
    if (items.length) this.keep({ work: Object.fromEntries(items) }, true);
  }

  concerns(key) {
    const names = ["progress", "course", this.work.name, classwork().name];
    return key === null || names.some((name) => key.startsWith(PREFIX + name));
  }

  // What the server has not been told: everything, or what other tabs have changed.
  news(everything) {
    if (!everything && !this.stale) return {};
    this.stale = false;
    const progress = { ...read("progress", {}), ...this.progress };
    return { work: this.work.news(everything), classwork: classwork().news(everything), progress, course: read("course", {}) };
  }

  keep(reply, atOnce) {
    const { progress, course, saved, lang } = reply;
    this.work.keep(reply.work);
    classwork().keep(reply.classwork);
    if (progress) this.keepProgress(progress);
    if (course) write("course", course);
    if (saved && saved !== this.saved) this.unsaved = this.saved = saved;
    if (lang && lang !== this.lang) write("language", (this.lang = lang));
    if (atOnce || reply.classwork) this.write();
    else this.timer ??= setTimeout(() => this.write(), WRITE_MS);
  }

  // A challenge stays solved unless its lesson's progress is removed as a whole.
  keepProgress(changes) {
    const all = { ...read("progress", {}), ...this.progress };
    for (const [lesson, marks] of Object.entries(changes)) {
      const solved = Object.entries(all[lesson] ?? {}).filter(([, done]) => done);
      if (marks) all[lesson] = { ...marks, ...Object.fromEntries(solved) };
      else delete all[lesson];
    }
    const stored = write("progress", all);
    this.progress = stored ? {} : all;
    if (!stored) this.failed();
  }

  write() {
    clearTimeout(this.timer);
    this.timer = null;
    if (![this.work.write(), classwork().write()].every(Boolean)) this.failed();
    if (this.unsaved) write(`settings/${this.lesson}`, this.unsaved);
    this.unsaved = null;
    this.written?.();
  }
}
