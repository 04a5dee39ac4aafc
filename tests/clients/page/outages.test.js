import assert from "node:assert/strict";
import { test } from "node:test";
import { serve } from "../helpers/server.js";
import { PHONES, TRIP, eventually, rig } from "./rig.js";

const site = rig();
const WATER = "#b5d6ec";

test("when a server that stopped is back, the answer and the tiles come by themselves", async (t) => {
  const server = await serve(...site.flags);
  const user = await site.open(t, TRIP, { server });
  assert.ok((await user.pixelsIn(WATER)) > 500);
  await server.stop();
  await user.select("#profile", "foot");
  await eventually(async () => assert.match(await user.text("#error"), /cannot be reached. Trying again/));
  assert.equal(await user.text("#results"), "");
  for (let i = 0; i < 2; ++i) await user.page.click(".maplibregl-ctrl-zoom-out");
  await user.page.fill("#place-1", "eastside clinic");
  await user.page.keyboard.press("Enter");

  const again = await serve(...site.flags, "--port", new URL(server.origin).port);
  t.after(again.stop);
  await eventually(async () => assert.match(await user.address("name1"), /Eastside Clinic/));
  await user.settle();
  assert.ok(await user.isShown("#fastest"));
  assert.equal(await user.text("#error"), "");
  await eventually(async () => assert.ok((await user.pixelsIn(WATER)) > 500));
});

test("tiles that failed come back, though no request did", async (t) => {
  const server = await serve(...site.flags);
  const user = await site.open(t, "#15/0/0", { server });
  await server.stop();
  await user.page.evaluate(() => (location.hash = "#13/45/-20"));
  await eventually(async () => assert.match(await user.text("#error"), /Trying again/));
  assert.equal(await user.pixelsIn(WATER), 0);
  const again = await serve(...site.flags, "--port", new URL(server.origin).port);
  t.after(again.stop);
  await eventually(async () => assert.ok((await user.pixelsIn(WATER)) > 500));
  assert.equal(await user.text("#error"), "");
});

test("a server that hangs gives a sign of waiting, a dimmed answer, a timeout, and then the new answer", async (t) => {
  const user = await site.open(t, TRIP, { viewport: PHONES[0] });
  const byCar = await user.text("#fastest");
  site.server.child.kill("SIGSTOP");
  try {
    await user.page.selectOption("#profile", "foot");
    await user.page.waitForSelector("#waiting");
    await eventually(async () => assert.ok((await user.page.locator("#results").evaluate((node) => getComputedStyle(node).opacity)) < 0.5));
    assert.equal(await user.text("#headline"), "");
    await eventually(async () => assert.match(await user.text("#error"), /does not answer/));
    assert.ok(await user.isInSight("#error"));
    assert.equal(await user.text("#results"), "");
  } finally {
    site.server.child.kill("SIGCONT");
  }
  assert.notEqual(await user.text("#fastest"), byCar);
  assert.equal(await user.text("#error"), "");
});

test("tiles that are refused are not left blank without a word", async (t) => {
  const user = await site.open(t, TRIP);
  await user.page.route(/\/tiles\//, (route) => route.fulfill({ status: 500 }));
  await user.page.selectOption("#profile", "foot");
  await eventually(async () => assert.match(await user.text("#blank"), /Part of the map is blank: the server answered 500/));
});
