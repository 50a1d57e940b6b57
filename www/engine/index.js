// What the page can ask of the core. Everything runs in workers, and rejects as errors.js describes.
//
// Scenarios are plain objects that are never changed in place. A policy is one probability for each action of the
// scenario's Model; each state's are scaled to sum to 1.

import { InputError, isAbort, UnreadableError } from "./errors.js";
import { scenarioFrom, textOf } from "./scenario-text.js";
import { fileWorker, helper, solver, studies } from "./workers.js";

export { CrashError, InputError, isAbort, UnreadableError } from "./errors.js";

/**
 * @import { Bounds, Exported, Format, Imported, Model, Outcome, Overrides, Progress } from "./types.js"
 * @import { ReadOptions, Run, Scenario, Summary } from "./types.js"
 * @typedef {{ signal?: AbortSignal }} Withdrawable
 * @typedef {import("./types.js").PolicyTable} NamedPolicy state → action → probability
 */

/**
 * @typedef {{ kind: "model", format: Format }
 *   | { kind: "chain", policy: Float64Array, format: Format }
 *   | { kind: "result", summary: Summary, policy?: Float64Array }
 *   | { kind: "policy_csv", policy: Float64Array }
 *   | { kind: "runs_csv", policy: Float64Array, seed: number, count: number }} Export
 */

/**
 * Reads a scenario's text, which may have comments and trailing commas, and checks it.
 * @param {string} text
 * @param {Withdrawable} [controls]
 */
export const parseScenario = async (text, controls) =>
  scenarioFrom(await helper.request("format", { scenario: text }, controls));

/**
 * Reads a text that was saved or sent, whatever faults its task has. One without a world is an `UnreadableError`.
 * @param {string} text
 * @param {Withdrawable} [controls]
 */
export const restoreScenario = (text, controls) =>
  helper.request("tidy", { scenario: text }, controls).then(scenarioFrom, (error) => {
    throw error instanceof InputError ? new UnreadableError(error, text) : error;
  });

/**
 * A scenario's text as it is shown and saved.
 * @param {Scenario} scenario
 * @param {Withdrawable} [controls]
 * @returns {Promise<string>}
 */
export const formatScenario = (scenario, controls) => helper.request("tidy", { scenario: textOf(scenario) }, controls);

/** The contents of files, unless they are past the core's limit. @param {File[]} files */
async function load(files) {
  await fileWorker.request("checkSize", { bytes: files.reduce((sum, { size }) => sum + size, 0) });
  return Promise.all(files.map(async (file) => ({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) })));
}

/**
 * Reads a model from one file, or from several that belong together.
 * @param {File[]} files
 * @param {ReadOptions} [options]
 * @param {Withdrawable} [controls]
 * @returns {Promise<Imported>}
 */
export async function readFiles(files, options = {}, controls = {}) {
  const imported = await fileWorker.request("read", { files: await load(files), options }, controls);
  return { ...imported, scenario: scenarioFrom(imported.scenario) };
}

/**
 * Completes or changes a scenario as the command line's options do.
 * @param {Scenario} scenario
 * @param {Overrides} overrides
 */
export async function applyOverrides(scenario, overrides) {
  const changed = await helper.request("override", { scenario: textOf(scenario), overrides });
  return { scenario: scenarioFrom(changed.scenario), notes: changed.notes };
}

/**
 * Reads a policy object, a result or a policy CSV.
 * @param {Scenario} scenario
 * @param {File} file
 */
