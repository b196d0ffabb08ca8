// Where the engine and the rooms are. The server or `scripts/site` writes the file.

/** @import { PageConfiguration } from "./types.js" */

/** @type {PageConfiguration} */
export const configuration = await (await fetch("configuration.json")).json();
