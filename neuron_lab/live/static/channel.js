// Carries events to Python and replies back. One request is in flight; later moves merge meanwhile.
const RETRY_MS = 1500;
const SILENT_TRIES = 10;
const HEARTBEAT_MS = 20000;
const MAX_TRAIL = 256;
const STREAMLIT_CONNECTED = '[data-test-connection-state="CONNECTED"]';

export class Channel {
  // `owner` supplies opening(), surroundings(), limits, fallback(request), replied() and stalled().
  constructor(socket, base, owner) {
    Object.assign(this, { socket, owner, queue: [], flight: null, route: null, gesture: 0, waiting: [] });
    this.heartbeat = setInterval(() => this.refresh(), HEARTBEAT_MS);
    socket.use(base, this);
  }

  get idle() {
    return this.unanswered.every((event) => event.stream === "tick");
  }

  whenIdle() {
    return new Promise((resolve) => (this.idle ? resolve() : this.waiting.push(resolve)));
  }

  get unanswered() {
    return [...(this.flight?.events ?? []), ...this.queue];
  }

  // Events with the same `stream` replace one another, but a trail keeps every point.
  // An event begins a gesture, which is one step of Undo, unless it `continues` one or is quiet.
  send(action, args, { stream = null, quiet = false, continues = false } = {}) {
    const gesture = continues ? this.gesture : quiet ? 0 : ++this.gesture;
    const last = this.queue.at(-1);
    const merges = stream && last?.stream === stream && last.gesture === gesture;
    if (merges && (last.args.points?.length ?? 0) < MAX_TRAIL) {
      last.args = args.points ? { ...args, points: [...last.args.points, ...args.points] } : args;
    } else {
      this.queue.push({ action, args, stream, quiet, gesture });
    }
    this.flush();
  }

  refresh() {
    this.wanted = true;
    this.flush();
  }

  flush() {
    if (this.closed || this.flight || !(this.queue.length || this.wanted)) return;
    if (this.socket.undecided) return;
    const route = this.socket.ready ? `socket ${this.socket.generation}` : "fallback";
    const events = this.queue.splice(0, this.owner.limits.events);
    // Ids must differ from those of earlier pages, whose replies may still arrive.
    const id = Math.floor(Math.random() * 2 ** 48);
    const open = route === this.route ? null : this.owner.opening();
    const request = { id, open, ...this.owner.surroundings(Boolean(open)) };
    const written = () =>
      JSON.stringify({ ...request, events: events.map((event) => ({ ...event, stream: undefined })) });
    if (open && this.ahead === route) delete request.classwork;
    let text = written();
    const parted = open && Object.keys(request.classwork ?? {}).length > 0 && this.oversized(text);
    this.ahead = parted ? route : null;
    if (parted) {
      this.queue.unshift(...events.splice(0));
      text = JSON.stringify({ id, ahead: true, classwork: request.classwork });
    }
    // Stored work and events that fit one by one need not fit together.
    const accompanied = Object.keys(request.work ?? {}).length > 0;
    while (this.oversized(text) && events.length > (accompanied ? 0 : 1)) {
      this.queue.unshift(events.pop());
      text = written();
    }
    if (this.oversized(text)) {
      request.work = {};
      events.splice(0, 1, { action: "too_large", args: { megabytes: this.owner.limits.bytes / 1e6 } });
      text = written();
    }
    this.wanted = false;
    this.flight = { id, events, text, route, tries: 0 };
    if (route !== "fallback") this.socket.send(text);
    this.watch();
  }

  oversized(text) {
    const { bytes } = this.owner.limits;
    return text.length * 3 > bytes && new Blob([text]).size > bytes;
  }

  watch() {
    const { flight } = this;
    if (flight.route === "fallback") this.owner.fallback({ text: flight.text, try: flight.tries });
    else if (flight.tries === SILENT_TRIES) return this.socket.drop();
    // The fallback cannot say that it is working, but Streamlit knows whether it is connected.
    const connected = flight.route === "fallback" && document.querySelector(STREAMLIT_CONNECTED);
    if (flight.tries > 1) this.owner.stalled(connected ? "working" : "offline");
    flight.tries += 1;
    this.timer = setTimeout(() => this.watch(), RETRY_MS);
  }

  // The new route's server knows nothing of us, so the events in flight go again after an opening.
  reconnected() {
    const using = this.flight?.route ?? this.route;
    if (using !== "fallback" || this.socket.ready) this.reopen();
  }

  reopen() {
    clearTimeout(this.timer);
    this.queue.unshift(...(this.flight?.events ?? []));
    this.flight = this.route = null;
    this.refresh();
  }

  receive(text) {
    const reply = JSON.parse(text);
    if (reply.news) return this.refresh();
    if (reply.working && this.flight) {
      this.flight.tries = 0;
      return this.owner.stalled("working");
    }
    if (!this.flight || reply.id !== this.flight.id) return;
    if (reply.reopen) return this.reopen();
    clearTimeout(this.timer);
    const { events, route } = this.flight;
    this.flight = null;
    this.route = route;
    this.owner.stalled("");
    this.owner.replied(reply, events);
    if (this.idle) for (const resolve of this.waiting.splice(0)) resolve();
  }

  close() {
    this.closed = true;
    clearTimeout(this.timer);
    clearInterval(this.heartbeat);
    if (this.socket.listener === this) this.socket.listener = null;
  }
}
