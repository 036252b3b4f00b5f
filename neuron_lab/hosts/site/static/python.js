// A worker that runs Python. Its name says which module of neuron_lab.hosts.site answers messages.
const BUNDLES = { session: ["libraries"], computing: ["libraries"], exercising: [] };
const address = (name) => new URL(name, import.meta.url).href;
const used = new BroadcastChannel("neuron-lab-used");
new PerformanceObserver((list) => used.postMessage(list.getEntries().map(({ name }) => name))).observe({
  type: "resource",
  buffered: true,
});

async function fetched(name) {
  const response = await fetch(address(`${name}.bundle`));
  if (!response.ok) throw new TypeError(`${response.status} for ${name}`);
  return new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

// For Python, which needs a file in the middle of an import or a view. Empty if there is none.
self.fetchNow = (name) => {
  const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer" });
  request.open("GET", address(name), false);
  postMessage({ fetching: true });
  try {
    request.send();
  } catch {
    return new ArrayBuffer(0);
  } finally {
    postMessage({ fetching: false });
  }
  return request.status === 200 ? request.response : new ArrayBuffer(0);
};

// Pyodide only logs a failure to compile itself, and then never answers.
function unlessUnsupported(loading) {
  const { instantiateStreaming } = WebAssembly;
  return new Promise((resolve, reject) => {
    WebAssembly.instantiateStreaming = (...given) => instantiateStreaming(...given).catch((error) => (reject(error), Promise.reject(error)));
    loading().then(resolve, reject);
  });
}

async function start() {
  const loading = async () => {
    const modules = ["pyodide.js", "pyodide.asm.js"].map((name) => import(address(name)));
    const [{ loadPyodide }, engine, standard] = await Promise.all([...modules, fetched("standard")]);
    const stdLibURL = URL.createObjectURL(new Blob([standard]));
    return loadPyodide({ indexURL: address("./"), createPyodideModule: engine.default, stdLibURL, env: { PYTHONPATH: "/app" } });
  };
  const names = ["numpy", "course", ...BUNDLES[self.name]];
  const [pyodide, ...bundles] = await Promise.all([unlessUnsupported(loading), ...names.map(fetched)]);
  for (const bundle of bundles) pyodide.unpackArchive(bundle, "zip", { extractDir: "/app" });
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
  pyodide.pyimport("neuron_lab.hosts.site.files").prepare_python();
  return pyodide.pyimport(`neuron_lab.hosts.site.${self.name}`);
}

const started = start();
started.then(
  () => postMessage({ ready: true }),
  (error) => postMessage({ failed: self.WebAssembly && self.DecompressionStream && error instanceof TypeError ? "unreachable" : "unable", cause: `${error}` }),
);

// A message calls a function of that module. The answer has the same id.
self.onmessage = async ({ data: { id, call, given } }) => {
  try {
    const result = await (await started)[call](...given);
    postMessage({ id, result: result?.toJs?.() ?? result });
    result?.destroy?.();
  } catch (error) {
    postMessage({ id, error: `${error}` });
  }
};

// For the session's Python, which hands long work to other workers like this one.
self.startWorker = async (name) => new (await import(address("worker.js"))).PythonWorker(address("./"), name);
