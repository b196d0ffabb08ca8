// Where the engine and the rooms are. The server or `scripts/site` writes the file.

/** @import { PageConfiguration } from "./types.js" */
import { RefusalError } from "./engine/refusal.js";
import { fetchChunks } from "./engine/stream.js";

/** @type {PageConfiguration} It is filled in before any screen opens. */
export const configuration = { thinksInBrowser: false, server: null, watchesMatch: false, downloads: {} };

export async function loadConfiguration() {
  try {
    /** @type {BlobPart[]} */
    const chunks = [];
    await fetchChunks("configuration.json", { cache: "no-store" }, (chunk) => chunks.push(chunk));
    const content = JSON.parse(await new Blob(chunks).text());
    if (!("thinksInBrowser" in content)) throw new Error("it is not the page's configuration");
    Object.assign(configuration, content);
  } catch (error) {
    throw new RefusalError({ code: "unreachable", message: String(error) });
  }
}