export async function readPolicy(scenario, file) {
  const [{ bytes }] = await load([file]);
  const table = await fileWorker.request("readPolicy", { bytes });
  return helper.request("checkPolicy", { scenario: textOf(scenario), table });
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
export const fromLink = async (link) => restoreScenario(await helper.request("textInLink", { link }));

/**
 * Builds a scenario, for drawing.
 * @param {Scenario} scenario
 * @param {Withdrawable} [controls]
 * @returns {Promise<Model>}
 */
export const describe = (scenario, controls) => helper.request("describe", { scenario: textOf(scenario) }, controls);

/**
 * The same for a scenario whose task may have faults, with the first of them.
 * @param {Scenario} scenario
 */
export const describeLeniently = (scenario) => helper.request("describeLeniently", { scenario: textOf(scenario) });

/** @type {AbortController | undefined} */
let latestSolve;

/**
 * Solves a scenario, starting from the last solution. The newest call wins: an earlier one rejects with an AbortError.
 *
 * `stop` ends the search early: the outcome is then `stopped`, with the best policy found. If the worker has to be ended
 * for that, the policy is the last one reported; with none, the call rejects with an AbortError. `onProgress` gets every round so far, some times a second,
 * and now and then the best policy so far.
 * @param {Scenario} scenario
 * @param {{ tolerance?: number, stop?: AbortSignal, onProgress?: (history: Progress[], best?: Outcome) => void }} [options]
 * @returns {Promise<Outcome & { history: Progress[] }>}
 */
export async function solve(scenario, { tolerance, stop, onProgress } = {}) {
  latestSolve?.abort();
  latestSolve = new AbortController();
  const { signal } = latestSolve;
  /** @type {(Outcome & { history: Progress[] }) | undefined} */
  let reported;
  /** @param {{ history: Progress[], best?: Outcome }} update */
  function onUpdate({ history, best }) {
    if (best) reported = { ...best, history };
    onProgress?.(history, best);
  }
  try {
    const input = { scenario: textOf(scenario), tolerance, warm: true, reports: /** @type {const} */ ("policies") };
    return await solver.request("solve", input, { signal, stop, onUpdate });
  } catch (error) {
    if (reported && isAbort(error) && !signal.aborted) return reported;
    throw error;
  }
}

/**
 * Solves a scenario in another worker, without disturbing `solve`.
 * @param {Scenario} scenario
 * @param {Withdrawable & { tolerance?: number }} [options]
 * @returns {Promise<Outcome>}
 */
export const solveAside = (scenario, { tolerance, signal } = {}) =>
  studies.request("solve", { scenario: textOf(scenario), tolerance }, { signal });

/**
 * The numbers of any policy. A named one may leave states out, which then follow `base`, or else act evenly.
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
 * How each attack fares against a policy. That takes a factorisation, so it is kept from the worker that draws.
 * @param {Scenario} scenario
 * @param {Float64Array} policy
 * @param {Withdrawable} [controls]
 * @returns {Promise<import("./types.js").Attacked>}
 */
export const attacksOn = (scenario, policy, controls) =>
  studies.request("attacks", { scenario: textOf(scenario), policy }, controls);

/**
 * Sampled runs, each cut at `maxSteps`. A seed's runs are numbered from 0, and are the same in any batch.
 * @param {Scenario} scenario
 * @param {Float64Array} policy
 * @param {Withdrawable & { seed: number, first?: number, count: number, maxSteps?: number }} options
 * @returns {Promise<Run[]>}
 */
export const sampleRuns = (scenario, policy, { seed, first = 0, count, maxSteps = 10_000, signal }) =>
  helper.request("sampleRuns", { scenario: textOf(scenario), policy, seed, first, count, maxSteps }, { signal });

/** @type {(extension: string, text: string) => Exported} */
const single = (extension, text) => ({ files: [{ extension, suffix: `.${extension}`, text }], notes: [] });

/**
 * Writes a result, a policy, runs or the model. Some formats take several files.
 * @param {Scenario} scenario
 * @param {Export} what
 * @returns {Promise<Exported>}
 */
export async function exportFiles(scenario, what) {
  const about = { scenario: textOf(scenario) };
  switch (what.kind) {
    case "model":
      // Work can be saved as a file even when the module for files cannot be fetched.
      if (what.format === "scenario") return single("json", await formatScenario(scenario));
      return fileWorker.request("exportModel", { ...about, ...what });
    case "chain":
      return fileWorker.request("exportChain", { ...about, ...what });
    case "result":
      return single("json", await helper.request("report", { ...about, ...what }));
    case "policy_csv":
      return single("csv", await fileWorker.request("policyCsv", { ...about, ...what }));
    case "runs_csv":
      return single("csv", await fileWorker.request("runsCsv", { ...about, ...what }));
  }
}

/**
 * A map as the text of an SVG file.
 * @param {Scenario} scenario
 * @param {import("./types.js").Drawing} drawing
 */
export const mapSvg = (scenario, drawing) => fileWorker.request("mapSvg", { scenario: textOf(scenario), drawing });

/**
 * Texts, each with its name, as one ZIP archive.
 * @param {string[]} names
 * @param {string[]} texts
 */
export const zipFiles = (names, texts) => fileWorker.request("zip", { names, texts });
