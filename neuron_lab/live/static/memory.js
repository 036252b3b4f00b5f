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

export class Memory {
  constructor(lesson, failed) {
    Object.assign(this, { lesson, failed, folder: `work/${lesson}/`, seen: new Map(), progress: {} });
    // `unwritten` waits for the next write, or holds what a full storage would not take.
    Object.assign(this, { unwritten: new Map(), stale: true });
    // The first release kept all of a lesson's items under one key.
    const items = Object.entries(read(`work/${lesson}`, {}));
    if (items.length) write(`work/${lesson}`, null);
    if (items.length) this.keep({ work: Object.fromEntries(items) }, true);
  }

  concerns(key) {
    return key === null || [`${PREFIX}progress`, `${PREFIX}course`].includes(key) || key.startsWith(PREFIX + this.folder);
  }

  // What the server has not been told: everything, or what other tabs have changed.
  news(everything) {
    if (!everything && !this.stale) return {};
    const now = storedItems(this.folder) ?? new Map();
    for (const [item, value] of this.unwritten) now.set(item, JSON.stringify(value));
    const before = everything ? new Map() : this.seen;
    const items = [...new Set([...before.keys(), ...now.keys()])];
    const changed = items.filter((item) => (before.get(item) ?? "null") !== (now.get(item) ?? "null"));
    Object.assign(this, { seen: now, stale: false });
    const work = Object.fromEntries(changed.map((item) => [item, parsed(now.get(item) ?? null)]));
    return { work, progress: { ...read("progress", {}), ...this.progress }, course: read("course", {}) };
  }

  keep({ work, progress, course, saved, lang }, atOnce) {
    for (const [item, value] of Object.entries(work ?? {})) this.unwritten.set(item, value);
    if (progress) this.keepProgress(progress);
    if (course) write("course", course);
    if (saved && saved !== this.saved) this.unsaved = this.saved = saved;
    if (lang && lang !== this.lang) write("language", (this.lang = lang));
    if (atOnce) this.write();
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
    for (const [item, value] of this.unwritten) {
      this.seen.set(item, JSON.stringify(value));
      if (write(this.folder + item, value)) this.unwritten.delete(item);
    }
    if (this.unwritten.size) this.failed();
    if (this.unsaved) write(`settings/${this.lesson}`, this.unsaved);
    this.unsaved = null;
    this.written?.();
  }
}
