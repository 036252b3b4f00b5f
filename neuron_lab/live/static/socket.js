// The tab's one socket. It lasts across pages and reconnects by itself.
const CONNECT_MS = 2500;
const LONGEST_RETRY_MS = 4000;

export class Socket {
  constructor() {
    this.listener = null;
    this.failures = 0;
    this.generation = 0;
  }

  get ready() {
    return this.socket?.readyState === WebSocket.OPEN;
  }

  // True until the first attempt has ended, one way or the other.
  get undecided() {
    return !this.ready && this.failures === 0;
  }

  use(base, listener) {
    this.url = `${base.replace(/^http/, "ws")}live/socket`;
    Object.assign(this, { base, listener });
    if (!this.socket) this.connect();
  }

  connect() {
    const socket = new WebSocket(this.url + (this.room ? `?${new URLSearchParams({ room: this.room.toUpperCase() })}` : ""));
    // A host may leave the handshake hanging. The fallback starts, and the attempt goes on.
    const slow = setTimeout(() => {
      this.failures += 1;
      this.listener?.reconnected();
    }, CONNECT_MS);
    this.socket = socket;
    socket.onopen = () => {
      clearTimeout(slow);
      this.generation += 1;
      this.listener?.reconnected();
    };
    socket.onmessage = (message) => {
      this.failures = 0;
      this.listener?.receive(message.data);
    };
    socket.onclose = () => {
      clearTimeout(slow);
      this.drop();
    };
  }

  // Also for a socket that has gone silent, whose close event could take minutes.
  drop() {
    this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
    this.failures += 1;
    setTimeout(() => this.connect(), Math.min(LONGEST_RETRY_MS, 150 * 2 ** this.failures));
    this.listener?.reconnected();
  }

  redial() {
    this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
    this.connect();
  }

  send(text) {
    this.socket.send(text);
  }

  // Gives the ticket with which the session collects what was read.
  async upload(query, body) {
    const reply = await fetch(`${this.base}live/upload?${new URLSearchParams({ ...query, room: this.room })}`, { method: "POST", body });
    return reply.ok ? reply.text() : "";
  }
}
