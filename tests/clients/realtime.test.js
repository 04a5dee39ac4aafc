import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile, readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { until } from "./helpers/load.js";
import { demoTown, fromRoot, program, scratch, started } from "./helpers/server.js";

const headers = { Authorization: "Bearer secret" };
// Of 2026-03-04: the tram of 08:00 is five minutes late, and its line has an alert.
const message = await readFile(fromRoot("tests/fuzz/inputs/realtime/town"));
const empty = Buffer.from("\x0a\x05\x0a\x032.0", "latin1");

async function firstRide(server) {
  const { journeys, realtime_version } = await server.get("/journey/v1/foot?stops=north;market&depart_at=2026-03-04T08:00&max_walk=0");
  const { departure, planned_departure, alerts } = journeys[0].legs[0];
  return { delay: (new Date(departure) - new Date(planned_departure ?? departure)) / 1000, alerts: alerts?.length ?? 0, realtime_version };
}

test("delays are kept, shared and taken back as traffic is", async (t) => {
  const folder = await scratch(t);
  const [map, token] = [join(folder, "map"), join(folder, "token")];
  execFileSync(program, ["import", demoTown, "-o", map, "--profile", "foot", "--gtfs", fromRoot("data/demo-gtfs")], { stdio: "pipe" });
  await writeFile(token, "secret");
  const start = () => started(t, map, "--admin-token-file", token, "--threads", "2");
  const [first, second] = [await start(), await start()];
  const put = (path, body, own = headers) => first.get(path, { method: "PUT", headers: own, body });

  assert.equal((await put("/realtime/v1/demo-gtfs", message, {})).code, "Unauthorized");
  assert.match((await put("/realtime/v1/demo-gtfs", message)).message, /s old, and max_age is 600/);
  assert.match((await put("/realtime/v1/other?max_age=unlimited", message)).message, /no feed 'other'; it has demo-gtfs/);
  assert.deepEqual(await firstRide(first), { delay: 0, alerts: 0, realtime_version: undefined });

  for (let i = 0; i < 3; ++i) {
    const { trips, alerts, unknown } = await put("/realtime/v1/demo-gtfs?max_age=unlimited", message);
    assert.deepEqual([trips, alerts, unknown], [1, 1, 0]);
  }
  const updated = await firstRide(first);
  assert.deepEqual([updated.delay, updated.alerts], [300, 1]);
  assert.equal((await readdir(`${map}.state`)).filter((name) => name.endsWith(".update")).length, 1);
  await until(async () => (await firstRide(second)).realtime_version === updated.realtime_version);

  assert.equal((await put("/realtime/v1/demo-gtfs", empty)).code, "Ok");
  assert.deepEqual(await firstRide(first), updated);
  assert.deepEqual(await firstRide(await start()), updated);

  await second.get("/realtime/v1/demo-gtfs", { method: "DELETE", headers });
  await until(async () => (await firstRide(first)).delay === 0);
  assert.equal((await firstRide(await start())).delay, 0);
});
