// Carries events to Python and replies back. One request is in flight; later moves merge meanwhile.
const RETRY_MS = 1500;
const SILENT_TRIES = 10;
const HEARTBEAT_MS = 20000;
const MAX_TRAIL = 256;

export class Channel {
  // `owner` supplies opening(), surroundings(), limits, fallback(request), replied() and stalled().
  constructor(socket, base, owner) {
    Object.assign(this, { socket, owner, queue: [], flight: null, route: null });
    this.heartbeat = setInterval(() => this.refresh(), HEARTBEAT_MS);
    socket.use(base, this);
  }

  get idle() {
    return this.unanswered.every((event) => event.stream === "tick");
  }

  get unanswered() {
    return [...(this.flight?.events ?? []), ...this.queue];
  }

  // Events with the same `stream` replace one another, but a trail keeps every point.
  send(action, args, { stream = null, quiet = false } = {}) {
    const last = this.queue.at(-1);
    if (stream && last?.stream === stream && (last.args.points?.length ?? 0) < MAX_TRAIL) {
      last.args = args.points ? { ...args, points: [...last.args.points, ...args.points] } : args;
    } else {
      this.queue.push({ action, args, stream, quiet });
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
    const request = {
      id,
      open: route === this.route ? null : this.owner.opening(),
      events: events.map(({ action, args, quiet }) => ({ action, args, quiet })),
      ...this.owner.surroundings(),
    };
    let text = JSON.stringify(request);
    if (this.oversized(text)) {
      request.events = [{ action: "too_large", args: { megabytes: this.owner.limits.bytes / 1e6 } }];
      if (this.oversized(JSON.stringify(request))) request.open.work = {};
      text = JSON.stringify(request);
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
    this.owner.stalled(flight.tries > 1);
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
    if (reply.id !== this.flight?.id) return;
    if (reply.reopen) return this.reopen();
    clearTimeout(this.timer);
    const { events, route } = this.flight;
    this.flight = null;
    this.route = route;
    this.owner.stalled(false);
    this.owner.replied(reply, events);
  }

  close() {
    this.closed = true;
    clearTimeout(this.timer);
    clearInterval(this.heartbeat);
    if (this.socket.listener === this) this.socket.listener = null;
  }
}
