import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";
import { test } from "node:test";
import instructions from "osrm-text-instructions";
import languages from "osrm-text-instructions/languages.js";
import { launchChromium } from "./helpers/browser.js";
import { Dice } from "./helpers/dice.js";
import { demoTown, east, fromRoot, serve, west } from "./helpers/server.js";

async function serveDemo(t) {
  const server = await serve(demoTown, "--profile", "car,bike,foot");
  t.after(server.stop);
  return server;
}

test("each sentence of 200 routes is that of osrm-text-instructions, in every language", async (t) => {
  const server = await serveDemo(t);
  const { profiles } = await server.get("/info");
  const dice = new Dice(1);
  const types = new Set();
  for (let i = 0; i < 200; ++i) {
    const { name, bounds } = profiles[i % 4 === 0 ? (i / 4) % 3 : 0];
    const places = Array.from({ length: 2 + (i % 2) }, () => dice.within(bounds));
    const metric = ["fastest", "shortest", "cheapest"][i % 3];
    const language = languages.supportedCodes[i % languages.supportedCodes.length];
    const reply = await server.get(`/route/v1/${name}/${places.join(";")}?steps=true&metric=${metric}&language=${language}`);
    assert.equal(reply.code, "Ok");
    for (const [legIndex, { steps }] of reply.routes[0].legs.entries()) {
      for (const step of steps) {
        // That library words an arrival by ferry as taking the ferry.
        const mode = step.maneuver.type === "arrive" ? "driving" : step.mode;
        const expected = instructions("v5").compile(language, { ...step, mode }, { legIndex, legCount: places.length - 1 });
        // It also leaves a sentence in lower case that starts with an empty token.
        const tidy = (sentence) => sentence.trim().replace(/ +/g, " ").replace(/^./, (letter) => letter.toUpperCase());
        assert.equal(tidy(step.maneuver.instruction), tidy(expected));
        types.add(step.maneuver.type);
      }
    }
  }
  assert.ok(types.size >= 8, [...types].join());
});

test("Leaflet Routing Machine draws a route from another origin", async (t) => {
  const server = await serveDemo(t);
  const site = createServer((_, reply) => reply.end('<!doctype html><div id="map" style="height: 600px"></div>'));
  await once(site.listen(0, "127.0.0.1"), "listening");
  const browser = await launchChromium();
  t.after(() => browser.close().then(() => site.close()));
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${site.address().port}/`);
  for (const script of ["leaflet/dist/leaflet.js", "leaflet-routing-machine/dist/leaflet-routing-machine.js"]) {
    await page.addScriptTag({ path: fromRoot(`node_modules/${script}`) });
  }
  const distance = await page.evaluate(
    ({ origin, ends }) =>
      new Promise((resolve, reject) => {
        const { L } = globalThis;
        const waypoints = ends.map(([lon, lat]) => L.latLng(lat, lon));
        L.Routing.control({ waypoints, serviceUrl: `${origin}/route/v1`, createMarker: () => null })
          .on("routesfound", ({ routes }) => resolve(routes[0].summary.totalDistance))
          .on("routingerror", ({ error }) => reject(new Error(error.message)))
          .addTo(L.map("map").setView(waypoints[0], 13));
      }),
    { origin: server.origin, ends: [west, east] },
  );
  assert.equal(distance, (await server.ask("route", [west, east])).routes[0].distance);
  assert.ok((await page.locator(".leaflet-overlay-pane path").count()) > 0);
  assert.match(await page.locator(".leaflet-routing-alt").first().innerText(), /arrived/);
});

test("a table can be asked for as VROOM does: one long GET, read to the end of the stream", async (t) => {
  const server = await serveDemo(t);
  const ask = async (places) => {
    const socket = connect(new URL(server.origin).port, "127.0.0.1");
    const target = `/table/v1/car/${places.join(";")}?annotations=duration,distance&radiuses=${places.map(() => 35000).join(";")}`;
    socket.write(`GET ${target} HTTP/1.1\r\nHost: test\r\nAccept: */*\r\nConnection: close\r\n\r\n`);
    return JSON.parse(Buffer.concat(await socket.toArray()).toString().split("\r\n\r\n")[1]);
  };
  const places = Array.from({ length: 600 }, (_, i) => (i % 2 === 0 ? west : east));
  const { distance } = (await server.ask("route", [east, west])).routes[0];
  assert.deepEqual((await ask(places)).distances[599], places.map((place) => (place === west ? distance : 0)));
  assert.equal((await ask([west, [0, 0]])).message, "Could not find a matching segment for coordinate 1");
});
