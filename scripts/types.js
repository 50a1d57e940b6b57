// Turns the JSON Schema of the Rust types, read from standard input, into www/engine/types.d.ts.
// With --check it only fails if that file is out of date.

import { readFile, writeFile } from "node:fs/promises";
import { json } from "node:stream/consumers";
import { compile } from "json-schema-to-typescript";

const FILE = "www/engine/types.d.ts";

/** A key that can be left out is left out, and is never null. @param {any} schema */
function withoutNull({ type, anyOf, ...rest }) {
  if (Array.isArray(type)) return { ...rest, type: type.filter((name) => name !== "null") };
  return { ...rest, type, anyOf: anyOf?.filter((/** @type {any} */ option) => option.type !== "null") };
}

/** @type {(key: string, schema: any) => unknown} */
function tidy(_key, schema) {
  // A description beside a reference would make the generator copy the type under a numbered name.
  if (schema?.$ref) return { $ref: schema.$ref };
  if (!schema?.properties) return schema;
  const keys = Object.entries(schema.properties);
  const properties = keys.map(([key, value]) => [key, schema.required?.includes(key) ? value : withoutNull(value)]);
  return { ...schema, properties: Object.fromEntries(properties) };
}

const schema = JSON.parse(JSON.stringify(await json(process.stdin), tidy));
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
