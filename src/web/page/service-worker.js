// Caches all of one release of the static site, for use offline. The page keeps the networks itself.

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

/** @type {Record<string, (response: Response) => Promise<boolean>>} Whether a browser can use it, by extension. */
const CHECKS = {
  html: async (response) => (await response.text()).includes('src="main.js"'),
  json: async (response) => (await response.text()).includes('"thinksInBrowser"'),
  js: async (response) => typeOf(response).includes("javascript"),
  css: async (response) => typeOf(response).includes("css"),
  wasm: async (response) => WebAssembly.validate(await response.arrayBuffer()),
};

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", () => worker.skipWaiting());
worker.addEventListener("fetch", (event) => {
  const [address] = event.request.url.split(/[?#]/);
  const path = address.slice(scope.length) || "index.html";
  if (address.startsWith(scope) && RELEASE.files.includes(path) && event.request.method === "GET") {
    event.respondWith(respond(path, event.request));
  }
});

/** @param {Response} response */
function typeOf(response) {
  return response.headers.get("content-type") ?? "";
}

/** It keeps all of the files or none. If it fails, the browser tries again at the next visit. */
async function install() {
  if (!RELEASE.version) return;
  const responses = await Promise.all(RELEASE.files.map(fetchChecked));
  const cache = await caches.open(CACHE);
  await Promise.all(RELEASE.files.map((path, index) => cache.put(path, responses[index])));
}

/** @param {string} path A host may answer with an error page and status 200, which must not be kept. */
async function fetchChecked(path) {
  const check =
    CHECKS[path.split(".").pop() ?? ""] ?? (async (response) => !typeOf(response).includes("html"));
  for (const cache of /** @type {const} */ (["no-cache", "reload"])) {
    const response = await fetch(path, { cache });
    // A new response, since a browser refuses a page that claims to be the end of a redirect.
    const copy = new Response(await response.blob(), response);
    if (response.ok && (await check(copy.clone()))) return copy;
  }
  throw new Error(`${path} is not the site's file`);
}

async function activate() {
  const isOlder = (/** @type {string} */ name) => name.startsWith(PREFIX) && name !== CACHE;
  for (const name of (await caches.keys()).filter(isOlder)) await caches.delete(name);
  await worker.clients.claim();
}

/**
 * @param {string} path
 * @param {Request} request
 */
async function respond(path, request) {
  return (await (await caches.open(CACHE)).match(path, { ignoreVary: true })) ?? fetch(request);
}
