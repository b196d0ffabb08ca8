// A proxy on loopback that stands in for a poor connection or a faulty host.

import { once } from "node:events";
import { createServer, request as forward } from "node:http";
import { connect } from "node:net";

const ERROR_PAGE = "<!doctype html><title>Oops</title><p>Please try again later.";

/**
 * `faults` maps the end of a path to what happens to its requests: "hang" sends nothing, "stall" sends
 * half until `resume` is called, "wrong" sends an error page with status 200, and "cut" drops the
 * connection. While `isDeaf`, what a page sends on an open WebSocket is lost.
 */
export async function startStandIn(target) {
  const { hostname: host, port } = new URL(target);
  const [sockets, stalled] = [new Set(), []];
  const proxy = createServer((request, response) => {
    const { url: path, method, headers } = request;
    const fault = Object.entries(standIn.faults).find(([end]) => path.endsWith(end))?.[1];
    if (fault) standIn.faultsServed++;
    if (fault === "hang") return;
    if (fault === "cut") return request.destroy();
    if (fault === "wrong") {
      return response
        .writeHead(200, { "content-type": "text/html", "cache-control": "max-age=600" })
        .end(ERROR_PAGE);
    }
    const onward = forward({ host, port, path, method, headers }, async (reply) => {
      response.writeHead(reply.statusCode, reply.headers);
      if (fault !== "stall") return reply.pipe(response);
      const body = Buffer.concat(await reply.toArray());
      response.write(body.subarray(0, body.length >> 1));
      stalled.push(() => response.end(body.subarray(body.length >> 1)));
    });
    onward.on("error", () => response.destroy());
    response.on("close", () => onward.destroy());
    request.pipe(onward);
  });
  proxy.on("upgrade", ({ url, headers }, page) => {
    const server = connect(port, host);
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    server.write(`GET ${url} HTTP/1.1\r\n${lines.join("")}\r\n`);
    server.pipe(page);
    page.on("data", (data) => standIn.isDeaf || server.write(data));
    for (const socket of [page, server]) {
      sockets.add(socket);
      for (const event of ["error", "close", "end"])
        socket.on(event, () => [page.destroy(), server.destroy()]);
    }
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  const standIn = {
    url: `http://127.0.0.1:${proxy.address().port}/`,
    faults: {},
    faultsServed: 0,
    isDeaf: false,
    resume: () => stalled.splice(0).forEach((finish) => finish()),
    kill() {
      proxy.close().closeAllConnections();
      for (const socket of sockets) socket.destroy();
    },
  };
  return standIn;
}
