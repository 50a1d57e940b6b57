// What the page can ask of the core. Everything runs in workers, and rejects as errors.js describes.
//
// Scenarios are plain objects that are never changed in place. A policy is one probability for each action of the
// scenario's Model; each state's are scaled to sum to 1.

import { Pool } from "./pool.js";
import { scenarioFrom, textOf } from "./scenario-text.js";

export { CrashError, InputError, isAbort } from "./errors.js";

/**
 * @import { Bounds, Export, Imported, Model, Outcome, Progress, ReadOptions, Run, Scenario } from "./types.js"
 * @typedef {{ signal?: AbortSignal }} Withdrawable
 * @typedef {Record<string, Record<string, number>>} NamedPolicy state → action → probability
 */

// Short requests have a worker of their own, so that they never wait for a solve.
const helper = new Pool(1);
const solver = new Pool(1);
const studies = new Pool(Math.min(4, Math.max(2, navigator.hardwareConcurrency - 1)));

/**
 * Reads a scenario's text, which may have comments and trailing commas, and checks that it builds.
 * @param {string} text
 * @param {Withdrawable} [controls]
 */
export const parseScenario = async (text, controls) => scenarioFrom(await helper.request("parse", { text }, controls));

/**
 * A scenario's text as it is shown and saved.
 * @param {Scenario} scenario
 * @param {Withdrawable} [controls]
 * @returns {Promise<string>}
 */
export const formatScenario = (scenario, controls) =>
  helper.request("format", { scenario: textOf(scenario) }, controls);

/**
 * Reads a model from one file, or from several that belong together.
 * @param {{ name: string, bytes: Uint8Array }[]} files
 * @param {ReadOptions} [options]
 * @returns {Promise<Imported>}
 */
export async function readFiles(files, options = {}) {
  const imported = await helper.request("read", { files, options });
  return { ...imported, scenario: scenarioFrom(imported.scenario) };
}

/**
 * The fragment of a scenario's link, "#v1=…".
 * @param {Scenario} scenario
 * @param {Withdrawable} [controls]
 * @returns {Promise<string>}
 */
export const toLink = (scenario, controls) => helper.request("toLink", { scenario: textOf(scenario) }, controls);

/**
 * The scenario in a link or its fragment. View settings after it are ignored.
 * @param {string} link
 */
export const fromLink = async (link) => scenarioFrom(await helper.request("fromLink", { link }));

/**
 * Builds a scenario, for drawing.
 * @param {Scenario} scenario
 * @param {Withdrawable} [controls]
 * @returns {Promise<Model>}
 */
export const describe = (scenario, controls) => helper.request("describe", { scenario: textOf(scenario) }, controls);

/** @type {AbortController | undefined} */
let latestSolve;

/**
 * Solves a scenario, starting from the last solution. The newest call wins: an earlier one rejects with an AbortError.
 *
 * `stop` ends the search early: the outcome is then `stopped`, with the best policy found. If the solver does not
 * answer in time, the call rejects with an AbortError. `onProgress` gets every round so far, some times a second,
 * and now and then the best policy so far.
 * @param {Scenario} scenario
 * @param {{ tolerance?: number, stop?: AbortSignal, onProgress?: (history: Progress[], best?: Outcome) => void }} [options]
 * @returns {Promise<Outcome & { history: Progress[] }>}
 */
export function solve(scenario, { tolerance, stop, onProgress } = {}) {
  latestSolve?.abort();
  latestSolve = new AbortController();
  return solver.request(
    "solve",
    { scenario: textOf(scenario), tolerance },
    { signal: latestSolve.signal, stop, onUpdate: ({ history, best }) => onProgress?.(history, best) },
  );
}

/**
 * Solves a scenario in another worker, without disturbing `solve`.
 * @param {Scenario} scenario
 * @param {Withdrawable} [controls]
 * @returns {Promise<Outcome>}
 */
export const solveAside = (scenario, controls) => studies.request("solve", { scenario: textOf(scenario) }, controls);

/**
 * The figures of any policy. A named one may leave states out, which then follow `base`, or else act evenly.
 * @param {Scenario} scenario
 * @param {Float64Array | NamedPolicy} policy
 * @param {Withdrawable & { base?: Float64Array }} [options]
 * @returns {Promise<Outcome>}
 */
export const evaluate = (scenario, policy, { base, signal } = {}) =>
  helper.request("evaluate", { scenario: textOf(scenario), policy, base }, { signal });

/**
 * The least error of an unbiased observer who has seen `runs` runs.
 * @param {Scenario} scenario
 * @param {Float64Array} policy
 * @param {number} runs
 * @param {Withdrawable} [controls]
 * @returns {Promise<Bounds>}
 */
export const errorBounds = (scenario, policy, runs, controls) =>
  helper.request("errorBounds", { scenario: textOf(scenario), policy, runs }, controls);

/**
 * Sampled runs, each cut at `maxSteps`. A seed's runs are numbered from 0, and are the same in any batch.
 * @param {Scenario} scenario
 * @param {Float64Array} policy
 * @param {Withdrawable & { seed: number, first?: number, count: number, maxSteps?: number }} options
 * @returns {Promise<Run[]>}
 */
export const sampleRuns = (scenario, policy, { seed, first = 0, count, maxSteps = 10_000, signal }) =>
  helper.request("sampleRuns", { scenario: textOf(scenario), policy, seed, first, count, maxSteps }, { signal });

/**
 * Writes a result, a policy, runs or the model. Some formats take several files.
 * @param {Scenario} scenario
 * @param {Export} what
 * @returns {Promise<{ extension: string, text: string }[]>}
 */
export const exportFiles = (scenario, what) => helper.request("exportFiles", { scenario: textOf(scenario), what });
