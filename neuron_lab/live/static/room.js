// Keeps a tab with its room: the code lasts across pages, and the socket goes where the room is.
import { write } from "./memory.js";

const POLL_MS = 1000;
const POLLS_TO_A_CHECK = 8;

export class Room {
  constructor(view) {
    Object.assign(this, { view, socket: view.tab.socket, polls: 0 });
    this.code = this.socket.room = new URLSearchParams(view.visit.settings).get("room") ?? "";
    this.timer = setInterval(() => this.poll(), POLL_MS);
  }

  follow(room) {
    const [code, replica] = room || [""];
    if (code !== this.code || replica !== this.replica) write("room", code, "sessionStorage");
    const moved = code && code !== this.code;
    Object.assign(this, { code, replica });
    this.socket.room = code;
    if (moved) this.check();
  }

  // The fallback cannot be told of news, so it asks.
  poll() {
    if (!this.replica || document.hidden) return;
    if (this.view.channel.route === "fallback") this.view.channel.refresh();
    else if (++this.polls % POLLS_TO_A_CHECK === 0) this.check();
  }

  // Behind a proxy, a room moves to another replica when one stops or comes back.
  async check() {
    const reply = await fetch(`${this.view.base}live/replica?room=${this.code}`).catch(() => null);
    const replica = reply?.ok && (await reply.text().catch(() => ""));
    if (replica && this.replica && replica !== this.replica && this.socket.ready) this.socket.redial();
  }

  close() {
    clearInterval(this.timer);
  }
}
