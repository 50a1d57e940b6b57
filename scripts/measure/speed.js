// The solver's time in Chromium, from the built model to the evaluated result, as the median of many runs.

/** @import { Page } from "@playwright/test" */
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { serve } from "../server.js";
import { veilwalk } from "./native.js";

/** Each case is repeated for this long: the browser only optimises a function once it has been busy for a while. */
const MILLISECONDS = 8000;

/** @typedef {(file: string) => Promise<{ status: string, value: number, seconds: number }>} Solver */

/** @type {Record<string, { topic: string }>} */
const expected = JSON.parse(readFileSync("tests/cases/expected.json", "utf8"));
const CASES = Object.keys(expected).filter((name) => expected[name].topic === "speed");

/**
 * Builds the npm package with extra flags for the compiler, and loads it into the page.
 * @type {(page: Page, flags: string) => Promise<Solver>}
 */
async function inBrowser(page, flags) {
  const env = { ...process.env, ...(flags && { CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS: flags }) };
  execFileSync("./build.sh", ["pack"], { env, stdio: ["ignore", "ignore", "inherit"] });
  const { address, close } = await serve("target/npm/package");
  await page.goto(`${address}package.json`);
  const library = await page.evaluateHandle(
    'import("./index.js").then(async (library) => (await library.init(), library))',
  );
  close();
  /** @type {(library: any, text: string) => any} */
  const solve = (library, text) =>
    library.solve(text).then((/** @type {any} */ { status, value, seconds }) => ({ status, value, seconds }));
  return (file) => library.evaluate(solve, readFileSync(file, "utf8"));
}

/** The median, to three digits. @param {number[]} numbers */
const median = (numbers) => Number(numbers.sort((a, b) => a - b)[numbers.length >> 1].toPrecision(3));

/** Runs two solvers in turn on each case, so that a slow spell of the machine hits both. @param {Record<string, Solver>} solvers */
async function race(solvers) {
  const [first, second] = Object.keys(solvers);
  /** @type {Record<string, object>} */
  const table = {};
  for (const name of CASES) {
    const pairs = [];
    for (const end = performance.now() + MILLISECONDS; performance.now() < end; ) {
      const file = `tests/cases/${name}.json`;
      const [a, b] = [await solvers[first](file), await solvers[second](file)];
      const agree = a.status === "optimal" && b.status === "optimal" && Math.abs(a.value - b.value) <= 2e-6 * a.value;
      if (!agree) throw new Error(`${name}: ${a.status} at ${a.value}, against ${b.status} at ${b.value}`);
      pairs.push([a.seconds, b.seconds]);
    }
    table[name] = {
      [`${first}, ms`]: median(pairs.map(([a]) => 1000 * a)),
      [`${second}, ms`]: median(pairs.map(([, b]) => 1000 * b)),
      ratio: median(pairs.map(([a, b]) => b / a)),
    };
  }
  return table;
}

/** @param {Page} page */
export const speed = async (page) =>
  race({ native: async (file) => JSON.parse(veilwalk("solve", file, "--json")), wasm: await inBrowser(page, "") });

/** The module as shipped is built last, so that it is the one left in place. @param {Page} page */
export async function simd(page) {
  const other = await /** @type {import("@playwright/test").Browser} */ (page.context().browser()).newPage();
  const withSimd = await inBrowser(other, "-C target-feature=+simd128");
  return race({ "as shipped": await inBrowser(page, ""), "with SIMD": withSimd });
}
