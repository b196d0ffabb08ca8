// Starts what the tests and the benchmarks talk to, all on loopback.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { connect } from "node:net";
import { delimiter, extname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

const target = resolve(import.meta.dirname, "../../target");
export const PROGRAM = process.env.FIVESTONE ?? join(target, "debug/fivestone");
export const SITE = process.env.FIVESTONE_SITE ?? join(target, "site/public");

const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
export const launchOptions = {
  executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
  args: ["--disable-gpu"],
};

export async function startServer(data, options = [], port = 0) {
  const child = spawn(PROGRAM, ["serve", "--listen", `127.0.0.1:${port}`, "--data", data, ...options]);
  const exit = once(child, "exit");
  let errors = "";
  child.stderr.on("data", (text) => (errors += text));
  const failure = exit.then(() => Promise.reject(new Error(`the server ended: ${errors}`)));
  const [url] = await Promise.race([once(createInterface(child.stdout), "line"), failure]);
  const kill = () => {
    child.kill("SIGKILL");
    return exit;
  };
  return { url, pid: child.pid, kill };
}

/** Another program may take it before the caller does, but hardly within a moment. */
export async function findFreePort() {
  const probe = createServer();
  await once(probe.listen(0, "127.0.0.1"), "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/** Starts a program that listens on `port`, and waits until it does. */
export async function startListener(port, program, options, settings = {}) {
  const child = spawn(program, options, {
    stdio: ["ignore", "ignore", "inherit"],
    detached: true,
    ...settings,
  });
  const exit = once(child, "exit");
  const failure = exit.then(() => Promise.reject(new Error(`${program} ended`)));
  for (;;) {
    const socket = connect(port, "127.0.0.1");
    const isOpen = once(socket, "connect").then(
      () => socket.destroy(),
      () => sleep(50),
    );
    if (await Promise.race([isOpen, failure])) break;
  }
  return {
    kill() {
      // With its own children.
      process.kill(-child.pid);
      return exit;
    },
  };
}

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** A plain file host, with the site under a sub-path. `sent` gathers the paths that were asked for. */
export async function startFileHost(folder) {
  const sent = new Set();
  const host = createServer(async (request, response) => {
    const path = /^\/games\/caro\/(.*)/.exec(new URL(request.url, "http://host").pathname)?.[1];
    const name = path || "index.html";
    const content = path !== undefined && (await readFile(join(folder, name)).catch(() => null));
    if (!content) return response.writeHead(404).end();
    sent.add(name);
    response
      .writeHead(200, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" })
      .end(content);
  });
  await once(host.listen(0, "127.0.0.1"), "listening");
  const kill = () => host.close().closeAllConnections();
  return { url: `http://127.0.0.1:${host.address().port}/games/caro/`, sent, kill };
}
