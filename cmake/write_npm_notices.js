// Prints the licence of each package that the web page or the data may draw on: all but the tools.
import { readFileSync, readdirSync } from "node:fs";

const root = new URL("../", import.meta.url);
const { packages } = JSON.parse(readFileSync(new URL("package-lock.json", root)));
for (const [path, { dev, version, license }] of Object.entries(packages)) {
  if (path === "" || dev) continue;
  const folder = new URL(`${path}/`, root);
  const texts = readdirSync(folder)
    .filter((name) => /^(licen[cs]e|copying|notice)/i.test(name))
    .map((name) => readFileSync(new URL(name, folder), "utf8"));
  console.log(`\n======== ${path.split("node_modules/").at(-1)} ${version}\n\n${texts.join("\n") || `Licence: ${license ?? "see the package"}`}`);
}
