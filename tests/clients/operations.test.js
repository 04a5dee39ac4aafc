import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFile, readdir, readlink, rename, writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { underLoad, until } from "./helpers/load.js";
import { demoTown, east, fromRoot, metric, open, places, program, scratch, started, west } from "./helpers/server.js";

const route = `/route/v1/car/${west};${east}`;
const importTo = (map, currency) => execFileSync(program, ["import", demoTown, "-o", map, "--set", `currency=${currency}`], { stdio: "pipe" });
const currencyAt = async (origin, init) => (await (await fetch(origin + route, init)).json()).routes[0].price.currency;

async function importedMap(t) {
  const folder = await scratch(t);
  const map = join(folder, "map");
  importTo(map, "EUR");
  return { folder, map };
}

async function mapOfFormat1(t) {
  const folder = await scratch(t);
  const map = join(folder, "map");
  await writeFile(map, gunzipSync(await readFile(fromRoot("tests/formats/1/town.gz"))));
  return { folder, map };
}

async function damage(map) {
  const bytes = await readFile(map);
  bytes[100] ^= 1;
  await writeFile(`${map}.new`, bytes);
  await rename(`${map}.new`, map);
}

test("SIGHUP swaps in a good map and refuses a bad one, which also stops a new server", async (t) => {
  const { map } = await importedMap(t);
  const server = await started(t, map, "--cache-megabytes", "1");
  const load = underLoad(4, () => currencyAt(server.origin));
  await until(() => load.outcomes.EUR > 10);
  importTo(map, "USD");
  server.child.kill("SIGHUP");
  await until(() => load.outcomes.USD);
  await damage(map);
  server.child.kill("SIGHUP");
  await until(() => /old map goes on.*checksum/.test(server.log()));
  assert.equal(await currencyAt(server.origin), "USD");
  assert.deepEqual(Object.keys(await load.stop()), ["EUR", "USD"]);
  assert.ok((await metric(server, "cache_hits_total")) > 0);

  // On a busy machine, it may begin to serve before it has found the damage.
  const doomed = spawnSync(program, ["serve", map, "--port", "0"], { encoding: "utf8" });
  assert.equal(doomed.status, 1);
  assert.match(doomed.stderr, /damaged: the checksum/);
});

test("SIGHUP reads the traffic file again, and keeps the old speeds if it is bad", async (t) => {
  const { map } = await importedMap(t);
  const traffic = `${map}.csv`;
  await writeFile(traffic, "1,2,15\n");
  const server = await started(t, map, "--traffic", traffic);
  const segments = async () => (await server.get("/info")).profiles[0].traffic_segments;
  assert.equal(await segments(), 1);
  await writeFile(traffic, "1,2,15\n2,1,0\n");
  server.child.kill("SIGHUP");
  await until(async () => (await segments()) === 2);
  await writeFile(traffic, "1,2,15\n2,1,fast\n");
  server.child.kill("SIGHUP");
  await until(async () => (await metric(server, "failed_reloads_total")) === 1);
  assert.match(server.log(), /old traffic goes on.*line 2/);
  assert.equal(await segments(), 2);
});

test("SIGTERM finishes what is in flight", async (t) => {
  const server = await started(t, demoTown);
  const body = JSON.stringify({ coordinates: places(300) });
  const socket = await open(server);
  socket.write(`POST /table/v1/car HTTP/1.1\r\nHost: test\r\nContent-Length: ${body.length}\r\n\r\n${body[0]}`);
  await until(async () => (await metric(server, "buffered_bytes")) > 0);
  server.child.kill("SIGTERM");
  await until(() => open(server).then((other) => !other.destroy(), () => true));
  socket.write(body.slice(1));
  assert.match(Buffer.concat(await socket.toArray()).toString(), /^HTTP.1.1 200[^]*"destinations"/);
  assert.deepEqual(await server.exit, [0, null]);
});

