// Turns the JSON Schema of the Rust types, read from standard input, into www/engine/types.d.ts.
// With --check it only fails if that file is out of date.

import { readFile, writeFile } from "node:fs/promises";
import { json } from "node:stream/consumers";
import { compile } from "json-schema-to-typescript";

const FILE = "www/engine/types.d.ts";

/**
 * Drops the description beside each reference, which would make the generator copy the type under a numbered name.
 * @param {string} _key
 * @param {any} value
 */
const bareReferences = (_key, value) => (value?.$ref ? { $ref: value.$ref } : value);

const schema = JSON.parse(JSON.stringify(await json(process.stdin), bareReferences));
const types = await compile(schema, "Boundary", {
  bannerComment: "// Generated from the Rust types by `./build.sh types`. Do not edit.",
  additionalProperties: false,
  unreachableDefinitions: true,
  ignoreMinAndMaxItems: false,
  style: { printWidth: 120 },
});

if (!process.argv.includes("--check")) await writeFile(FILE, types);
else if ((await readFile(FILE, "utf8")) !== types) {
  console.error(`${FILE} is out of date: run ./build.sh types`);
  process.exit(1);
}
