// What the browser owns: settings in the address bar, and work and progress in its storage.
const PREFIX = "neuron-lab/1/";
const STREAMLIT_NAMES = ["embed", "embed_options"];
const WRITE_MS = 400;

function read(name, otherwise) {
  try {
    const value = JSON.parse(localStorage.getItem(PREFIX + name));
    return value?.constructor === otherwise.constructor ? value : otherwise;
  } catch {
    return otherwise;
  }
}

export function tabToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const fresh = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  try {
    return (sessionStorage[`${PREFIX}token`] ??= fresh);
  } catch {
    return fresh;
  }
}

export class Memory {
  // A link that names any setting wins. A bare one brings back what was last used here.
  constructor(lesson, language, extra, restrictions, failed) {
    const address = new URLSearchParams(location.search);
    const hosts = [...address].filter(([name]) => STREAMLIT_NAMES.includes(name));
    const bare = [...address.keys()].every((name) => ["lang", ...STREAMLIT_NAMES].includes(name));
    const query = bare ? new URLSearchParams(read(`settings/${lesson}`, "")) : address;
    query.set("lang", address.get("lang") ?? language);
    for (const [name, value] of new URLSearchParams(extra)) query.set(name, value);
    // A teacher's locks are not stored, but they last while the learner moves between lessons.
    for (const name of ["lock", "hide"]) {
      const key = `${lesson}/${name}`;
      if (!bare) restrictions[key] = query.get(name);
      else if (restrictions[key]) query.set(name, restrictions[key]);
    }
    Object.assign(this, { lesson, failed, path: location.pathname, unwritten: {}, newWork: null });
    this.hostQuery = hosts.length ? `&${new URLSearchParams(hosts)}` : "";
    this.settings = query.toString();
    this.work = read(`work/${lesson}`, {});
  }

  get progress() {
    return read("progress", {});
  }

  keep(reply, atOnce) {
    if (reply.saved !== this.saved) this.unwritten[`settings/${this.lesson}`] = reply.saved;
    Object.assign(this, { settings: reply.settings, link: reply.link, saved: reply.saved });
    if (reply.work) this.newWork = { ...this.newWork, ...reply.work };
    Object.assign(this.work, reply.work);
    if (reply.progress) this.unwritten.progress = { ...this.progress, ...reply.progress };
    if (atOnce || reply.progress) this.write();
    else this.timer ??= setTimeout(() => this.write(), WRITE_MS);
  }

  write() {
    clearTimeout(this.timer);
    this.timer = null;
    // Only what changed here is replaced, so that training in one tab keeps another tab's table.
    const work = `work/${this.lesson}`;
    if (this.newWork) this.unwritten[work] = { ...read(work, {}), ...this.newWork };
    try {
      for (const [name, value] of Object.entries(this.unwritten)) {
        localStorage.setItem(PREFIX + name, JSON.stringify(value));
      }
      this.newWork = null;
    } catch {
      this.failed();
    }
    this.unwritten = {};
    this.writeAddress();
  }

  writeAddress() {
    const search = `?${this.link}${this.hostQuery}`;
    if (!this.link || location.pathname !== this.path || location.search === search) return;
    try {
      history.replaceState(history.state, "", search);
    } catch {
      // Safari allows only so many changes a minute.
      this.timer ??= setTimeout(() => this.write(), 5 * WRITE_MS);
    }
  }
}
