// A load test on loopback, for Linux: 1,000 rooms with clocks each move once a second for a minute. They go on
// until the server is killed, and every acknowledged move must then be there.
// Usage: FIVESTONE=target/release/fivestone node tests/browser/benchmarks/rooms.js

import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";
import { startServer } from "../hosts.js";

const ROOMS = 1000;
const SECONDS = 60;
const TERMS = { size: "15", rule: "caro", clock: "5+3", first: "host" };

const token = () => randomBytes(16).toString("hex");
// A chessboard pattern, with an empty fifth row to keep its diagonals short.
const POINTS = Array.from(
  { length: 225 },
  (_, index) => `${index % 15},${Math.floor(index / 15) + (index >= 60 ? 1 : 0)}`,
);
const data = mkdtempSync(join(tmpdir(), "fivestone-"));
// One address stands in for all the visitors.
const SHARES = ["--visitor-rooms", ROOMS, "--visitor-connections", 3 * ROOMS];
let server = await startServer(data, ["--max-rooms", ROOMS, "--max-connections", 2 * ROOMS + 10, ...SHARES]);

/** The socket, and its first reply. */
async function enter(name, secret, terms) {
  const socket = new WebSocket(`${server.url.replace("http", "ws")}rooms/${name}`);
  await once(socket, "open");
  socket.on("error", () => {});
  socket.send(JSON.stringify({ join: { secret, terms } }));
  const [reply] = await once(socket, "message");
  return { socket, ...JSON.parse(reply) };
}

async function inBatches(count, work) {
  const results = [];
  for (let first = 0; first < count; first += 50) {
    results.push(...(await Promise.all(Array.from({ length: 50 }, (_, offset) => work(first + offset)))));
  }
  return results;
}

const delays = [];
let [refusals, sent] = [0, 0];

async function makeRoom() {
  const room = { name: token(), secrets: [token(), token()], sockets: [], sentAt: [], acknowledged: 0 };
  for (const [seat, secret] of room.secrets.entries()) {
    const { socket } = await enter(room.name, secret, TERMS);
    room.sockets.push(socket);
    let seen = 0;
    socket.on("message", (text) => {
      const { result, refusal } = JSON.parse(text);
      if (refusal) refusals++;
      for (; result && seen < result.board.ply; seen++) {
        if (seen % 2 !== seat && seen < SECONDS) delays.push(performance.now() - room.sentAt[seen]);
      }
      room.acknowledged = Math.max(room.acknowledged, seen);
    });
  }
  return room;
}

async function play(room, start, signal) {
  for (let ply = 0; ply < SECONDS + 4; ply++) {
    await sleep(start + 1000 * ply - performance.now());
    while (room.acknowledged < ply && !signal.aborted) await sleep(5);
    if (signal.aborted) return;
    room.sentAt[ply] = performance.now();
    room.sockets[ply % 2].send(JSON.stringify({ play: { point: POINTS[ply], ply } }));
    sent++;
  }
}

async function timeRefusal(limit, provoke) {
  const start = performance.now();
  const answer = await provoke();
  console.log(`Past the limit on ${limit}: ${answer}, in ${Math.round(performance.now() - start)} ms`);
}

async function timeRefusals({ name }) {
  await timeRefusal("rooms", async () => (await enter(token(), token(), TERMS)).refusal.code);
  for (const [limit, messages] of [
    ["size", ["x".repeat(2000)]],
    ["rate", Array(100).fill("0")],
  ]) {
    const { socket } = await enter(name, token());
    let last;
    socket.on("message", (text) => (last = JSON.parse(text).refusal ?? last));
    await timeRefusal(`message ${limit}`, async () => {
      for (const message of messages) socket.send(message);
      while (!/1024|a second/.test(last?.message)) await once(socket, "message");
      return last.message;
    });
  }
  await sleep(500);
  for (let watcher = 0; watcher < 10; watcher++) await enter(name, token());
  await timeRefusal("connections to rooms", () => enter(name, token()).catch((error) => error.message));
  const { port } = new URL(server.url);
  const idle = [];
  for (let count = 0; count < 1024; count++)
    await once((idle[count] = connect(port, "127.0.0.1")), "connect");
  await timeRefusal(
    "other connections",
    async () => String(await once(connect(port, "127.0.0.1"), "data")).split("\r")[0],
  );
  for (const socket of idle) socket.destroy();
}

try {
  const rooms = await inBatches(ROOMS, makeRoom);
  await timeRefusals(rooms[0]);
  const [start, stop] = [performance.now() + 500, new AbortController()];
  const playing = rooms.map((room, index) => play(room, start + (1000 * index) / ROOMS, stop.signal));
  await sleep(1000 * SECONDS + 2000);
  const memory = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, "utf8"))[1];
  await server.kill();
  stop.abort();
  await Promise.all(playing);

  delays.sort((first, second) => first - second);
  const [median, high, most] = [0.5, 0.99, 1].map((share) =>
    Math.round(delays[Math.ceil(share * delays.length) - 1]),
  );
  console.log(
    `${delays.length} moves reached the other seat: median ${median} ms, 99% within ${high}, all within ${most}`,
  );
  console.log(`${refusals} refusals; peak memory ${Math.round((memory * 1024) / 1e6)} MB`);

  server = await startServer(data, SHARES);
  const missing = await inBatches(ROOMS, async (index) => {
    const { socket, result } = await enter(rooms[index].name, rooms[index].secrets[1]);
    socket.terminate();
    return Math.max(0, rooms[index].acknowledged - (result?.board.ply ?? 0));
  });
  const total = (counts) => counts.reduce((sum, count) => sum + count);
  const acknowledged = total(rooms.map((room) => room.acknowledged));
  console.log(
    `After kill -9: ${sent} moves sent, ${acknowledged} acknowledged, ${total(missing)} of those missing`,
  );
  process.exitCode = total(missing) || refusals ? 1 : 0;
} finally {
  await server.kill();
  rmSync(data, { recursive: true });
}
