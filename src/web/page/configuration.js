// Where the engine and the rooms are. The server or `scripts/site` writes the file.

/** @type {{ thinksInBrowser: boolean, server: string | null }} */
export const configuration = await (await fetch("configuration.json")).json();
