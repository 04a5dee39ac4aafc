// What heavy requests may and may not do to the others. The heavy ones would run for far longer than any test.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { open as openFile, readFile, readdir, writeFile } from "node:fs/promises";
import { request } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { until } from "./helpers/load.js";
import { demoTown, east, metric, open, places, program, scratch, started, west } from "./helpers/server.js";

const unlimited = ["--threads=1", "--max-table-searches=99999", "--max-table-cells=2000000000"];
const endless = JSON.stringify({ coordinates: places(40_000), algorithm: "dijkstra" });
const queued = (server, count) => until(async () => (await metric(server, "queued_requests")) === count);

/** A POST from an address on loopback. `reply` has the status, the fields and the JSON, or is null if the client left. */
function post(server, path, body, localAddress = "127.0.0.1") {
  const sent = request(server.origin + path, { method: "POST", localAddress, agent: false }).end(body);
  const read = async ([reply]) => ({ status: reply.statusCode, fields: reply.headers, ...JSON.parse(Buffer.concat(await reply.toArray())) });
  return { leave: () => sent.destroy(), reply: once(sent, "response").then(read, () => null) };
}
const heavy = (server) => post(server, "/table/v1/car", endless);

test("updates, tiles and other clients do not wait behind one client's full queue", async (t) => {
  const token = join(await scratch(t), "token");
  await writeFile(token, "secret");
  const server = await started(t, demoTown, ...unlimited, "--max-queued-requests=6", "--admin-token-file", token, "--state", `${token}.state`);
  const tables = Array.from({ length: 6 }, () => heavy(server));
  await queued(server, 6);
  assert.equal((await heavy(server).reply).status, 503);

  const update = await fetch(`${server.origin}/traffic/v1/car`, { method: "PUT", headers: { Authorization: "Bearer secret" }, body: "1,2,30" });
  assert.equal(update.status, 200);
  assert.equal((await fetch(`${server.origin}/tiles/12/1820/1473.mvt`)).status, 200);
  const other = await post(server, "/table/v1/car", JSON.stringify({ coordinates: places(400) }), "127.0.0.2").reply;
  assert.equal(other.code, "Ok");
  assert.equal((await Promise.race(tables.map(({ reply }) => reply))).code, "Overloaded", "one made room for it");
  await queued(server, 5);

  for (const { leave } of tables) leave();
  await queued(server, 0);
});

test("a request that had its whole time is told not to try again, and one that waited is told to", async (t) => {
  const server = await started(t, demoTown, ...unlimited, "--max-query-seconds=2");
  const running = Array.from({ length: 4 }, () => heavy(server).reply);
  await queued(server, 4);
  const waited = await heavy(server).reply;
  assert.deepEqual([waited.status, waited.code, waited.fields["retry-after"]], [503, "Overloaded", "1"]);
  const blamed = (await Promise.all(running)).find(({ status }) => status === 400);
  assert.deepEqual([blamed.code, blamed.fields["retry-after"]], ["TooBig", undefined]);
});

/** A chessboard of streets, a tenth of a degree wide, round the place of the demo town. */
async function city(t, side = 200) {
  const lines = [...Array(side).keys()];
  const id = (x, y) => 1 + x * side + y;
  const nodes = lines.flatMap((x) => lines.map((y) => `<node id="${id(x, y)}" lon="${(x / side / 10 - 20.05).toFixed(5)}" lat="${(y / side / 10 + 44.95).toFixed(5)}"/>`));
  const streets = lines.flatMap((line) => [lines.map((y) => id(line, y)), lines.map((x) => id(x, line))]);
  const ways = streets.map((ids, i) => `<way id="${i + 1}">${ids.map((ref) => `<nd ref="${ref}"/>`).join("")}<tag k="highway" v="residential"/></way>`);
  const folder = await scratch(t);
  await writeFile(join(folder, "city.osm"), `<osm version="0.6">${nodes.join("")}${ways.join("")}</osm>`);
  execFileSync(program, ["import", join(folder, "city.osm"), "--no-preprocess", "-o", join(folder, "city.chemin")], { stdio: "pipe" });
  return join(folder, "city.chemin");
}

test("a small request with much work in its polygon leaves the event loop, and ends at the limit", async (t) => {
  const server = await started(t, await city(t), "--threads=1", "--max-query-seconds=1");
  // Thin spikes from the middle, whose boxes meet every road.
  const star = Array.from({ length: 600 }, (_, i) => [-20, 45].map((middle, axis) => (middle + (i % 2 ? 0.1 : 1e-4) * Math.sin((Math.PI * i) / 300 + (axis * Math.PI) / 2)).toFixed(4)));
  const slow = server.get(`/route/v1/car/${places(12).map((place) => place.map((degrees) => degrees.toFixed(4))).join(";")}?avoid=${star.join()}`);
  await Promise.race([queued(server, 1), slow.then((reply) => assert.fail(`it held the event loop, and ended with ${reply.code}`))]);
  assert.equal((await server.get("/health")).status, "ok");
  assert.match((await slow).code, /TooBig|NoRoute/);
});

