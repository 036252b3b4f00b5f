// The service worker. It keeps what a visitor has used, and drops it when a new build arrives.
const BUILD = "THIS_BUILD";
const { scope } = self.registration;
const CACHE = `${scope}${BUILD}`;

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));
self.addEventListener("message", (event) => event.waitUntil(Promise.allSettled(event.data.map(keep))));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.mode === "navigate") event.respondWith(page(request));
  else if (isOurs(request.url)) event.respondWith(file(request));
});

const isOurs = (url) => url.startsWith(`${CACHE}/`);
const kept = async (url) => (await caches.open(CACHE)).match(url, { ignoreSearch: true, ignoreVary: true });

async function takeOver() {
  const earlier = (await caches.keys()).filter((name) => name.startsWith(`${scope}build-`) && name !== CACHE);
  await Promise.all(earlier.map((name) => caches.delete(name)));
  await self.clients.claim();
}

// The page names what it has used, since on a first visit most of that came before this worker.
async function keep(url) {
  if (!(isOurs(url) || url.endsWith("/")) || (await kept(url))) return;
  const response = await fetch(url, { cache: isOurs(url) ? "force-cache" : "no-cache" });
  const fits = response.ok && (isOurs(url) || (await response.clone().text()).includes(BUILD));
  if (fits) await (await caches.open(CACHE)).put(url, response);
}

async function file(request) {
  return (await kept(request.url)) ?? fetch(request);
}

// A page is asked for first, so that a new build is seen at once.
async function page({ url }) {
  try {
    return await fetch(url, { cache: "no-cache", redirect: "manual" });
  } catch (error) {
    const { origin, pathname, search } = new URL(url);
    const folder = origin + pathname.replace(/(\/index\.html|\/)?$/, "/");
    const copy = await kept(folder);
    if (!copy) throw error;
    return origin + pathname === folder ? copy : Response.redirect(folder + search);
  }
}
