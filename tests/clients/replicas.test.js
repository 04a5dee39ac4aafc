import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdir, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { until } from "./helpers/load.js";
import { demoTown, east, program, scratch, started, west } from "./helpers/server.js";

const headers = { Authorization: "Bearer secret" };
const send = (server, method, path, body) => server.get(path, { method, headers, body });
const rowsOf = async (server, path = "/traffic/v1") => (await fetch(server.origin + path, { headers })).text();
const route = (server, profile = "car") => server.get(`/route/v1/${profile}/${west};${east}?annotations=nodes`);

async function answer(server) {
  const { routes, traffic_version } = await route(server);
  return JSON.stringify([routes[0].duration, routes[0].price.total, traffic_version]);
}

async function cluster(t) {
  const folder = await scratch(t);
  const [map, token] = [join(folder, "map"), join(folder, "token")];
  execFileSync(program, ["import", demoTown, "-o", map, "--profile", "car,truck,foot"], { stdio: "pipe" });
  await writeFile(token, "secret");
  const start = (...flags) => started(t, map, "--admin-token-file", token, "--threads", "2", ...flags);
  const first = await start();
  const { nodes } = (await route(first)).routes[0].legs[0].annotation;
  const jam = (speed) => nodes.slice(1).map((node, i) => `${nodes[i]},${node},${speed}\n`).join("");
  return { first, start, jam, nodes, state: `${map}.state` };
}

async function kill(server) {
  server.child.kill("SIGKILL");
  await server.exit;
}

test("three replicas give one answer after an update, a kill and a restart", async (t) => {
  const { first, start, jam, nodes } = await cluster(t);
  const [second, third] = [await start(), await start()];
  const before = await answer(first);
  assert.equal((await send(first, "PUT", "/traffic/v1", jam(20))).code, "Ok");
  await kill(second);
  // The third may not have seen the first update yet, and must build on it all the same.
  await send(third, "PATCH", "/traffic/v1/car", `${nodes[1]},${nodes[2]},0,2090-01-01,2090-01-02T08:00\n`);
  await send(third, "PUT", "/prices/v1/car", '{"fuel_price": 3}');
  const expected = await answer(third);
  assert.notEqual(expected, before);
  await kill(third);

  const restarted = [await start(), await start()];
  for (const replica of restarted) assert.equal(await answer(replica), expected);
  await until(async () => (await answer(first)) === expected);
  assert.equal(await rowsOf(first), await rowsOf(restarted[0]));
  assert.match(await rowsOf(first, "/traffic/v1/car"), /,0,2090-01-01T00:00:00,2090-01-02T08:00:00\n/);
  assert.equal((await fetch(`${first.origin}/traffic/v1`)).status, 401);
});

test("an update without a profile serves each motor profile within its top speed", async (t) => {
  const { first, jam } = await cluster(t);
  await send(first, "PUT", "/traffic/v1", jam(900));
  const speedOf = async (profile) => Number((await rowsOf(first, `/traffic/v1/${profile}`)).split("\n")[1].split(",")[2]);
  assert.ok((await speedOf("truck")) < (await speedOf("car")) && (await speedOf("car")) < 200);
  assert.ok((await route(first, "truck")).traffic_version);
  assert.equal((await route(first, "foot")).traffic_version, undefined);
});

test("many updates leave few files, and a refused one none", async (t) => {
  const { first, start, jam, state } = await cluster(t);
  await send(first, "PUT", "/prices/v1/car?toll_price=0.5");
  for (let i = 0; i < 140; ++i) await send(first, "PATCH", "/traffic/v1/car", jam(10 + i).split("\n")[i % 7]);
  const files = await readdir(state);
  assert.ok(files.length < 30);
  assert.equal((await send(first, "PUT", "/traffic/v1/bike", jam(5))).code, "InvalidValue");
  assert.deepEqual(await readdir(state), files);
  assert.equal(await answer(await start()), await answer(first));
});

test("a replica with fewer profiles loses no update of the others", async (t) => {
  const { first, start, jam, nodes, state } = await cluster(t);
  const small = `${state}.car`;
  execFileSync(program, ["import", demoTown, "-o", small], { stdio: "pipe" });
  const carOnly = await started(t, small, "--admin-token-file", join(state, "..", "token"), "--state", state);
  const flood = async () => {
    for (let i = 0; i < 140; ++i) await send(carOnly, "PATCH", "/traffic/v1", jam(10 + (i % 50)).split("\n")[i % 7]);
    await until(async () => (await rowsOf(first, "/traffic/v1/car")) === (await rowsOf(carOnly, "/traffic/v1/car")));
    return rowsOf(await start(), "/traffic/v1/truck");
  };
  await send(carOnly, "PATCH", "/traffic/v1", `${nodes[1]},${nodes[0]},7\n`);
  assert.match(await flood(), /,7(,|\n)/);
  assert.ok((await readdir(state)).length < 30);
  await send(first, "PATCH", "/traffic/v1/truck", `${nodes[2]},${nodes[1]},3\n`);
  assert.match(await flood(), /,3(,|\n)/);
});

test("without its state folder, a replica takes no update and is not healthy", async (t) => {
  const { first, jam, state } = await cluster(t);
  await send(first, "PUT", "/traffic/v1", jam(20));
  const expected = await answer(first);
  await rename(state, `${state}.away`);
  await writeFile(state, "");
  await until(async () => (await fetch(`${first.origin}/health`)).status === 503);
  assert.match((await send(first, "PUT", "/traffic/v1", jam(5))).message, /--state/);
  assert.equal(await answer(first), expected);
  await rm(state);
  await rename(`${state}.away`, state);
  await until(async () => (await fetch(`${first.origin}/health`)).status === 200);
});
