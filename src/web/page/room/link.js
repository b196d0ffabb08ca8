// A room's links: `#room?NAME`, and a player's private `#room?NAME&seat=KEY`.

const LOOPBACK = /^(.*\.)?localhost$|^127\.[\d.]+$|^\[::1\]$|^0\.0\.0\.0$/;
const PRIVATE_ADDRESS = /^(10|192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))\.[\d.]+$|^\[f[cde]/;
const PRIVATE_NAME = /^[^.:]+$|\.(local|lan|home|internal|home\.arpa)$/;

/** @param {string} query A chat app may have escaped it, and added punctuation or fields of its own. */
export function parseLink(query) {
  const text = query
    .replace(/%3f/gi, "?")
    .replace(/%26|&amp;/gi, "&")
    .replace(/%3d/gi, "=")
    .toLowerCase();
  const [name, key] = [/(?:^|[?&])([0-9a-f]{32})(?![0-9a-f])/, /[?&]seat=([0-9a-f]{32})(?![0-9a-f])/].map(
    (pattern) => pattern.exec(text)?.[1],
  );
  return { name, key };
}

/**
 * @param {string} name
 * @param {string} [key]
 */
export function linkTo(name, key) {
  return `${location.href.split(/[?#]/)[0]}#room?${name}${key ? `&seat=${key}` : ""}`;
}

/** @returns {"computer" | "network" | "anywhere"} From where this page's links can be opened. */
export function reachOfLinks() {
  const { hostname } = location;
  if (LOOPBACK.test(hostname)) return "computer";
  return PRIVATE_ADDRESS.test(hostname) || PRIVATE_NAME.test(hostname) ? "network" : "anywhere";
}
