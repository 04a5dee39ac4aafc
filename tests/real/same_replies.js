// Sends the same seeded requests to this build and to another, such as a release, and fails if any reply differs.
// Times and counts of work are left out. Halfway, both get traffic and standing prices.
// Usage: node tests/real/same_replies.js OTHER_CHEMIN MAP [COUNT] [SEED]
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Dice } from "../clients/helpers/dice.js";
import { program, serveWith } from "../clients/helpers/server.js";

const [other, map, count = 2000, seed = 1] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), "chemin-same-"));
writeFileSync(join(folder, "token"), "same");
// Each server opens the map by a name of its own, so that they share no state folder.
const servers = await Promise.all([program, other].map((chemin, i) => {
  symlinkSync(resolve(map), join(folder, `map${i}`));
  return serveWith(chemin, join(folder, `map${i}`), "--admin-token-file", join(folder, "token"));
}));
rmSync(folder, { recursive: true });

const dice = new Dice(Number(seed));
const { profiles } = await servers[1].get("/info");
const below = (limit) => Math.floor(dice.between(0, limit));
const pick = (...choices) => choices[below(choices.length)];
const round = (number) => Number(number.toFixed(6));
const near = ([lon, lat], degrees) => [round(lon + dice.between(-degrees, degrees)), round(lat + dice.between(-degrees, degrees))];
const ring = (centre) => [[-1, -1], [1, -1], [1, 1], [0, 2], [-1, 1]].map(([x, y]) => [round(centre[0] + x / 200), round(centre[1] + y / 200)]);

/** Each option is a function from the places to a value. */
const ofAll = {
  metric: () => pick("fastest", "shortest", "cheapest"),
  fuel_price: () => pick(0, 1.2, 2.1, 3, 4),
  consumption: () => pick(4, 12),
  toll_price: () => pick(0, 0.3),
  ferry_price: () => 2,
  hour_price: () => pick(0, 15, 60),
  exclude: () => pick("toll", "motorway", "toll,motorway", "ferry,unpaved", "tunnel", "none"),
  avoid: (places) => ring(near(places[0], 0.02)).flat().join(),
  height: () => pick(4.2, 4.5, 5, 0.1),
  width: () => 3,
  length: () => 20,
  weight: () => 44,
  radiuses: (places) => places.map(() => pick("", 40, 1000, "unlimited")),
  bearings: (places) => places.map(() => pick("", `${below(360)},${pick(45, 90, 180)}`)),
  approaches: (places) => places.map(() => pick("", "curb", "opposite", "unrestricted")),
  snapping: () => pick("any", "default"),
  skip_waypoints: () => true,
  generate_hints: () => false,
};
const ofSearches = { algorithm: () => pick("dijkstra", "bidirectional", "astar", "alt", "ch-potentials", "ch", "auto", "bellman-ford") };
const ofRoutes = {
  ...ofSearches,
  steps: () => true,
  annotations: () => pick("true", "price,nodes", "speed,weight,datasources", "false"),
  geometries: () => pick("geojson", "polyline6"),
  overview: () => pick("full", "false"),
};
/** A request has at most one of these, since it is open which of two faults is named. */
const faults = [{ fuel_price: -1 }, { exclude: "hills" }, { destinations: 99 }, { colour: "red" }, { radiuses: "5;x" }, { bearings: "400,10" }, { overview: "all" }];
const legEnds = (places) => [0, places.length - 1];
const services = {
  route: [() => pick(2, 2, 2, 3, 5), { ...ofRoutes, alternatives: () => pick(true, 3), continue_straight: () => pick(true, false, "default"), waypoints: legEnds }],
  nearest: [() => 1, { number: () => pick(3, 20, 5000) }],
  table: [() => 2 + below(12), { ...ofSearches, sources: () => [0, 1], destinations: () => pick([1], "all"), annotations: () => pick("distance", "duration,distance,price"), fallback_speed: () => 9, fallback_coordinate: () => "snapped", scale_factor: () => 1.5 }],
  trip: [() => pick(3, 6, 16), { ...ofRoutes, roundtrip: () => false, source: () => "first", destination: () => "last" }],
  match: [() => 2, { ...ofRoutes, timestamps: (places) => places.map((_, i) => 10 * i + (i > 9 ? 900 : 0)), gaps: () => "ignore", tidy: () => true, waypoints: legEnds }],
  isochrone: [() => 1, { reverse: () => true }],
  compare: [() => 2, {}],
};

