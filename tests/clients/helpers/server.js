import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const fromRoot = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));
export const program = process.env.CHEMIN ?? fromRoot("build/chemin");
export const demoTown = fromRoot("data/demo-town.osm");
export const west = [-20.0254, 44.9997];
export const east = [-19.9746, 45.0003];

/** A folder that goes away with the test `t`. */
export async function scratch(t) {
  const folder = await mkdtemp(join(tmpdir(), "chemin-test-"));
  t.after(() => rm(folder, { recursive: true }));
  return folder;
}

/** Starts `chemin serve` on loopback, on a free port unless the flags name one. */
export const serve = (...flags) => serveWith(program, ...flags);

/** The same with another build of Chemin. */
export async function serveWith(chemin, ...flags) {
  const child = spawn(chemin, ["serve", ...(flags.includes("--port") ? [] : ["--port", "0"]), ...flags]);
  let log = "";
  child.stderr.on("data", (text) => (log += text));
  const exit = once(child, "close");
  const [line] = await Promise.race([once(createInterface({ input: child.stdout }), "line"), exit]);
  if (typeof line !== "string") throw new Error(`the server did not start: ${log}`);
  const origin = line.match(/http:\S+/)[0];
  const get = async (path, init) => (await fetch(origin + path, init)).json();
  return {
    origin,
    child,
    exit,
    get,
    log: () => log,
    ask: (service, coordinates, options = {}) =>
      get(`/${service}/v1/car`, { method: "POST", body: JSON.stringify({ coordinates, ...options }) }),
    async stop() {
      child.kill();
      await exit;
    },
  };
}

export const metric = async (server, name) => Number((await (await fetch(`${server.origin}/metrics`)).text()).match(`\nchemin_${name} (.*)`)[1]);

export const places = (count) => Array.from({ length: count }, (_, i) => [-20.02 + (i % 97) * 4e-4, 44.996 + (i % 89) * 1e-4]);

export async function started(t, ...flags) {
  const server = await serve(...flags);
  t.after(server.stop);
  return server;
}

export async function open(server) {
  const socket = connect(new URL(server.origin).port, "127.0.0.1");
  await once(socket, "connect");
  return socket;
}
