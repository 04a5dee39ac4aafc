// Prints each method and route of an OpenAPI file, alone and with each of its parameters.
// Usage: node tests/real/offered_options.js FILE
import { readFileSync } from "node:fs";

const api = JSON.parse(readFileSync(process.argv[2]));
const resolved = (item) => item.$ref?.split("/").slice(1).reduce((node, key) => node[key], api) ?? item;
for (const [path, { parameters: shared = [], ...methods }] of Object.entries(api.paths)) {
  for (const [method, { parameters = [] }] of Object.entries(methods)) {
    for (const { name } of [{ name: "" }, ...shared, ...parameters].map(resolved)) console.log(method, path, name);
  }
}