test("--drain-seconds bounds a shutdown, and a second signal ends it at once", async (t) => {
  const bounded = await started(t, demoTown, ...unlimited, "--drain-seconds=0", "--max-query-seconds=9999");
  const cut = heavy(bounded);
  await queued(bounded, 1);
  bounded.child.kill("SIGTERM");
  assert.match((await cut.reply).message, /shutting down/);
  assert.deepEqual(await bounded.exit, [0, null]);

  const patient = await started(t, demoTown, ...unlimited, "--drain-seconds=9999", "--max-query-seconds=9999");
  const lost = heavy(patient);
  await queued(patient, 1);
  patient.child.kill("SIGTERM");
  await until(() => open(patient).then((socket) => !socket.destroy(), () => true));
  patient.child.kill("SIGINT");
  assert.deepEqual([await patient.exit, await lost.reply], [[null, "SIGINT"], null]);
});

test("SIGHUP during start-up is held until the server is ready", async (t) => {
  const pipe = join(await scratch(t), "token");
  execFileSync("mkfifo", [pipe]);
  const child = spawn(program, ["serve", demoTown, "--port=0", "--admin-token-file", pipe]);
  t.after(() => child.kill());
  let log = "";
  child.stderr.on("data", (text) => (log += text));
  const token = await openFile(pipe, "w"); // This waits until the server reads it.
  child.kill("SIGHUP");
  await token.writeFile("secret");
  await token.close();
  await until(() => log.includes("the new map is serving") || child.signalCode);
  assert.equal(child.signalCode, null);
});

test("the threads follow the cores that the process may use", async (t) => {
  const core = (await readFile("/proc/self/status", "utf8")).match(/Cpus_allowed_list:\s*(\d+)/)[1];
  const map = join(await scratch(t), "map");
  execFileSync(program, ["import", demoTown, "-o", map], { stdio: "pipe" });
  const threadsOf = async (...words) => {
    const child = spawn("taskset", ["-c", core, program, "serve", map, "--port=0", "--no-verify", ...words]);
    t.after(() => child.kill());
    await once(child.stdout, "data");
    return (await readdir(`/proc/${child.pid}/task`)).length;
  };
  assert.equal(await threadsOf(), await threadsOf("--threads=1"));
  assert.ok((await threadsOf()) < (await threadsOf("--threads=2")));
});

test("the limit on buffered bytes is named", async (t) => {
  const server = await started(t, demoTown, "--max-buffered-megabytes=1");
  const holder = await open(server);
  holder.write(`POST /table/v1/car HTTP/1.1\r\nHost: a\r\nContent-Length: ${1 << 21}\r\n\r\n${" ".repeat(1 << 20)}`);
  await until(async () => (await metric(server, "buffered_bytes")) === 1 << 20);
  assert.match((await server.ask("table", places(9000))).message, /limit of 1 MB in bodies and replies/);
  holder.destroy();
});

test("slow uploads count only by what they have sent", async (t) => {
  const server = await started(t, demoTown, "--max-buffered-megabytes=1");
  const uploads = await Promise.all(Array.from({ length: 150 }, () => open(server)));
  for (const [i, upload] of uploads.entries()) {
    upload.write(`POST /table/v1/car HTTP/1.1\r\nHost: a\r\n${i % 2 ? "Transfer-Encoding: chunked\r\n\r\n1\r\n{\r\n" : "Content-Length: 900000\r\n\r\n{"}`);
  }
  await until(async () => (await metric(server, "buffered_bytes")) === uploads.length);
  assert.equal((await server.ask("table", places(400))).code, "Ok");
  for (const upload of uploads) upload.destroy();
});

test("targets in absolute form, Date, Allow and packed bodies are as RFC 9110 and 9112 have them", async (t) => {
  const server = await started(t, demoTown, "--max-body-bytes=5000");
  const socket = await open(server);
  socket.write("GET HTTP://maps.example:80/health?x=/ HTTP/1.1\r\nHost: maps.example\r\nConnection: close\r\n\r\n");
  const text = Buffer.concat(await socket.toArray()).toString();
  assert.match(text, /^HTTP.1.1 200[^]*"status":"ok"/);
  const date = text.match(/\r\nDate: (.*)\r\n/)[1];
  assert.equal(new Date(date).toUTCString(), date);

  for (const [path, allowed] of [["/health", "OPTIONS, GET, HEAD, POST"], ["/fleet/v1", "OPTIONS, POST"], ["/prices/v1/car", "OPTIONS, PUT, DELETE"]]) {
    const reply = await fetch(server.origin + path, { method: "PATCH" });
    assert.deepEqual([reply.status, reply.headers.get("Allow")], [405, allowed]);
  }

  const json = JSON.stringify({ coordinates: [west, east] });
  const send = (coding, body) => fetch(`${server.origin}/route/v1/car`, { method: "POST", headers: { "Content-Encoding": coding }, body });
  const plain = await (await send("identity", json)).json();
  assert.equal(plain.code, "Ok");
  for (const body of [gzipSync(json), Buffer.concat([gzipSync(json.slice(0, 9)), gzipSync(json.slice(9))])]) assert.deepEqual((await (await send("GZip", body)).json()).routes, plain.routes);
  assert.equal((await send("gzip", gzipSync(json + " ".repeat(5000)))).status, 413);
  assert.match((await (await send("gzip", gzipSync(json).subarray(0, 30))).json()).message, /marked as gzip/);
  const unknown = await send("br", json);
  assert.deepEqual([unknown.status, unknown.headers.get("Accept-Encoding")], [415, "gzip"]);
});
