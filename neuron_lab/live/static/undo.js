// The stacks behind Undo and Redo. Python makes each step; IndexedDB has the room to keep them.
// A key is [lesson, stack, time, owner]. A step that changed work has no owner, and any tab may
// take it back. One that changed only settings belongs to the tab whose address holds them.
const MAX_STEPS = 100;

const finished = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export class Undo {
  constructor(view) {
    Object.assign(this, { view, turns: Promise.resolve(), time: 0, tops: {} });
    this.inTurn();
  }

  // One thing at a time, in order. A browser without IndexedDB leaves the buttons disabled.
  inTurn(task) {
    const look = async () => {
      for (const stack of ["undo", "redo"]) this.tops[stack] = (await this.keys(stack, true)).at(-1);
      this.paint();
    };
    this.turns = this.turns.then(task).then(look).catch(() => {});
  }

  async steps() {
    const open = () => {
      const request = indexedDB.open("neuron-lab", 1);
      request.onupgradeneeded = () => request.result.createObjectStore("steps");
      return finished(request);
    };
    const database = await (this.view.tab.database ??= open());
    return database.transaction("steps", "readwrite").objectStore("steps");
  }

  async keys(stack, own) {
    const { lesson, tab } = this.view;
    const range = IDBKeyRange.bound([lesson, stack], [lesson, stack, Infinity]);
    const keys = await finished((await this.steps()).getAllKeys(range));
    return keys.filter((key) => !own || !key[3] || key[3] === tab.token);
  }

  // A drag's step can arrive in parts, of which the earliest knows what was there before.
  record(parts, events) {
    for (const part of parts) {
      const way = events.find(({ gesture }) => gesture === part.gesture)?.args.way;
      const earlier = this.latest?.step.gesture === part.gesture ? this.latest : null;
      const step = { ...part, ...earlier?.step, work: { ...part.work, ...earlier?.step.work } };
      const shared = Object.keys({ ...step.work, ...step.progress }).length > 0;
      const stack = way === "undo" ? "redo" : "undo";
      this.time = Math.max(Date.now(), this.time + 1);
      const key = [this.view.lesson, stack, this.time, shared ? "" : this.view.tab.token];
      this.latest = { step, key };
      this.inTurn(async () => {
        const alike = (keys) => keys.filter((other) => !other[3] === shared);
        const oldest = alike(await this.keys(stack)).slice(0, -MAX_STEPS);
        const undone = way ? [] : (await this.keys("redo", true)).filter((other) => shared || other[3]);
        const steps = await this.steps();
        for (const old of [...oldest, ...undone, ...(earlier ? [earlier.key] : [])]) steps.delete(old);
        await finished(steps.put(step, key));
      });
    }
  }

  // `way` is "undo" or "redo". The step leaves its stack only once Python has applied it.
  go(way) {
    const { channel } = this.view;
    const take = async () => {
      await channel.whenIdle();
      await this.turns;
      const key = (await this.keys(way, true)).at(-1);
      if (!key) return;
      const { link, work, progress } = await finished((await this.steps()).get(key));
      channel.send("restore", { link, work, progress, way });
      await channel.whenIdle();
      this.inTurn(async () => finished((await this.steps()).delete(key)));
    };
    this.presses = Promise.resolve(this.presses).then(take).catch(() => {});
  }

  paint() {
    for (const button of this.view.root.querySelectorAll("[data-history]")) {
      button.disabled = !this.tops[button.dataset.history];
    }
  }
}
