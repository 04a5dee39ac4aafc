import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { east, fromRoot, serve, west } from "../helpers/server.js";
import { HOSTILE, TRIP, eventually, rig } from "./rig.js";

const site = rig();
const FASTEST = "#1f5fd6";
const INK = "#1d2733";
const middle = [-20.012, 44.996];
const onViaduct = [-20.012718, 45.0101657];
const isNear = (place, other) => Math.hypot(place[0] - other[0], place[1] - other[1]) < 0.0006;

test("two clicks give three routes, the streets' names and a line for curl", async (t) => {
  const user = await site.open(t, "#12.5/45/-20");
  await user.clickAt(west);
  await eventually(async () => assert.match(await user.value("#place-0"), /<img.*(Street|Avenue)/));
  await user.clickAt(east);
  assert.match(await user.text("#fastest"), /Fastest[^]*toll/);
  assert.match(await user.text("#shortest"), /ferry/);
  assert.doesNotMatch(await user.text("#cheapest"), /toll|ferry/);
  assert.ok((await user.text(".steps")).includes(HOSTILE));
  assert.ok((await user.pixelsIn(FASTEST, onViaduct)) > 100);

  const results = await user.text("#results");
  await user.page.reload();
  await user.settle();
  assert.equal(await user.text("#results"), results);
  await user.click("#shortest");
  await user.page.click("#curl");
  const [, url] = (await user.text("#curl-line code")).match(/^curl '(.*)'$/);
  assert.ok((await (await fetch(url)).json()).routes[0].price.ferry > 0);
});

test("a name is suggested, chosen by pointer or keys, and kept in the link", async (t) => {
  const user = await site.open(t);
  await user.page.fill("#place-0", "wendford infirm");
  assert.match(await user.text("#place-0-list-0"), /<img.*Wendford Infirmary\s+hospital/);
  await user.click("#place-0-list-0");
  await user.page.fill("#place-1", "gorse");
  const second = await user.text("#place-1-list-1");
  await user.page.keyboard.press("ArrowDown");
  await user.page.keyboard.press("ArrowDown");
  await user.press("Enter");
  await user.page.reload();
  await user.settle();
  assert.equal(await user.value("#place-1"), second.split("\n")[0]);
  assert.ok(await user.isShown("#fastest"));

  await user.type("#place-1", "Rua 31 de Janeiro 45");
  assert.equal((await user.places())[1], undefined);
  assert.match(await user.text("#place-1-remark"), /No place of this name/);
  assert.equal(await user.text("#results"), "");
  await user.type("#place-1", "45.0003, −19.9746");
  assert.deepEqual((await user.places())[1], east);
  assert.match(await user.text("#place-1-remark"), /latitude, longitude/);
});

test("pins and the line are dragged, and waypoints reordered", async (t) => {
  const user = await site.open(t, TRIP);
  const view = await user.pixelOf(middle);
  await user.drag(await user.pixelOf(onViaduct), view);
  assert.deepEqual(await user.pins(), ["A", "1", "B"]);
  assert.ok(isNear((await user.places())[1], middle));
  assert.deepEqual(await user.pixelOf(middle), view, "the map stays under the pointer");

  await user.drag(await user.pixelOf(east), await user.pixelOf([-19.98, 44.996]));
  const [start, via, end] = await user.places();
  assert.ok(isNear(end, [-19.98, 44.996]));
  const centreOf = async (selector) => (({ x, y }) => [x + 15, y + 15])(await user.page.locator(selector).boundingBox());
  await user.drag(await centreOf("#handle-0"), await centreOf("#handle-2"));
  assert.deepEqual(await user.places(), [via, end, start]);
  await user.press("ArrowUp");
  assert.deepEqual(await user.places(), [via, start, end]);
  assert.equal(await user.focused(), "handle-1");
});

test("each field keeps its role, and a mode uses what it shows", async (t) => {
  const user = await site.open(t, "#12.5/45/-20");
  await user.type("#place-1", east.join(", "));
  assert.deepEqual(await user.places(), [undefined, east]);
  await user.clickAt(west);
  assert.deepEqual(await user.pins(), ["A", "B"]);
  await user.click("#remove-0");
  await user.clickAt(west);
  assert.deepEqual((await user.places())[1], east);
  await user.click("#add");
  await user.type("#place-1", middle.join());

  await user.click("text=Compare");
  assert.deepEqual(await user.pins(), ["A", "B"]);
  for (const id of ["#place-1", "#when"]) assert.equal(await user.isShown(id), false, id);
  await user.click("text=Reach");
  assert.equal(await user.isShown("#reverse"), false);
  await user.click("#remove-0");
  assert.deepEqual(await user.pins(), []);
  assert.deepEqual(await user.places(), [undefined, middle, east]);
});