test("each limit refuses by name", async (t) => {
  const limits = { "table-cells": 8, "json-depth": 3, "route-coordinates": 3, "polygon-corners": 3, "body-bytes": 999, "idle-seconds": 1 };
  const server = await started(t, demoTown, ...Object.entries(limits).map(([name, most]) => `--max-${name}=${most}`));
  for (const [service, coordinates, options, message] of [
    ["table", places(3), {}, /8 cells/],
    ["route", places(4), {}, /at most 3/],
    ["route", places(2), { radiuses: [[[1]]] }, /limit of 3/],
    ["route", places(2), { avoid: places(4).join() }, /limit is 3/],
    ["route", places(99), {}, /999 bytes/],
  ]) {
    assert.match((await server.ask(service, coordinates, options)).message, message);
  }
  for (const [service, coordinates, options] of [
    ["table", places(4), { sources: [0, 1] }],
    ["route", places(3), {}],
    ["route", places(2), { bearings: [[0, 180], null] }],
  ]) {
    const reply = await server.ask(service, coordinates, options);
    assert.equal(reply.code, "Ok", `at the limit: ${reply.message}`);
  }
  for (const value of ["nan", "inf", "1e999"]) assert.equal((await server.get(`${route}?fuel_price=${value}`)).code, "InvalidValue");
  const silent = await open(server);
  silent.write("GET /hea");
  assert.deepEqual(await silent.toArray(), []);

  const full = await started(t, demoTown, "--max-connections=1");
  const first = await open(full);
  first.write("GET /health HTTP/1.1\r\nHost: a\r\n\r\n");
  await once(first, "data");
  assert.equal((await fetch(full.origin + route)).status, 503);
  first.destroy();
});

test("heavy requests queue, time out or get 503, while small ones are answered", async (t) => {
  const server = await started(t, demoTown, "--threads=1", "--max-queued-requests=1", "--max-query-seconds=1", "--max-table-searches=99999", "--max-table-cells=2000000000");
  const heavy = server.ask("table", places(40_000), { algorithm: "dijkstra" });
  await until(async () => (await metric(server, "queued_requests")) === 1);
  assert.equal(await currencyAt(server.origin), "EUR");
  assert.equal((await server.ask("table", places(400))).code, "Overloaded");
  assert.match((await heavy).message, /longer than the limit of 1 s/);
});

test("metrics pass promtool, large replies are compressed on request, and the log keeps text as text", async (t) => {
  const server = await started(t, demoTown, "--access-log");
  const download = async (path, accepted) => {
    const reply = await fetch(server.origin + path, { headers: { "Accept-Encoding": accepted } });
    return { encoding: reply.headers.get("Content-Encoding"), text: await reply.text() };
  };
  const plain = await download("/openapi.json", "gzip;q=0");
  assert.equal(plain.encoding, null);
  assert.deepEqual(await download("/openapi.json", "br, gzip"), { encoding: "gzip", text: plain.text });
  assert.equal((await download("/health", "gzip")).encoding, null);
  await server.get(`${route}?x=%0Aforged`);
  await until(() => /GET ".route.*%0Aforged" 400/.test(server.log()));
  const text = await (await fetch(`${server.origin}/metrics`)).text();
  assert.match(text, /requests_total{service="route",status="400"} 1\n/);
  execFileSync("promtool", ["check", "metrics"], { input: text });
});

test("an import or an upgrade that is killed, or runs out of room, leaves the old map and no litter", async (t) => {
  const { folder, map } = await mapOfFormat1(t);
  const old = await readFile(map);
  for (const words of [["import", demoTown, "-o", map, "--profile", "car,foot"], ["upgrade", map]]) {
    // A limit on a file's size fails the write, as a full disk does.
    const limited = spawnSync("sh", ["-c", 'ulimit -f 50; exec "$@"', "sh", program, ...words], { encoding: "utf8" });
    assert.equal(limited.status, 1);
    assert.match(limited.stderr, /cannot write.*too large/);
    assert.deepEqual(await readFile(map), old);
    assert.deepEqual(await readdir(folder), ["map"]);
  }
});

