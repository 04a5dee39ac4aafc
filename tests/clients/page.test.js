import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { launchChromium } from "./helpers/browser.js";
import { demoTown, east, scratch, serve, west } from "./helpers/server.js";

const HOSTILE = "<img src=x onerror=alert(1)>";

/** The demo town with a hostile name on every street, in a page whose complaints and requests are watched. */
async function open(t, search = "", viewport = { width: 1200, height: 800 }) {
  const town = join(await scratch(t), "town.osm");
  const escaped = HOSTILE.replace("<", "&lt;");
  await writeFile(town, (await readFile(demoTown, "utf8")).replaceAll(/k=(["'])name\1 v=\1/g, `$&${escaped} `));
  const server = await serve(town, "--profile", "car,foot");
  const browser = await launchChromium();
  t.after(() => browser.close().then(server.stop));
  const page = await browser.newPage({ viewport, permissions: ["clipboard-read", "clipboard-write"] });
  const faults = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().includes(server.origin) || faults.push(request.url()));

  const settle = () => page.waitForSelector('#results[aria-busy="false"]', { state: "attached" });
  const act = async (action) => {
    await page.locator("#results").evaluate((results) => (results.ariaBusy = "true"));
    await action();
    await settle();
  };
  await page.goto(`${server.origin}/${search}`);
  await settle();
  const text = (selector) => page.locator(selector).innerText();
  return { page, server, faults, act, settle, text, state: () => new URL(page.url()).searchParams };
}

test("plan, drag, avoid, compare and reach", async (t) => {
  const { page, server, faults, act, settle, text, state } = await open(t, "#13/45/-20");
  await act(() => page.mouse.click(500, 405));
  await act(() => page.mouse.click(1090, 395));
  assert.match(await text("#fastest"), /toll/);
  assert.match(await text("#shortest"), /ferry/);
  assert.doesNotMatch(await text("#cheapest"), /toll|ferry/);
  assert.ok((await text(".steps")).includes(HOSTILE));
  assert.equal(await page.locator("img").count(), 0);

  await page.waitForLoadState("networkidle");
  await page.locator(".steps button").nth(1).hover();
  assert.ok((await page.locator("#map").screenshot()).length > 20_000, "the map is drawn");

  const before = state().get("places");
  await page.mouse.move(1090, 395);
  await page.mouse.down();
  await page.mouse.move(1060, 380, { steps: 4 });
  await act(() => page.mouse.up());
  assert.notEqual(state().get("places"), before);
  assert.equal(state().get("places").split(";").length, 2);

  await page.click("#draw");
  for (const [x, y] of [[770, 370], [820, 370], [820, 430], [770, 430]]) await page.mouse.click(x, y);
  await act(() => page.click("#draw"));
  assert.doesNotMatch(await text("#shortest"), /ferry/);
  await page.click("summary");
  await act(() => page.check("#toll"));
  assert.doesNotMatch(await text("#fastest"), /toll/);

  const results = await text("#results");
  await page.reload();
  await settle();
  assert.equal(await text("#results"), results);
  await page.click("#curl");
  const [, url] = (await page.evaluate("navigator.clipboard.readText()")).match(/^curl '(.*)'$/);
  assert.equal((await server.get(url.slice(server.origin.length))).routes[0].price.toll, 0);

  await act(() => page.click("#clear"));
  await page.goto(`${server.origin}/?places=${west};${east}`);
  await settle();
  await act(() => page.click("text=Compare"));
  for (const name of ["dijkstra", "bidirectional", "astar", "alt", "ch"]) assert.match(await text(`#${name}`), /settled/);
  await act(() => page.click("#alt"));
  assert.equal(state().get("algorithm"), "alt");

  await act(() => page.click("text=Reach"));
  assert.match(await text("#results"), /2 min[^]*10 min/);
  const walked = page.waitForRequest(/\/isochrone\/v1\/foot/);
  await act(() => page.selectOption("#profile", "foot"));
  assert.equal((await (await walked).response()).status(), 200);
  await page.waitForLoadState("networkidle");
  assert.deepEqual(faults, []);
});

test("the page works by keyboard at phone width, and shows errors in words", async (t) => {
  const { page, act, text, state } = await open(t, "", { width: 360, height: 700 });
  await page.focus("canvas");
  await act(() => page.keyboard.press("Enter"));
  await page.focus("#place-1");
  await page.keyboard.type(east.join(", "));
  await act(() => page.keyboard.press("Enter"));
  await page.focus("#cheapest");
  await act(() => page.keyboard.press("Space"));
  assert.equal(state().get("metric"), "cheapest");
  assert.equal(await page.evaluate("document.activeElement.id"), "cheapest");
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 360);

  await page.fill("#place-1", "0, 0");
  await act(() => page.keyboard.press("Enter"));
  assert.match(await text("#error"), /Could not find/);
});
