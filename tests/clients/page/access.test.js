import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { east, west } from "../helpers/server.js";
import { DESKTOP, PHONES, TRIP, eventually, rig } from "./rig.js";

const site = rig();

async function seriousFindings({ page }) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  return violations.filter(({ impact }) => ["serious", "critical"].includes(impact)).map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}

test("a link shows its trip, whether it has no view, a malformed one or one far away", async (t) => {
  const user = await site.open(t);
  const walk = [west, [-20.0245, 45.0033]];
  for (const [i, hash] of ["", "#nonsense", "#14/999/x", "#9/10/10"].entries()) {
    await user.page.goto(`${site.server.origin}/?visit=${i}&profile=foot&places=${walk.join(";")}${hash}`);
    await user.settle();
    for (const pin of ["Start", "End"]) assert.ok(await user.isInSight(`#map [aria-label=${pin}]`), hash);
    const [from, to] = [await user.pixelOf(walk[0]), await user.pixelOf(walk[1])];
    assert.ok(Math.abs(from[1] - to[1]) > 200, hash);
  }
  await user.type("#place-1", east.join());
  assert.ok(await user.isInSight("#map [aria-label=End]"));

  await user.page.goto(`${site.server.origin}/?mode=reach&profile=foot&limits=2&places=${west}`);
  await user.settle();
  assert.ok(parseFloat((await user.page.evaluate(() => location.hash)).slice(1)) > 15, "a short walk is not under its pin");
});

for (const viewport of PHONES) {
  test(`at ${viewport.width} × ${viewport.height}, the answer or the error is in sight, and a finger hits every target`, async (t) => {
    const user = await site.open(t, `${TRIP}&depart_at=2026-03-04T08:00&exclude=toll`, { viewport });
    assert.ok(await user.isInSight("#fastest"));
    for (const mode of ["Compare", "Reach", "Plan"]) {
      await user.click(`nav >> text=${mode}`);
      assert.ok(await user.isInSight("#results > :first-child"), mode);
    }
    await user.page.click("summary");
    await user.type("#weight", "heavy");
    assert.ok(await user.isInSight("#error"));
    await user.type("#weight", "3 t");
    assert.ok(await user.isInSight("#headline"));
    assert.match(await user.text("#headline"), /Fastest: \d+ min/);

    const small = await user.page.locator(":is(button, select, summary, input:not([type=checkbox]), .grip):visible").evaluateAll((nodes) =>
      nodes.filter((node) => Math.min(node.offsetWidth, node.offsetHeight) < 44).map((node) => node.outerHTML),
    );
    assert.deepEqual(small, []);
    assert.ok(await user.page.evaluate(() => [document.documentElement, document.querySelector("main")].every((node) => node.scrollWidth <= node.clientWidth)));
  });
}

test("a trip is planned, and an area avoided, with the keyboard alone", async (t) => {
  const user = await site.open(t, `#14/${west[1]}/${west[0]}`);
  const { keyboard } = user.page;
  const tabTo = async (id, key, most) => {
    for (let i = 0; i < most && (await user.focused()) !== id; ++i) await keyboard.press(key);
    assert.equal(await user.focused(), id);
  };
  await tabTo("to-map", "Tab", 1);
  await keyboard.press("Enter");
  await user.press("Enter");
  await tabTo("place-1", "Shift+Tab", 10);
  await keyboard.type("eastside clinic");
  await user.press("Enter");
  await tabTo("cheapest", "Tab", 14);
  await user.press("Space");
  assert.equal(await user.focused(), "cheapest");
  await tabTo("step-0", "Tab", 8);
  await keyboard.press("ArrowDown");
  assert.equal(await user.focused(), "step-1");

  await tabTo("draw", "Tab", 1);
  await keyboard.press("Enter");
  assert.equal(await user.focused(), "canvas");
  for (const key of ["ArrowDown", "ArrowDown", "ArrowRight"]) {
    await keyboard.press(key);
    await user.settle();
    await keyboard.press("Enter");
  }
  await tabTo("draw", "Shift+Tab", 1);
  await user.press("Enter");
  assert.equal(new Set((await user.address("avoid")).match(/[^,]+,[^,]+/g)).size, 3);
  await tabTo("chip-0", "Shift+Tab", 12);
  await user.press("Enter");
  assert.equal(await user.focused(), "options-title");
  await tabTo("remove-1", "Shift+Tab", 8);
  await user.press("Enter");
  assert.equal(await user.focused(), "remove-1");
});

test("the map follows the system's theme", async (t) => {
  const [LIGHT_LAND, DARK_LAND] = ["#f1efe9", "#20252c"];
  const user = await site.open(t, TRIP, { colorScheme: "dark" });
  assert.ok((await user.pixelsIn(DARK_LAND)) > 100_000);
  await user.page.emulateMedia({ colorScheme: "light" });
  await eventually(async () => assert.ok((await user.pixelsIn(LIGHT_LAND)) > 100_000));
});

for (const [viewport, colorScheme] of [[DESKTOP, "light"], [PHONES[0], "light"], [PHONES[1], "dark"]]) {
  test(`axe-core finds nothing serious at a width of ${viewport.width}, in the ${colorScheme} theme`, async (t) => {
    const user = await site.open(t, `${TRIP}&factors=toll:5`, { viewport, colorScheme });
    await user.page.click("summary");
    await user.page.fill("#place-0", "gorse");
    await user.page.waitForSelector("#place-0-list li");
    assert.deepEqual(await seriousFindings(user), []);
    await user.page.keyboard.press("Escape");
    await user.click("text=Compare");
    assert.deepEqual(await seriousFindings(user), []);
    await user.click("#transit-tab");
    assert.deepEqual(await seriousFindings(user), []);
    await user.click("text=Reach");
    await user.type("#limits", "soon");
    assert.deepEqual(await seriousFindings(user), []);
  });
}