test("a command that is killed leaves no draft", async (t) => {
  const { folder, map } = await importedMap(t);
  const child = spawn(program, ["nearest", map, "-", "-o", join(folder, "near.csv")]);
  const opened = async () => (await Promise.all((await readdir(`/proc/${child.pid}/fd`)).map((fd) => readlink(`/proc/${child.pid}/fd/${fd}`).catch(() => "")))).filter((path) => path.startsWith(folder));
  await until(async () => (await opened()).some((path) => path !== map));
  child.kill("SIGKILL");
  await once(child, "close");
  assert.deepEqual(await readdir(folder), ["map"]);
});

test("a map that is copied over gives 503 and a line in the log, and the new one is served once it is whole", async (t) => {
  const { folder, map } = await importedMap(t);
  importTo(join(folder, "new"), "USD");
  const whole = await readFile(join(folder, "new"));
  const server = await started(t, map);
  await writeFile(map, whole.subarray(0, 5000));
  for (const path of [route, "/health"]) assert.equal((await fetch(server.origin + path)).status, 503);
  await until(() => /overwritten while it was in use/.test(server.log()));
  await writeFile(map, whole);
  await until(async () => (await fetch(`${server.origin}/health`)).ok);
  assert.equal(await currencyAt(server.origin), "USD");
});

test("a search that is under way while its map is cut short ends the program with the cause", async (t) => {
  const { map } = await importedMap(t);
  const server = await started(t, map, "--max-table-searches=99999", "--max-table-cells=2000000000");
  const reply = server.ask("table", places(40_000), { algorithm: "dijkstra" }).catch(() => null);
  await until(async () => (await metric(server, "queued_requests")) === 1);
  await writeFile(map, "");
  if ((await reply) === null) assert.deepEqual(await server.exit, [1, null]);
  else assert.equal((await reply).code, "Overloaded");
  await until(() => /overwritten while it was in use/.test(server.log()));
});

test("a map of format 1 is served with advice, and upgraded while it serves", async (t) => {
  const { map } = await mapOfFormat1(t);
  const server = await started(t, map);
  const ask = async () => (await server.get(`${route}?steps=true`)).routes;
  const before = await ask();
  assert.match(server.log(), /format 1; 'chemin upgrade /);
  execFileSync(program, ["upgrade", map], { stdio: "pipe" });
  server.child.kill("SIGHUP");
  await until(async () => (await metric(server, "reloads_total")) === 1);
  assert.deepEqual(await ask(), before);
  assert.equal(server.log().match(/chemin upgrade/g).length, 1);
});

test("behind nginx, one of three replicas dies and a new map rolls out, and no request fails", async (t) => {
  const { folder, map } = await importedMap(t);
  const replicas = await Promise.all([1, 2, 3].map(() => started(t, map)));
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const address = `127.0.0.1:${probe.address().port}`;
  await once(probe.close(), "close");
  const site = (await readFile(fromRoot("packaging/nginx.conf"), "utf8"))
    .replace(/127.0.0.1:500(\d)/g, (_, number) => new URL(replicas[number - 1].origin).host)
    .replace("listen 8080", `listen ${address}`);
  const paths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`).join("");
  await writeFile(join(folder, "nginx.conf"), `daemon off; pid pid; events {} http { access_log off; ${paths}\n${site} }`);
  const nginx = spawn("/usr/sbin/nginx", ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], { stdio: "ignore" });
  t.after(() => nginx.kill());
  await until(() => currencyAt(`http://${address}`).catch(() => false));

  let count = 0;
  const load = underLoad(8, () => currencyAt(`http://${address}`, ++count % 2 === 0 ? { method: "POST", body: "{}" } : {}));
  await until(() => count > 200);
  replicas[0].child.kill("SIGKILL");
  await until(() => count > 500);
  importTo(map, "USD");
  for (const replica of replicas.slice(1)) {
    replica.child.kill("SIGHUP");
    await until(async () => (await metric(replica, "reloads_total")) === 1);
  }
  await until(() => load.outcomes.USD > 100);
  assert.deepEqual(Object.keys(await load.stop()), ["EUR", "USD"]);
});
