/** Typing key by key, touching, and acting before a reply has come. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { east, west } from "../helpers/server.js";
import { PHONES, TRIP, eventually, rig } from "./rig.js";

const site = rig();
const PHONE = { viewport: PHONES[1], hasTouch: true };
const middle = [-20.012, 44.996];
const zoomOf = async ({ page }) => parseFloat((await page.evaluate(() => location.hash)).slice(1));
const searchReply = ({ page }) => page.waitForResponse(/search\/v1/);

test("an hour that is typed keeps its day, and is one step of history", async (t) => {
  const user = await site.open(t, `${TRIP}&depart_at=2026-03-04T10:15`);
  const { keyboard } = user.page;
  await user.page.focus("#time");
  for (let i = 0; i < 3; ++i) await keyboard.press("ArrowRight");
  await keyboard.press("Backspace");
  await keyboard.type("0830", { delay: 60 });
  await eventually(async () => assert.match(await user.text("#fastest"), /08:30 → 08:35/));
  assert.equal(await user.address("depart_at"), "2026-03-04T08:30");
  await keyboard.press("Backspace");
  await user.page.focus("#add");
  assert.equal(await user.value("#time"), "2026-03-04T08:30");
  await user.act(() => user.page.evaluate(() => history.back()));
  assert.equal(await user.value("#time"), "2026-03-04T10:15");
});

for (const [button, left] of [["#remove-1", [west, east]], ["#clear", [undefined, undefined]]]) {
  test(`a name that is found after ${button} was tapped stays away`, async (t) => {
    const user = await site.open(t, TRIP, PHONE);
    const release = await user.delay("search");
    await user.page.tap("#add");
    await user.page.keyboard.type("eastside clinic");
    await user.page.tap(button);
    await Promise.all([searchReply(user), release()]);
    await user.page.waitForTimeout(300);
    assert.deepEqual(await user.places(), left);
    assert.doesNotMatch((await user.value("#place-0")) + (await user.value("#place-1")), /clinic/i);
  });
}

test("a name that is found late goes to its own stop, and a tap on the map to the next", async (t) => {
  const user = await site.open(t, "#11.5/45/-20", PHONE);
  const release = await user.delay("search");
  await user.page.tap("#place-0");
  await user.page.keyboard.type("eastside clinic");
  await user.page.touchscreen.tap(...(await user.pixelOf(middle)));
  await eventually(async () => assert.deepEqual(await user.pins(), ["B"]));
  await user.page.tap("#reverse");
  await user.act(release);
  assert.match(await user.value("#place-1"), /Eastside Clinic/);
  assert.ok(Math.abs((await user.places())[0][0] - middle[0]) < 0.001);
});

test("the old route is dimmed, and not saved, while a name is sought", async (t) => {
  const user = await site.open(t, TRIP);
  const release = await user.delay("search");
  const saved = [];
  user.page.on("download", (file) => saved.push(file.suggestedFilename()));
  await user.page.fill("#place-1", "eastside clinic");
  await user.page.keyboard.press("Enter");
  await user.page.waitForSelector('#results[aria-busy="true"] #fastest');
  await user.page.click("#gpx");
  await user.act(release);
  await Promise.all([user.page.waitForEvent("download"), user.page.click("#geojson")]);
  assert.match(saved.join(), /^[\w-]+-to-[\w-]+-Eastside-Clinic\.geojson$/);
});

test("a price that is typed stays in view, and the click that ends its typing counts", async (t) => {
  const user = await site.open(t, TRIP, { viewport: { width: 1280, height: 800 } });
  await user.page.click("summary");
  const before = await user.text("#headline");
  await user.page.click("#fuel_price");
  await user.page.keyboard.type("9");
  await user.act(() => user.page.click("#shortest", { delay: 300 }));
  assert.deepEqual([await user.address("metric"), await user.address("fuel_price")], ["shortest", "9"]);
  assert.equal(await user.page.locator("#headline").evaluate((node) => getComputedStyle(node).clipPath), "none");
  assert.notEqual(await user.text("#headline"), before);
});

test("a double click chooses a suggestion, and on the map it only zooms", async (t) => {
  const user = await site.open(t, TRIP);
  await user.page.fill("#place-1", "eastside clinic");
  await user.page.waitForSelector("#place-1-list-0");
  const { x, y } = await user.page.locator("#clear").boundingBox();
  await user.act(() => user.page.mouse.dblclick(x + 10, y + 15));
  assert.match(await user.value("#place-1"), /Eastside Clinic/);

  const [places, zoom] = [await user.places(), await zoomOf(user)];
  await user.page.mouse.dblclick(...(await user.pixelOf([-20, 44.99])));
  await eventually(async () => assert.ok((await zoomOf(user)) > zoom + 0.9));
  await user.page.waitForTimeout(500);
  assert.deepEqual(await user.places(), places);
});

test("on a phone, a desktop's link shows the whole trip, but one to a detail shows that", async (t) => {
  const desktop = await site.open(t, TRIP, { viewport: { width: 1600, height: 900 } });
  const phone = await site.open(t, new URL(desktop.page.url()).href.replace(/^[^?]*/, ""), PHONE);
  for (const pin of ["Start", "End"]) assert.ok(await phone.isInSight(`#map [aria-label=${pin}]`), pin);
  assert.equal(await zoomOf(await site.open(t, `${TRIP}#17/${west[1]}/${west[0]}`, PHONE)), 17);
});

test("a tap on the heights leaves its mark, and drawing is cancelled by touch", async (t) => {
  const user = await site.open(t, TRIP, PHONE);
  const before = await user.pixelsIn("#000000");
  await user.page.tap("#heights");
  await user.page.waitForTimeout(300);
  await eventually(async () => assert.ok((await user.pixelsIn("#000000")) > before + 30));
  await user.page.tap("#draw");
  assert.equal(await user.text("#hint"), "Tap the corners. Then finish the area.");
  await user.page.tap("#cancel");
  assert.deepEqual([await user.text("#draw"), await user.isShown("#cancel")], ["Avoid an area", false]);
});
