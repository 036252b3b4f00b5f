// This tab's stay in a lesson: its address, and what Python wants kept until the tab closes.
import { read, write } from "./memory.js";

const HOST_NAMES = ["embed", "embed_options", "lesson"];
const MAX_VISITS = 40;
const RETRY_MS = 2000;

export function tabToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const fresh = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  const token = read("tab", fresh, "sessionStorage");
  write("tab", token, "sessionStorage");
  return token;
}

function without(query, names) {
  return new URLSearchParams([...new URLSearchParams(query)].filter(([name]) => !names.includes(name)));
}

export class Visit {
  // A link that names any setting wins. A learner who is `returning` from another lesson goes on
  // from this tab's last visit, locks and all. Any other gets the settings last used in this browser.
  constructor(lesson, language, extra, returning) {
    // A link followed from another lesson names a scene or a step, or only adds to what is here.
    const whole = /(^|&)(scene=|exercise=|guide=[1-9])/.test(extra);
    const address = new URLSearchParams(whole ? extra : location.search);
    const named = (query) => `${without(query, ["lang", "room", ...HOST_NAMES])}`;
    const stored = read(`settings/${lesson}`, "");
    const bare = !named(address);
    const earlier = read("visits", [], "sessionStorage").findLast(
      (visit) => !whole && visit?.lesson === lesson && (bare ? returning && !/&handout=/.test(visit.own) : named(visit.link) === named(address)),
    );
    const query = without(earlier?.own ?? (bare ? stored : address), bare ? ["present", "cover"] : []);
    query.set("lang", address.get("lang") ?? language);
    query.set("room", address.get("room") ?? read("room", "", "sessionStorage"));
    if (!query.get("room")) query.delete("room");
    for (const [name, value] of new URLSearchParams(extra)) query.set(name, value);
    const hosts = new URLSearchParams([...new URLSearchParams(location.search)].filter(([name]) => HOST_NAMES.includes(name)));
    Object.assign(this, { lesson, path: location.pathname, hosts: `${hosts}`, settings: `${query}` });
    this.id = earlier?.id ?? Math.random();
    this.kept = earlier?.kept ?? (bare ? {} : null);
    this.replaces = earlier || bare ? null : stored;
  }

  keep({ settings, link, own, visit = this.kept }) {
    Object.assign(this, { settings, link, own, kept: visit, replaces: null });
  }

  write() {
    const { id, lesson, link, own, kept, hosts } = this;
    if (!link || location.pathname !== this.path) return;
    const search = `?${link}${hosts && "&"}${hosts}`;
    try {
      if (location.search !== search) history.replaceState(history.state, "", this.path + search);
    } catch {
      // Safari allows only so many changes a minute.
      clearTimeout(this.timer);
      return void (this.timer = setTimeout(() => this.write(), RETRY_MS));
    }
    const others = read("visits", [], "sessionStorage").filter((visit) => visit?.id !== id);
    write("visits", [...others.slice(-MAX_VISITS), { id, lesson, link, own, kept }], "sessionStorage");
  }
}
