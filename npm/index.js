// The npm package: certified least inferable policies for Markov decision processes, in Node and in browsers.

import { InputError } from "../www/engine/errors.js";
import instantiate, { read as readFiles, Scene } from "../www/engine/generated/veilwalk.js";
import { breathe, release, search } from "../www/engine/search.js";

export { InputError };

/**
 * @typedef {import("../www/engine/types.js").Scenario} Scenario
 * @typedef {import("../www/engine/types.js").Report} Report
 * @typedef {import("../www/engine/types.js").PolicyTable} PolicyTable
 * @typedef {import("../www/engine/types.js").Progress} Progress
 * @typedef {import("../www/engine/types.js").Imported} Imported
 * @typedef {import("../www/engine/types.js").ReadOptions} ReadOptions
 */

/** @type {Promise<unknown> | undefined} */
let loading;

function ownModule() {
  const address = new URL("./veilwalk.wasm", import.meta.url);
  // Node cannot fetch a file. Reaching its file system this way leaves bundlers nothing to resolve.
  const files = address.protocol === "file:" && globalThis.process?.getBuiltinModule?.("node:fs");
  return files ? files.readFileSync(address) : address;
}

/**
 * Loads the WebAssembly module. The other functions do so by themselves: call it first only if your bundler puts
 * `veilwalk/veilwalk.wasm` where the package cannot find it.
 * @param {string | URL | BufferSource | WebAssembly.Module} [module] its address or its bytes
 * @returns {Promise<void>}
 */
export async function init(module) {
  loading ??= instantiate({ module_or_path: module ?? ownModule() }).catch((error) => {
    loading = undefined;
    throw error;
  });
  await loading;
}

/**
 * The boundary throws plain objects for bad input.
 * @template Result
 * @param {() => Result | Promise<Result>} work
 */
async function call(work) {
  await init();
  try {
    return await work();
  } catch (error) {
    throw error instanceof Error ? error : new InputError(/** @type {InputError} */ (error));
  }
}

/** @param {string | object} value */
const json = (value) => (typeof value === "string" ? value : (JSON.stringify(value, finite) ?? ""));

/**
 * JSON would turn NaN into null, which means "no limit".
 * @param {string} key
 * @param {unknown} value
 */
function finite(key, value) {
  if (typeof value !== "number" || Number.isFinite(value)) return value;
  throw new InputError({ message: `"${key}" must be a finite number, not ${value}` });
}

/** @type {(scenario: Scenario | string, work: (scene: Scene) => string | Promise<string>) => Promise<Report>} */
const reportOn = (scenario, work) =>
  call(async () => {
    const scene = new Scene(json(scenario));
    try {
      return JSON.parse(await work(scene));
    } finally {
      release(scene);
    }
  });

/**
 * Finds a scenario's optimal policy. The result is that of `veilwalk solve --json`.
 * @param {Scenario | string} scenario an object, or the text of a scenario file
 * @param {object} [options]
 * @param {number} [options.tolerance] the largest gap that counts as optimal; 1e-6 by default
 * @param {AbortSignal} [options.signal] ends the search with the status `stopped` and the best policy so far
 * @param {(progress: Progress) => void} [options.onProgress] called several times a second during a long solve
 * @returns {Promise<Report>}
 */
export function solve(scenario, { tolerance, signal, onProgress } = {}) {
  /** @type {import("../www/engine/search.js").Channel} */
  const channel = {
    update: ({ history }) => onProgress?.(history.at(-1) ?? { round: 0, value: null, bound: null }),
    interruption: () => breathe().then(() => (signal?.aborted ? "stop" : undefined)),
  };
  return reportOn(scenario, async (scene) => {
    const outcome = await search(scene, { tolerance, reports: "progress" }, channel);
    return scene.report(outcome?.summary, outcome?.figures?.policy);
  });
}

/**
 * Computes every figure of a policy. The result is that of `veilwalk evaluate --json`.
 * @param {Scenario | string} scenario
 * @param {PolicyTable | Report | string} policy state → action → probability, a result, or the text of a policy CSV
 * @returns {Promise<Report>}
 */
export function evaluate(scenario, policy) {
  return reportOn(scenario, (scene) => {
    const started = performance.now();
    const { policy: weights, notes } = scene.readPolicy(new TextEncoder().encode(json(policy)));
    const { summary } = scene.evaluate(weights);
    return scene.report(
      { ...summary, notes: [...summary.notes, ...notes], seconds: (performance.now() - started) / 1000 },
      weights,
    );
  });
}

/**
 * Reads a model or a map, in any format that Veilwalk knows, from one file or from several that belong together.
 * @param {{ name: string, content: Uint8Array | string }[]} files
 * @param {ReadOptions} [options]
 * @returns {Promise<Imported>}
 */
export function read(files, options = {}) {
  return call(() => {
    const contents = files.map(({ content }) =>
      typeof content === "string" ? new TextEncoder().encode(content) : content,
    );
    const reading = readFiles(
      files.map(({ name }) => name),
      contents,
      json(options),
    );
    return { ...reading, scenario: JSON.parse(reading.scenario) };
  });
}