test("a place far from a road gets a note and a dashed line, in every mode", async (t) => {
  const user = await site.open(t, `?places=-20.1,45;${east}`);
  for (const mode of ["Compare", "Reach", "Plan"]) {
    await user.click(`nav >> text=${mode}`);
    assert.match(await user.text("#place-0-remark"), /road .* is 5\.\d km away/);
    assert.ok((await user.pixelsIn(INK, [-20.065, 45])) > 10, mode);
  }
  assert.equal(await user.text("#place-1-remark"), "");
});

test("areas are removed one by one, Back undoes, and what was typed stays", async (t) => {
  const user = await site.open(t, `${TRIP}&avoid=-20.03,44.98,-20.02,44.98,-20.02,44.985`);
  await user.page.click("#draw");
  for (const corner of [[-20.003, 44.998], [-19.997, 44.998], [-19.997, 45.002], [-20.003, 45.002]]) await user.page.mouse.click(...(await user.pixelOf(corner)));
  await user.click("#draw");
  assert.doesNotMatch(await user.text("#shortest"), /ferry/);
  await user.click("text=Avoid area 2");
  assert.match(await user.text("#shortest"), /ferry/);
  assert.equal(await user.text("#in-force"), "Avoid area 1");
  await user.act(() => user.page.evaluate(() => history.back()));
  assert.doesNotMatch(await user.text("#shortest"), /ferry/);

  await user.page.click("summary");
  await user.type("#fuel_price", "€2,10");
  await user.select("#profile", "foot");
  assert.equal(user.lastRequest("route").get("fuel_price"), null);
  await user.select("#profile", "truck");
  assert.equal(await user.value("#fuel_price"), "€2,10");
  assert.equal(user.lastRequest("route").get("fuel_price"), "2.1");
  await user.click("text=Reach");
  await user.type("#limits", "3 min");
  await user.select("#metric", "shortest");
  await user.type("#limits", "0,5");
  assert.equal(await user.text("#results"), "Within 0.5 km");
  await user.select("#metric", "fastest");
  assert.equal(await user.text("#results"), "Within 3 min");
});

test("errors stand beside their field, in the page's own words and units", async (t) => {
  const user = await site.open(t, `${TRIP}&toll_price=-1`);
  assert.equal(await user.text("#toll_price-remark"), "Toll cannot be less than 0 EUR per km.");
  assert.ok(await user.isShown("#toll_price"));
  await user.type("#toll_price", "cheap");
  assert.equal(await user.text("#error"), "Toll needs a number, in EUR per km.");
  await user.click(".chip");
  await user.type("#place-1", "0, 0");
  assert.equal(await user.text("#place-1-remark"), "End: The map has no road near here.");
  await user.click("text=Reach");
  await user.type("#limits", "-5");
  assert.match(await user.text("#limits-remark"), /^Minutes: -5 min is too little/);
});

test("Compare shows each result, that they agree, the route, and why one is missing", async (t) => {
  const user = await site.open(t, `${TRIP}&mode=compare&exclude=ferry`);
  const { weight } = (await site.server.ask("route", [west, east])).routes[0];
  for (const name of ["dijkstra", "bidirectional", "astar", "alt"]) assert.ok((await user.text(`#${name}`)).includes(`weight ${weight} s`));
  assert.match(await user.text("#verdict"), /^All \d agree/);
  assert.match(await user.text("#results"), /Hub labels: \w+/);
  assert.ok((await user.pixelsIn(INK, onViaduct)) > 30);
  const [figures, asked] = [await user.text("#results"), user.requests.filter((url) => url.includes("/compare/")).length];
  await user.click("#alt");
  assert.equal(await user.text("#results"), figures);
  assert.equal(user.requests.filter((url) => url.includes("/compare/")).length, asked);
});

test("labels are true, and options in force can be seen", async (t) => {
  const user = await site.open(t, `${TRIP}&profile=bike`);
  assert.match(await user.text("#fastest"), /^Preferred, by time/);
  await user.page.goto(`${site.server.origin}/${TRIP}&mode=reach&limits=1.5,2,2.4,3,4,5&exclude=toll&fuel_price=3`);
  await user.settle();
  assert.match(await user.text("#results"), /1\.5 min\s+Within 2 min\s+Within 2\.4 min/);
  const colours = await user.page.locator(".card").evaluateAll((cards) => cards.map((card) => getComputedStyle(card).borderLeftColor));
  assert.equal(new Set(colours).size, 6);
  assert.deepEqual(await user.page.locator(".chip:visible").allInnerTexts(), ["Fuel: 3 EUR per litre", "Toll roads: never"]);
});

