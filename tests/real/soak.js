// All services at once, with clients that hang up, traffic updates and reloads. Fails on any error, if the server's own memory keeps growing, or if
// it ends above MEGABYTES.
// Usage: node tests/real/soak.js MAP [SECONDS [MEGABYTES [flags of chemin serve]]]
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Dice } from "../clients/helpers/dice.js";
import { underLoad } from "../clients/helpers/load.js";
import { serve } from "../clients/helpers/server.js";

const folder = mkdtempSync(join(tmpdir(), "chemin-soak-"));
writeFileSync(join(folder, "token"), "soak");
const server = await serve(process.argv[2], "--admin-token-file", join(folder, "token"), "--state", join(folder, "state"), ...process.argv.slice(5));
rmSync(folder, { recursive: true });
const dice = new Dice(1);
const info = await server.get("/info");
const { bounds } = info.profiles[0];
const places = (count) => Array.from({ length: count }, () => dice.within(bounds));
const megabytes = () => Math.round(readFileSync(`/proc/${server.child.pid}/status`, "utf8").match(/RssAnon:\s*(\d+)/)[1] / 1024);

async function update(method) {
  const nodes = (await server.ask("route", places(2), { annotations: "nodes" })).routes?.[0].legs[0].annotation.nodes ?? [];
  const body = nodes.slice(1).map((node, i) => `${nodes[i]},${node},${method === "PATCH" && i % 2 ? "" : Math.floor(dice.between(0, 90))}`).join("\n");
  return server.get("/traffic/v1/car", { method, headers: { Authorization: "Bearer soak" }, body });
}

async function match() {
  const { routes } = await server.ask("route", places(2), { geometries: "geojson" });
  return server.ask("match", routes?.[0].geometry.coordinates ?? places(2));
}

async function fleet() {
  const [start, ...stops] = places(20);
  const body = JSON.stringify({ vehicles: [1, 2].map((id) => ({ id, start })), jobs: stops.map((location, id) => ({ id, location })) });
  const { code } = await server.get("/fleet/v1?iterations=300", { method: "POST", body });
  return { code: { 0: "Ok", 3: "NoRoute" }[code] ?? code };
}

async function tile() {
  const [[lon, lat]] = places(1);
  const zoom = Math.floor(dice.between(8, 17));
  const [x, y] = [lon / 360 + 0.5, 0.5 - Math.asinh(Math.tan((lat * Math.PI) / 180)) / 2 / Math.PI].map((share) => Math.floor(share * 2 ** zoom));
  const reply = await fetch(`${server.origin}/tiles/${zoom}/${x}/${y}.mvt`);
  await reply.arrayBuffer();
  return { code: reply.ok ? "Ok" : reply.status };
}

function hangUp() {
  const init = { method: "POST", body: JSON.stringify({ coordinates: places(2000) }), signal: AbortSignal.timeout(Math.floor(dice.between(5, 100))) };
  return server.get("/table/v1/car", init).catch((error) => ({ code: /Timeout|Abort/.test(error.name) ? "Ok" : error.message }));
}

/** The first Wednesday of the timetable, if there is one. */
const day = info.timetable && new Date(info.timetable.feeds[0].first_day);
day?.setUTCDate(day.getUTCDate() + ((10 - day.getUTCDay()) % 7));
const morning = () => `${(day ?? new Date()).toISOString().slice(0, 10)}T08:${10 + Math.floor(dice.between(0, 50))}`;

/** With a budget for the cache of weights among the flags, tables with their own hierarchies keep it overflowing. */
const crowdsCache = process.argv.includes("--weights-megabytes");
const ownTable = () => server.ask("table", places(4), { metric: "cheapest", hour_price: Math.ceil(dice.between(0, 20)), algorithm: "cch", annotations: "distance,price" });

const mix = [
  [crowdsCache ? 150 : 0, ownTable],
  [600, () => server.ask("route", places(2), { steps: true })],
  [100, () => server.ask("route", places(2), { alternatives: true, exclude: "toll" })],
  [100, () => server.ask("route", places(3), { metric: "cheapest", hour_price: dice.between(0, 50) })],
  [100, () => server.ask("nearest", places(1), { number: 5 })],
  [40, () => server.ask("table", places(60), { annotations: "duration,price" })],
  [30, () => server.ask("trip", places(16))],
  [15, match],
  [10, () => server.ask("isochrone", places(1), { limits: 300 })],
  [3, () => server.ask("compare", places(2))],
  [30, () => server.ask("route", places(2), { depart_at: morning() })],
  [day ? 30 : 0, () => server.ask("journey", places(2), { depart_at: morning() })],
  [day ? 3 : 0, () => server.ask("table", places(10), { transit: true, depart_at: morning(), window: 600 })],
  [20, () => server.get(`/search/v1?q=${"str rua hig ave".split(" ")[Math.floor(dice.between(0, 4))]}`)],
  [20, tile],
  [3, fleet],
  [2, hangUp],
  [1, () => update("PUT")],
  [2, () => update("PATCH")],
  [30, () => server.ask("route", places(2), { factors: `primary:${Math.ceil(dice.between(1, 8))}` })],
].flatMap(([share, ask]) => Array(share).fill(ask));

const load = underLoad(8, async () => (await mix[Math.floor(dice.between(0, mix.length))]()).code);
const samples = [];
for (let i = 0; i < 30; ++i) {
  await sleep((1000 * Number(process.argv[3] ?? 300)) / 30);
  samples.push(megabytes());
  if (i % 5 === 0) server.child.kill("SIGHUP");
}
const outcomes = await load.stop();
const metrics = await (await fetch(`${server.origin}/metrics`)).text();
console.log(metrics.match(/^chemin_weight_cache_\w+_total.*/gm).join("\n"));
await sleep(6000);
const idle = megabytes();
await server.stop();
assert.deepEqual(await server.exit, [0, null], server.log());
console.log(outcomes, `\nMB: ${samples.join(" ")}; idle: ${idle}`);
assert.ok(!crowdsCache || !/evictions_total 0$/m.test(metrics), "nothing was evicted");
assert.deepEqual(Object.keys(outcomes).filter((code) => !["Ok", "NoRoute", "NoTrips", "NoMatch"].includes(code)), []);
// A sample swings with whether it falls in an update, so thirds of the run are compared by their medians.
const median = (some) => some.sort((a, b) => a - b)[some.length >> 1];
assert.ok(median(samples.slice(20)) <= 1.15 * median(samples.slice(10, 20)), "memory grows");
assert.ok(Math.max(samples.at(-1), idle) <= Number(process.argv[4] ?? Infinity), "too much memory at the end");
