// A Web Worker with Pyodide in it, as functions that can be awaited.
export class PythonWorker {
  // `ready` is rejected with "unreachable" or "unable".
  constructor(folder, name) {
    Object.assign(this, { calls: new Map(), count: 0 });
    this.ready = new Promise((resolve, reject) => {
      this.worker = new Worker(`${folder}python.js`, { type: "module", name });
      this.worker.onerror = () => reject("unreachable");
      this.worker.onmessage = ({ data: { id, result, error, ready, failed, cause, fetching } }) => {
        if (fetching !== undefined) this.clock?.(!fetching);
        if (ready) resolve();
        if (failed) reject((console.warn(cause), failed));
        this.calls.get(id)?.[error ? "reject" : "resolve"](error ? new Error(error) : result);
        this.calls.delete(id);
      };
    });
  }

  async call(call, ...given) {
    await this.ready;
    const id = ++this.count;
    this.worker.postMessage({ id, call, given });
    return new Promise((resolve, reject) => this.calls.set(id, { resolve, reject }));
  }

  // The clock starts again after each download.
  callWithin(seconds, ...call) {
    let timer;
    return new Promise((resolve, reject) => {
      this.clock = (running) => {
        clearTimeout(timer);
        if (running) timer = setTimeout(reject, 1000 * seconds);
      };
      this.clock(true);
      this.call(...call).then(resolve, reject);
    }).finally(() => clearTimeout(timer));
  }

  // The only way to stop a program, since static hosts allow no shared memory.
  end() {
    this.worker.terminate();
    for (const { reject } of this.calls.values()) reject(new Error("ended"));
    this.calls.clear();
  }
}
