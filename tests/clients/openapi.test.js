import assert from "node:assert/strict";
import { test } from "node:test";
import Ajv from "ajv/dist/2020.js";
import { demoTown, east, fromRoot, serve, west } from "./helpers/server.js";

const detailed = { steps: true, language: "de", annotations: true, geometries: "geojson", overview: "full" };
const guided = { voice_instructions: true, banner_instructions: true, annotations: "maxspeed,congestion,ways" };
const spread = { transit: true, depart_at: "2026-03-04T08:00", window: 600, percentiles: "25,90", annotations: "price,parts" };
const examples = {
  route: [{}, { ...detailed, alternatives: 2 }, { ...detailed, metric: "shortest" }, { annotations: "price" }, guided, { oops: 1 }],
  nearest: [{ number: 3 }, { skip_waypoints: true }],
  table: [{}, { annotations: "duration,distance,price", fallback_speed: 5, exclude: "toll" }, spread],
  trip: [detailed, guided],
  match: [detailed, guided],
  compare: [{ search_space: true }],
  journey: [{ depart_at: "2026-03-04T08:00" }, { arrive_by: "2026-03-04T08:00", geometries: "geojson", max_access: 60 }],
  accessibility: [{ limits: "60,600", opportunities: "5,7" }],
  isochrone: [{ limits: "60,600" }],
};

test("replies fit /openapi.json, and every option that it lists is known", async (t) => {
  const server = await serve(demoTown, "--gtfs", fromRoot("data/demo-gtfs"));
  t.after(server.stop);
  const api = await server.get("/openapi.json");
  const ajv = new Ajv({ strict: false }).addSchema(api, "api");
  const check = (operation, reply) => {
    const response = reply.code === "Ok" ? operation.responses[200] : api.components.responses.Refusal;
    assert.ok(ajv.validate(`api${response.content["application/json"].schema.$ref}`, reply), ajv.errorsText());
  };

  for (const path of ["/health", "/info"]) check(api.paths[path].get, await server.get(path));
  for (const query of ["q=wendford", "q=12+gorse+street&bbox=-21,44,-19,46&language=de", "kind=hospital&near=-20,45&limit=1", ""])
    check(api.paths["/search/v1"].get, await server.get(`/search/v1?${query}`));
  check(api.paths["/reverse/v1/{place}"].get, await server.get(`/reverse/v1/${west}?limit=3`));
  for (const [service, cases] of Object.entries(examples)) {
    const ends = (await server.ask("route", [west, east])).waypoints.map((waypoint) => waypoint.location);
    const places = ["nearest", "isochrone"].includes(service) ? [west] : ends;
    const { get } = api.paths[`/${service}/v1/{profile}/{coordinates}`];
    const ask = (options) => server.get(`/${service}/v1/car/${places.join(";")}?${new URLSearchParams(options)}`);
    for (const options of cases) {
      const reply = await ask(options);
      assert.equal(reply.code, "oops" in options ? "InvalidQuery" : "Ok", reply.message);
      check(get, reply);
      const posted = await server.ask(service, places, options);
      assert.equal(posted.code, reply.code, posted.message);
      check(api.paths[`/${service}/v1/{profile}`].post, posted);
    }
    for (const { $ref } of get.parameters.slice(2)) {
      const reply = await ask({ ...cases[0], [api.components.parameters[$ref.split("/").pop()].name]: "1" });
      assert.doesNotMatch(reply.message ?? "", /has no option/);
    }
  }
});
