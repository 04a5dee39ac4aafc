/** What the page says of an answer is whole, and adds up. */
import assert from "node:assert/strict";
import { cp, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { demoTown, east, fromRoot, started, west } from "../helpers/server.js";
import { TRIP, eventually, rig } from "./rig.js";

const site = rig();
const BY_TRAM = "?mode=transit&profile=foot&places=-20.0139,45.0067;-19.9746,45.0003";

test("a journey of another day says so", async (t) => {
  const user = await site.open(t, `${BY_TRAM}&arrive_by=2026-03-04T00:10`);
  assert.match(await user.text("#journey-0"), /2026-03-03 23:\d\d → /);
});

test("a stop is found by its name, and journeys go earlier and later", async (t) => {
  const user = await site.open(t, `${BY_TRAM}&depart_at=2026-03-04T08:08`);
  await user.page.fill("#place-1", "hill top");
  assert.match(await user.text("#place-1-list-0"), /Hill Top\s+stop/);
  await user.click("#place-1-list-0");
  const departure = async () => (await user.text("#journey-0")).match(/\d\d:\d\d/)[0];
  const first = await departure();
  await user.click("#later");
  assert.ok((await departure()) > first);
  await user.click("#earlier");
  assert.equal(await departure(), first);
});

test("a place is named by its address", async (t) => {
  const [{ geometry, properties }] = (await site.server.get("/search/v1?kind=address&limit=1")).features;
  const user = await site.open(t, `?places=${geometry.coordinates};`);
  await eventually(async () => assert.equal(await user.value("#place-0"), properties.name));
});

test("Transit opens on a day on which the timetable runs, and Plan comes back as it was", async (t) => {
  const feed = join(site.folder, "old-feed");
  await cp(fromRoot("data/demo-gtfs"), feed, { recursive: true });
  await writeFile(join(feed, "calendar.txt"), (await readFile(join(feed, "calendar.txt"), "utf8")).replaceAll("20371231", "20200331"));
  const user = await site.open(t, `${TRIP}&profile=bike`, { server: await started(t, demoTown, "--profile", "car,bike,foot", "--gtfs", feed) });
  await user.click("#transit-tab");
  assert.match(await user.value("#time"), /^2020-02-1\dT/);
  assert.deepEqual([await user.text("#error"), await user.isShown("#journey-0"), await user.value("#profile")], ["", true, "foot"]);
  await user.click("nav >> text=Plan");
  assert.deepEqual([await user.value("#profile"), await user.value("#when")], ["bike", ""]);
});

test("a journey shows its fare, its delay and its alert", async (t) => {
  const token = join(site.folder, "token");
  await writeFile(token, "secret");
  const server = await started(t, demoTown, "--profile", "foot", "--gtfs", fromRoot("data/demo-gtfs"), "--admin-token-file", token);
  const body = await readFile(fromRoot("tests/fuzz/inputs/realtime/town"));
  await server.get("/realtime/v1/demo-gtfs?max_age=unlimited", { method: "PUT", headers: { Authorization: "Bearer secret" }, body });
  const user = await site.open(t, `?mode=transit&places=-20.013939,45.006566;-20.0152,44.999371&depart_at=2026-03-04T08:03`, { server });
  const { journeys } = await (await fetch(user.requests.findLast((url) => url.includes("/journey/")))).json();
  const { price, legs } = journeys.at(-1);
  assert.ok((await user.text("#journey-0")).includes(`€${price.total.toFixed(2)}`));
  assert.match(await user.text(".legs"), /5 min late/);
  assert.ok((await user.text(".legs")).includes(legs.find(({ alerts }) => alerts?.length).alerts[0].header));
});

test("the end that has no stop is named", async (t) => {
  const user = await site.open(t, `?mode=transit&profile=foot&depart_at=2026-03-04T08:00&places=${west};-19.9,45.05`);
  assert.match(await user.text("#place-1-remark"), /^End: No stop is near enough/);
});

test("Compare says what it leaves out, and the unit of a weight", async (t) => {
  const user = await site.open(t, `?mode=compare&places=${west};-20.012,44.996;${east}&depart_at=2026-03-04T08:00&factors=toll:2`);
  assert.equal(await user.text("#place-2-remark"), "This leaves out the stops on the way and the time, which Plan keeps.");
  assert.match(await user.text("#verdict"), /weighted s\.$/);
});

test("Compare shows one search at a time, and all of it", async (t) => {
  const [DIJKSTRA, ALT] = ["#e0a21b", "#0b8457"];
  const user = await site.open(t, `?mode=compare&profile=foot&places=-20.0152,44.999371;-20.0141,44.992193`);
  const zoom = async () => parseFloat((await user.page.evaluate(() => location.hash)).slice(1));
  assert.ok((await user.pixelsIn(DIJKSTRA)) > 100);
  const wide = await zoom();
  await user.click("#hub, #ch >> nth=0");
  assert.ok((await user.pixelsIn(DIJKSTRA)) < 20);
  await user.click("#alt");
  assert.ok((await user.pixelsIn(ALT)) > 20);
  assert.ok((await zoom()) > wide);
});

test("minutes and the parts of a price add up, and a free route has a price", async (t) => {
  const user = await site.open(t, `${TRIP}&arrive_by=2026-03-04T08:00&fuel_price=1.777&hour_price=3.33&toll_price=0.111`);
  for (const card of await user.page.locator(".card").allInnerTexts()) {
    const [total, ...parts] = card.match(/€[\d.]+/g).map((amount) => Math.round(100 * amount.slice(1)));
    assert.equal(total, parts.reduce((sum, part) => sum + part), card);
    const [from, to] = card.match(/\d\d:\d\d/g).map((time) => 60 * time.slice(0, 2) + Number(time.slice(3)));
    assert.equal(Number(card.match(/(\d+) min/)[1]), to - from, card);
  }
  await user.type("#place-1", "-20.0245, 45.0033");
  await user.page.goto(`${user.page.url().replace(/&fuel_price[^#]*/, "&fuel_price=0&hour_price=0")}`);
  await user.settle();
  assert.match(await user.text("#fastest"), /€0\.00/);
});
