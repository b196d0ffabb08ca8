// Caches all of one release of the static site, for use offline.

/**
 * `scripts/site` fills this in. `fivestone serve` leaves it blank: the worker then caches nothing,
 * and clears out a static site that was at the same address before.
 * @type {{ version: string, files: string[] }}
 */
const RELEASE = { version: "", files: [] };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// Several sites may share an origin.
const PREFIX = `fivestone ${scope} `;
const CACHE = PREFIX + RELEASE.version;
const NETWORKS = `${scope}weights/`;

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", () => worker.skipWaiting());
worker.addEventListener("fetch", (event) => {
  if (RELEASE.version && event.request.method === "GET") event.respondWith(respond(event.request));
});

async function otherCaches() {
  return (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
}

async function install() {
  if (!RELEASE.version) return;
  const addresses = new Set(RELEASE.files);
  // Fetch the networks that the old release had cached, so that Master still plays offline.
  for (const name of await otherCaches()) {
    for (const { url } of await (await caches.open(name)).keys()) {
      if (url.startsWith(NETWORKS)) addresses.add(url);
    }
  }
  const cache = await caches.open(CACHE);
  await cache.addAll([...addresses].map((address) => new Request(address, { cache: "no-cache" })));
}

async function activate() {
  for (const name of await otherCaches()) await caches.delete(name);
  await worker.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const cache = await caches.open(CACHE);
  const [address] = request.url.split(/[?#]/);
  const kept = await cache.match(address === scope ? "index.html" : address, { ignoreVary: true });
  // A browser refuses a page that claims to be the end of a redirect.
  if (kept) return kept.redirected ? new Response(kept.body, kept) : kept;
  if (!address.startsWith(NETWORKS)) return fetch(request);
  const response = await fetch(address, { cache: "no-cache" });
  if (response.ok) await cache.put(address, response.clone()).catch(() => {});
  return response;
}