test("the clock, preferences and alternatives", async (t) => {
  const user = await site.open(t, TRIP);
  await user.select("#when", "depart_at");
  await user.act(() => user.page.fill("#time", "2026-03-04T08:00"));
  assert.match(await user.text("#fastest"), /08:00 → 08:05/);
  await user.select("#when", "arrive_by");
  assert.match(await user.text("#fastest"), /07:54 → 0(7:59|8:00)/);
  await user.select("#when", "");

  await user.page.click("summary");
  await user.select("#road-toll", "5");
  assert.equal(user.lastRequest("route").get("factors"), "toll:5");
  assert.doesNotMatch(await user.text("#fastest"), /toll|Fastest/);
  const best = await user.text(".steps");
  await user.click("#alternative-1");
  assert.notEqual(await user.text(".steps"), best);
  assert.equal(await user.page.getAttribute("#alternative-1", "aria-pressed"), "true");
});

test("the height profile follows the pointer, and the route downloads in the browser's language", async (t) => {
  const user = await site.open(t, TRIP, { locale: "pt-PT" });
  assert.match(await user.text("#step-0"), /Dirija-se/);
  const reading = async () => parseInt(await user.text(".heights output"));
  await user.page.hover("#heights", { position: { x: 10, y: 30 } });
  const low = await reading();
  await user.page.hover("#heights", { position: { x: 340, y: 30 } });
  const high = await reading();
  assert.ok(high - low > 100, `${low} to ${high}`);
  await user.page.mouse.move(...(await user.pixelOf(onViaduct)));
  assert.ok(low < (await reading()) && (await reading()) < high);

  const download = async (button) => {
    const [file] = await Promise.all([user.page.waitForEvent("download"), user.page.click(button)]);
    return readFile(await file.path(), "utf8");
  };
  const [route] = (await site.server.ask("route", [west, east], { overview: "full", geometries: "geojson" })).routes;
  const { geometry, properties } = JSON.parse(await download("#geojson"));
  assert.deepEqual([geometry.coordinates.map(([lon, lat]) => [lon, lat]), properties.duration], [route.geometry.coordinates, route.duration]);
  assert.ok(geometry.coordinates.at(-1)[2] - geometry.coordinates[0][2] > 100);
  const gpx = await download("#gpx");
  assert.equal(gpx.match(/<trkpt [^>]*><ele>/g).length, geometry.coordinates.length);
  assert.match(gpx, /<name>Dirija-se[^<]*&lt;img/);
});

test("journeys and reach by public transport", async (t) => {
  const user = await site.open(t, "?places=-20.0139,45.0067;-19.9746,45.0003&depart_at=2026-03-04T08:08&exclude=toll");
  await user.click("#transit-tab");
  assert.equal(await user.value("#profile"), "foot");
  assert.match(await user.text("#journey-0"), /1 change[^]*08:\d\d → 08:\d\d[^]*Tram T › Bus 1/);
  assert.ok((await user.text(".legs")).includes(`${HOSTILE} North Park to`));
  assert.ok((await user.pixelsIn("#0b7a50")) > 100, "the tram is drawn in its colour");
  assert.equal(await user.isShown("#options"), false);
  await user.click("#journey-1");
  assert.doesNotMatch(await user.text(".legs"), /Tram/);
  await user.act(() => user.page.fill("#time", "2019-03-04T08:00"));
  assert.equal(await user.text("#time-remark"), "The timetable needs a day from 2020-01-01 to 2037-12-31.");

  await user.click("text=Reach");
  await user.select("#when", "");
  await user.click("#transit");
  await user.select("#direction", "to");
  assert.deepEqual([user.lastRequest("isochrone").get("transit"), user.lastRequest("isochrone").get("arrive_by")], ["true", "now"]);
  assert.match(await user.text("#results"), /Within 15 min/);
});

test("controls that the map cannot obey are not shown", async (t) => {
  const walker = await site.open(t, `${TRIP}&profile=foot`);
  await walker.page.click("summary");
  for (const id of ["#fuel_price", "#weight", "#road-motorway", "#road-tunnel", "#hazmat"]) assert.equal(await walker.isShown(id), false, id);
  await walker.select("#profile", "truck");
  for (const id of ["#fuel_price", "#weight", "#road-toll", "#when", "#heights"]) assert.ok(await walker.isShown(id), id);

  const oldMap = join(site.folder, "format-1.chemin");
  await writeFile(oldMap, gunzipSync(await readFile(fromRoot("tests/formats/1/town.gz"))));
  const server = await serve(oldMap);
  const user = await site.open(t, TRIP, { server });
  t.after(server.stop);
  assert.ok(await user.isShown("#fastest"));
  for (const id of ["#heights", "#transit-tab"]) assert.equal(await user.isShown(id), false, id);
  await user.type("#place-0", "Wendford");
  assert.match(await user.text("#error"), /has no names/);
});
