// The npm package: certified least inferable policies for Markov decision processes, in Node and in browsers.

import { InputError } from "../www/engine/errors.js";
import instantiate, { Job, Scene } from "../www/engine/generated/veilwalk.js";
import { breathe, release, search } from "../www/engine/search.js";

export { InputError };

/**
 * @typedef {import("../www/engine/types.js").Scenario} Scenario
 * @typedef {import("../www/engine/types.js").Report} Report
 * @typedef {import("../www/engine/types.js").PolicyTable} PolicyTable
 * @typedef {import("../www/engine/types.js").Progress} Progress
 * @typedef {import("../www/engine/types.js").Imported} Imported
 * @typedef {import("../www/engine/types.js").ReadOptions & { unknown_is_free?: boolean, unknown_is_wall?: boolean }} ReadOptions
 * @typedef {import("../www/engine/types.js").Comparison} Comparison
 * @typedef {import("../www/engine/types.js").Watched} Watched
 * @typedef {import("../www/engine/types.js").Curve} Curve
 * @typedef {import("../www/engine/types.js").Placement} Placement
 * @typedef {import("../www/engine/types.js").PlaceOptions} PlaceOptions
 * @typedef {import("../www/engine/types.js").StudyProgress} StudyProgress
 * @typedef {PolicyTable | Report | string} Policy state → action → probability, a result, or the text of a policy CSV
 * @typedef {{ paths?: number, repeats?: number, seed?: number }} Trial 100 runs, 100 repeats and seed 1 by default
 */

/**
 * @typedef {object} Controls
 * @property {number} [tolerance] the largest gap that counts as optimal; 1e-6 by default
 * @property {AbortSignal} [signal] ends the solves, so that the result is the best so far
 * @property {(progress: StudyProgress) => void} [onProgress] called several times a second during long work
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

const fileReader = async () => (await import("./files.js")).loaded;

/** @type {(content: Uint8Array | string) => Uint8Array} */
const bytesOf = (content) => (typeof content === "string" ? new TextEncoder().encode(content) : content);

/** A policy in any of its forms, as the JSON of a table. @type {(policy: Policy) => Promise<string>} */
const tableOf = (policy) => call(async () => (await fileReader()).readPolicy({ bytes: bytesOf(json(policy)) }));

/** @type {(scenario: Scenario | string, work: (scene: Scene) => string | Promise<string>) => Promise<any>} */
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
    return scene.report(outcome?.summary, outcome?.evaluation?.policy);
  });
}

/**
 * Computes every figure of a policy. The result is that of `veilwalk evaluate --json`.
 * @param {Scenario | string} scenario
 * @param {Policy} policy
 * @returns {Promise<Report>}
 */
export function evaluate(scenario, policy) {
  return reportOn(scenario, async (scene) => {
    const table = await tableOf(policy);
    const started = performance.now();
    const { policy: weights, notes } = scene.checkPolicy(table);
    const { summary } = scene.evaluate(weights);
    return scene.report(
      { ...summary, notes: [...summary.notes, ...notes], seconds: (performance.now() - started) / 1000 },
      weights,
    );
  });
}

/** Milliseconds between two turns of the event loop, and between two reports of progress. */
const [BREATHE, REPORT] = [12, 120];

/** @type {(scenario: Scenario | string, controls: Controls, start: (scene: Scene) => Job) => Promise<any>} */
const study = (scenario, { signal, onProgress }, start) =>
  reportOn(scenario, async (scene) => {
    const job = start(scene);
    const due = { breathe: performance.now(), report: performance.now() + REPORT };
    try {
      while (job.step()) {
        if (performance.now() < due.breathe) continue;
        await breathe();
        if (signal?.aborted) job.stop();
        due.breathe = performance.now() + BREATHE;
        if (performance.now() < due.report) continue;
        onProgress?.(job.progress());
        due.report = performance.now() + REPORT;
      }
    } catch (error) {
      release(job);
      throw error;
    }
    return job.finish();
  });

/**
 * Puts the least inferable policy beside its rivals. The result is that of `veilwalk compare --json`.
 * @param {Scenario | string} scenario
 * @param {Controls & Trial & { entropy_steps?: number[], policies?: Record<string, Policy> }} [options]
 * @returns {Promise<Comparison>}
 */
export async function compare(
  scenario,
  { tolerance, signal, onProgress, entropy_steps = [], policies = {}, ...trial } = {},
) {
  const tables = await Promise.all(Object.values(policies).map(tableOf));
  return study(scenario, { signal, onProgress }, (scene) =>
    Job.compare(scene, tolerance, json(trial), json(entropy_steps), Object.keys(policies), tables),
  );
}

/**
 * Simulates an observer of a policy, or of the optimum. The result is that of `veilwalk observe --json`.
 * @param {Scenario | string} scenario
 * @param {Controls & Trial & { policy?: Policy }} [options]
 * @returns {Promise<Watched>}
 */
export async function observe(scenario, { tolerance, signal, onProgress, policy, ...trial } = {}) {
  const table = policy === undefined ? undefined : await tableOf(policy);
  return study(scenario, { signal, onProgress }, (scene) => Job.observe(scene, tolerance, json(trial), table));
}

/**
 * Traces the least information against a limit. The result is that of `veilwalk sweep --json`.
 * @param {Scenario | string} scenario
 * @param {Controls & { vary: string }} options `vary` is "reach", "max_steps", "ambush", or a cost's name for its budget
 * @returns {Promise<Curve>}
 */
export function sweep(scenario, options) {
  return study(scenario, options ?? {}, (scene) => Job.sweep(scene, options?.tolerance, String(options?.vary)));
}

/**
 * Finds where cameras learn most from an agent who knows where they are. The result is that of `veilwalk place --json`.
 * @param {Scenario | string} scenario
 * @param {Controls & PlaceOptions & { cameras: number }} options
 * @returns {Promise<Placement>}
 */
export function place(scenario, options) {
  const { tolerance, signal, onProgress, ...what } = options ?? {};
  return study(scenario, { signal, onProgress }, (scene) => Job.place(scene, tolerance, json(what)));
}

/**
 * Reads a model or a map, in any format that Veilwalk knows, from one file or from several that belong together.
 * @param {{ name: string, content: Uint8Array | string }[]} files
 * @param {ReadOptions} [options] `unknown_is_free` and `unknown_is_wall` are other spellings of `unknown_space`.
 * @returns {Promise<Imported>}
 */
export function read(files, options = {}) {
  return call(async () => {
    const { unknown_is_free, unknown_is_wall, ...rest } = options;
    const unknown_space = unknown_is_wall ? "wall" : unknown_is_free ? "free" : undefined;
    const reading = (await fileReader()).read({
      files: files.map(({ name, content }) => ({ name, bytes: bytesOf(content) })),
      options: JSON.parse(json({ unknown_space, ...rest })),
    });
    return { ...reading, scenario: JSON.parse(reading.scenario) };
  });
}
