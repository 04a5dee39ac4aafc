import assert from "node:assert/strict";
import { cp, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before } from "node:test";
import { launchBrowser } from "../helpers/browser.js";
import { demoTown, east, fromRoot, serve, west } from "../helpers/server.js";

export const HOSTILE = "<img src=x onerror=alert(1)>";
export const DESKTOP = { width: 1100, height: 700 };
export const PHONES = [{ width: 360, height: 640 }, { width: 390, height: 720 }];
export const TRIP = `?places=${west};${east}`;

/** The demo town with a hostile name on everything, on ground that rises to the east. Returns the flags that serve it. */
async function writeTown(folder) {
  const town = join(folder, "town.osm");
  await writeFile(town, (await readFile(demoTown, "utf8")).replaceAll('k="name" v="', `$&${HOSTILE.replace("<", "&lt;")} `));
  const side = 121;
  const tiles = [];
  for (const lat of [44, 45]) {
    for (const lon of [21, 20]) {
      const heights = Buffer.alloc(2 * side * side);
      for (let i = 0; i < side * side; ++i) heights.writeInt16BE(20 * ((21 - lon) * (side - 1) + (i % side)), 2 * i);
      tiles.push(join(folder, `N${lat}W0${lon}.hgt`));
      await writeFile(tiles.at(-1), heights);
    }
  }
  const feed = join(folder, "feed");
  await cp(fromRoot("data/demo-gtfs"), feed, { recursive: true });
  await writeFile(join(feed, "stops.txt"), (await readFile(join(feed, "stops.txt"), "utf8")).replace(/\n\w+,/g, `$&${HOSTILE} `));
  return [town, "--profile", "car,truck,bike,foot", "--gtfs", feed, "--elevation", ...tiles];
}

/** One browser and one server for all tests of a file. */
export function rig() {
  const shared = {};
  before(async () => {
    shared.folder = await mkdtemp(join(tmpdir(), "chemin-test-"));
    shared.flags = await writeTown(shared.folder);
    [shared.server, shared.browser] = await Promise.all([serve(...shared.flags), launchBrowser()]);
  });
  after(() => Promise.all([shared.browser?.close(), shared.server?.stop(), rm(shared.folder, { recursive: true })]));
  shared.open = async (t, address = "", { server = shared.server, waits = true, ...settings } = {}) => {
    const context = await shared.browser.newContext({ viewport: DESKTOP, reducedMotion: "reduce", ...settings });
    const visitor = new Visitor(await context.newPage(), server.origin);
    t.after(async () => {
      const images = await visitor.page.locator("img").count();
      await context.close();
      assert.deepEqual(visitor.faults, []);
      assert.equal(images, 0, "no name became markup");
    });
    await visitor.page.goto(`${server.origin}/${address}`);
    if (waits) await visitor.settle();
    return visitor;
  };
  return shared;
}