async function along(profile, places, query) {
  const { routes } = await servers[1].get(`/route/v1/${profile}/${places.join(";")}?${query}`);
  return routes?.[0];
}

async function randomRequest() {
  const service = pick("route", "route", "route", "route", "table", "table", ...Object.keys(services));
  const [placeCount, own] = services[service];
  const { name, bounds } = pick(...profiles);
  const centre = near([(bounds[0] + bounds[2]) / 2, (bounds[1] + bounds[3]) / 2], (bounds[3] - bounds[1]) / 4);
  let places = Array.from({ length: placeCount() }, () => near(centre, pick(0.01, 0.05)));
  if (service === "match") {
    const route = await along(name, places, "geometries=geojson&overview=full");
    places = (route?.geometry.coordinates ?? places).slice(0, 60).map((place) => near(place, 0.00005));
  }
  const share = pick(0, 1, 1, 2);
  const options = service === "isochrone" ? { limits: pick("0.2,1", "120,300") } : {};
  for (const [group, chance] of [[ofAll, 0.05], [own, 0.25], [{ metric: ofAll.metric }, 0.4]]) {
    for (const [option, value] of Object.entries(group)) {
      if (dice.between(0, 1) < share * chance) options[option] = value(places);
    }
  }
  if (share === 0 && below(8) === 0) Object.assign(options, pick(...faults));
  if (service === "isochrone" && options.metric === "cheapest") options.limits = "0.2,1";
  if (below(3) === 0) return [service, `/${service}/v1/${name}`, { method: "POST", body: JSON.stringify({ coordinates: places, ...options }) }];
  const query = Object.entries(options).map(([option, value]) => `${option}=${[value].flat().join(";")}`);
  return [service, `/${service}/v1/${name}/${places.join(";")}?${query.join("&")}`];
}

/** Whether `cch` serves an exclusion depends on what the cache holds, so it counts as work. */
function withoutWork(reply) {
  for (const name of ["search", "seconds"]) delete reply[name];
  delete reply.traffic_version; // Earlier releases lack it.
  reply.algorithms &&= reply.algorithms.filter(({ name }) => name !== "cch").map((run) => ({ ...run, settled: 0, microseconds: 0 }));
  return reply;
}

const outcomes = {};
let differences = 0;
async function compare(service, path, init) {
  const [ours, theirs] = (await Promise.all(servers.map((server) => server.get(path, init)))).map(withoutWork);
  (outcomes[service] ??= {})[theirs.code] = (outcomes[service][theirs.code] ?? 0) + 1;
  if (JSON.stringify(ours) === JSON.stringify(theirs)) return;
  ++differences;
  const [a, b] = [ours, theirs].map((reply) => JSON.stringify(reply));
  const at = Math.max(0, [...a].findIndex((letter, i) => letter !== b[i]) - 60);
  console.log(`${path.slice(0, 400)} ${init?.body.slice(-300) ?? ""}\n  this:  ${a.slice(at, at + 200)}\n  other: ${b.slice(at, at + 200)}`);
}

async function update({ name, bounds }) {
  const put = (service, body) => compare(service, `/${service}/v1/${name}`, { method: "PUT", headers: { Authorization: "Bearer same" }, body });
  const rows = [];
  for (let i = 0; i < 10; ++i) {
    const nodes = (await along(name, [dice.within(bounds), dice.within(bounds)], "annotations=nodes"))?.legs[0].annotation.nodes ?? [];
    rows.push(...nodes.slice(1).map((node, j) => `${nodes[j]},${node},${below(90)}`));
  }
  await put("traffic", rows.join("\n"));
  await put("prices", JSON.stringify({ fuel_price: 2.4, hour_price: 3 }));
}

for (let i = 0; i < Number(count); ++i) {
  for (const profile of i === Math.floor(count / 2) ? profiles : []) await update(profile);
  if (i % 500 === 0) await compare("info", "/info");
  await compare(...(await randomRequest()));
}
await Promise.all(servers.map((server) => server.stop()));
console.log(outcomes);
assert.equal(differences, 0, "replies differ");
for (const service of Object.keys(services)) assert.ok(outcomes[service].Ok > 0, `no ${service} succeeded`);
