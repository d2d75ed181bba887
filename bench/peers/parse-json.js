// Reads and parses each JSON file of a folder, and does nothing more.
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";

const folder = process.argv[2];
for (const name of readdirSync(folder).filter((name) => name.endsWith(".json"))) {
  JSON.parse(readFileSync(join(folder, name), "utf8"));
}