/** Polls until `check` no longer throws. */
export async function eventually(check) {
  for (const deadline = Date.now() + 40_000; ; await new Promise((resolve) => setTimeout(resolve, 50))) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** A page whose complaints and requests are watched. */
class Visitor {
  faults = [];
  requests = [];

  constructor(page, origin) {
    this.page = page;
    // In Firefox, Playwright's screenshots add a style, which the page's policy blocks.
    page.on("console", (message) => message.type() === "error" && !/Failed to load resource|blocked an inline style \(style-src-elem/.test(message.text()) && this.faults.push(message.text()));
    page.on("pageerror", (error) => this.faults.push(error.message));
    page.on("request", (request) => (request.url().includes(origin) || request.url().startsWith("data:") ? this.requests : this.faults).push(request.url()));
  }

  /** Waits for the answer, and for the map to come to rest. */
  async settle() {
    await this.page.waitForSelector('#results[aria-busy="false"]', { state: "attached" });
    await this.page.waitForSelector('#map[aria-busy="false"]');
  }

  /** Does something that changes the address, and waits for what follows from it. */
  async act(action) {
    const search = () => this.page.evaluate(() => location.search);
    const old = await search();
    await action();
    await eventually(async () => assert.notEqual(await search(), old));
    await this.settle();
  }

  click = (selector) => this.act(() => this.page.click(selector));
  select = (selector, value) => this.act(() => this.page.selectOption(selector, value));
  press = (key) => this.act(() => this.page.keyboard.press(key));
  text = (selector) => this.page.locator(selector).innerText();
  value = (selector) => this.page.locator(selector).inputValue();
  isShown = (selector) => this.page.locator(selector).isVisible();
  focused = () => this.page.evaluate(() => document.activeElement.id || document.activeElement.localName);
  address = async (name) => new URLSearchParams(await this.page.evaluate(() => location.search)).get(name);
  pins = () => this.page.locator("#map .pin").allInnerTexts();
  lastRequest = (service) => new URL(this.requests.findLast((url) => url.includes(`/${service}/`))).searchParams;

  async type(selector, text) {
    // Firefox counts a field as changed only after a real key.
    await this.page.fill(selector, `${text} `);
    await this.page.keyboard.press("Backspace");
    await this.press("Enter");
  }

  /** Holds back the replies of a service, until the function that is returned is called. */
  async delay(service) {
    let release;
    const isReleased = new Promise((resolve) => (release = resolve));
    await this.page.route(new RegExp(`/${service}/v1`), (route) => isReleased.then(() => route.continue()));
    return release;
  }

  async places() {
    return ((await this.address("places")) ?? ";").split(";").map((place) => (place ? place.split(",").map(Number) : undefined));
  }

  /** The pixel of a place, by Web Mercator and the view that the address holds. */
  async pixelOf([lon, lat]) {
    const [zoom, centreLat, centreLon] = (await this.page.evaluate(() => location.hash)).slice(1).split("/").map(Number);
    const { x, y, width, height } = await this.page.locator("#map").boundingBox();
    const northing = (degrees) => Math.asinh(Math.tan((degrees * Math.PI) / 180)) / (2 * Math.PI);
    const world = 512 * 2 ** zoom;
    return [x + width / 2 + (world * (lon - centreLon)) / 360, y + height / 2 - world * (northing(lat) - northing(centreLat))];
  }

  async clickAt(place) {
    const pixel = await this.pixelOf(place);
    await this.act(() => this.page.mouse.click(...pixel));
  }

  async drag(from, to) {
    await this.page.mouse.move(...from);
    await this.page.mouse.down();
    await this.page.mouse.move(...to, { steps: 4 });
    await this.act(() => this.page.mouse.up());
  }

  /** How many pixels of the map, or of those within 25 of a place, have a colour such as "#1f5fd6". */
  async pixelsIn(colour, place) {
    const [x, y] = place ? await this.pixelOf(place) : [];
    const clip = place ? { x: x - 25, y: y - 25, width: 50, height: 50 } : await this.page.locator("#map").boundingBox();
    const png = (await this.page.screenshot({ clip, caret: "initial" })).toString("base64");
    const wanted = colour.match(/\w\w/g).map((pair) => parseInt(pair, 16));
    return this.page.evaluate(async ([png, wanted]) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0))]));
      const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
      pen.drawImage(image, 0, 0);
      const { data } = pen.getImageData(0, 0, image.width, image.height);
      return data.filter((_, at) => at % 4 === 0 && wanted.every((part, i) => Math.abs(data[at + i] - part) < 6)).length;
    }, [png, wanted]);
  }

  /** Whether all of an element can be seen, with nothing over its middle. */
  isInSight(selector) {
    return this.page.locator(selector).evaluate((node) => {
      const { left, top, right, bottom } = node.getBoundingClientRect();
      const isCovered = !node.closest("#banner") && !node.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
      return right > left && left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight + 1 && !isCovered;
    });
  }
}
