import { VectorTile } from "@mapbox/vector-tile";
import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import Pbf from "pbf";
import { demoTown, east, scratch, serve, west } from "./helpers/server.js";

/** The features, as GeoJSON, of one layer of the tile that holds a place. */
async function features(server, z, [lon, lat], name = "roads") {
  const x = Math.floor((lon / 360 + 0.5) * 2 ** z);
  const y = Math.floor(((1 - Math.asinh(Math.tan((lat * Math.PI) / 180)) / Math.PI) / 2) * 2 ** z);
  const reply = await fetch(`${server.origin}/tiles/${z}/${x}/${y}.mvt`);
  assert.equal(reply.status, 200);
  const layer = new VectorTile(new Pbf(await reply.arrayBuffer())).layers[name];
  return Array.from({ length: layer?.length ?? 0 }, (_, i) => layer.feature(i).toGeoJSON(x, y, z));
}

test("an independent reader finds roads in the tiles, by zoom and with traffic", async (t) => {
  const token = join(await scratch(t), "token");
  await writeFile(token, "secret\n");
  const server = await serve(demoTown, "--admin-token-file", token, "--state", `${token}.state`);
  t.after(server.stop);
  const looks = async (z) => (await features(server, z, west)).map(({ properties }) => Object.values(properties).join());
  assert.ok((await looks(6)).includes("motorway,yes,M 1"));
  assert.ok((await looks(6)).every((look) => /^(motorway|trunk)/.test(look)));
  for (const look of ["motorway,yes,M 1", "ferry", "street"]) assert.ok((await looks(11)).includes(look), look);

  const { routes } = await server.ask("route", [west, east], { steps: true, annotations: "nodes" });
  const { name, maneuver } = routes[0].legs[0].steps.slice(1).find((step) => step.name);
  const named = (await features(server, 15, maneuver.location)).filter(({ properties }) => properties.name === name);
  const isThere = ([lon, lat]) => Math.hypot(lon - maneuver.location[0], lat - maneuver.location[1]) < 1e-5;
  assert.ok(named.some(({ geometry }) => geometry.coordinates.some(isThere)));

  const [a, b, c] = routes[0].legs[0].annotation.nodes;
  const headers = { Authorization: "Bearer secret" };
  await server.get("/traffic/v1/car", { method: "PUT", headers, body: `${a},${b},0\n${b},${c},2` });
  const states = (await features(server, 11, west, "traffic")).map(({ properties }) => properties.state);
  assert.deepEqual(states, ["slowed", "closed"]);
  assert.deepEqual(await features(server, 10, [0, 0]), []);
  assert.equal((await server.get("/tiles/1/2/0.mvt")).code, "InvalidUrl");
});

test("an independent reader finds the background", async (t) => {
  const server = await serve(demoTown);
  t.after(server.stop);
  const looks = async (name) =>
    (await features(server, 10, west, name)).map(({ geometry, properties }) => `${geometry.type} ${properties.kind}`).sort();
  assert.deepEqual(await looks("water"), ["LineString river", "Polygon lake"]);
  assert.deepEqual(await looks("parks"), ["Polygon wood"]);
  assert.deepEqual(await looks("railways"), ["LineString rail"]);
  const [town] = await features(server, 10, west, "places");
  assert.equal(town.properties.name, "Wendford");
  assert.ok(Number.isInteger(town.properties.rank));
});
