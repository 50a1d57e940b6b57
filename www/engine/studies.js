// Comparisons, sweeps and simulated observers, spread over the pool of workers.

/** @import { NamedPolicy, Withdrawable } from "./index.js" */
/** @import { Beliefs, Contender, Curve, Moves, Observation, Outcome, Scenario, Summary, Trial, Vary } from "./types.js" */
import { textOf } from "./scenario-text.js";
import { helper, studies } from "./workers.js";

/** @typedef {Contender & { outcome?: Outcome }} Entry */

/**
 * Solves the least inferable policy, the shortest route, and maximum entropy at each step limit. They start cold,
 * so their figures are the command line's.
 * @param {Scenario} scenario
 * @param {Withdrawable & { limits: number[], onProgress: (entries: Entry[]) => void }} options
 * @returns {Promise<Entry[]>}
 */
export async function lineUp(scenario, { limits, signal, onProgress }) {
  const about = { scenario: textOf(scenario) };
  /** @type {Entry[]} */
  let entries = [];
  /** Starts the contenders that are new. @param {number} [shortestSteps] */
  async function enter(shortestSteps) {
    const known = entries.length;
    const added = (await helper.request("contenders", { ...about, limits, shortestSteps }, { signal })).slice(known);
    entries = [...entries, ...added];
    await Promise.all(added.map((contender, index) => solve(contender, known + index)));
  }
  /** @type {(contender: Contender, index: number) => Promise<void>} */
  async function solve(contender, index) {
    const outcome = await studies.request("solve", { ...about, variant: contender.variant }, { signal });
    entries = entries.with(index, { ...contender, outcome });
    onProgress(entries);
    const steps = outcome.summary.expected_steps;
    if (contender.variant.objective === "steps" && typeof steps === "number") await enter(steps);
  }
  await enter();
  return entries;
}

/**
 * The least information against one of the limits.
 * @param {Scenario} scenario
 * @param {Withdrawable & { vary: Vary, onProgress: (curve: Curve) => void }} options
 */
export async function sweep(scenario, { vary, signal, onProgress }) {
  const about = { scenario: textOf(scenario) };
  /** @type {Summary[][]} */
  const batches = [];
  while (true) {
    const { curve, next } = await helper.request("planSweep", { ...about, vary, batches }, { signal });
    if (next.length === 0) return curve;
    if (curve.points.length > 0) onProgress(curve);
    const solves = next.map((variant) => studies.request("solve", { ...about, variant, warm: true }, { signal }));
    batches.push((await Promise.all(solves)).map(({ summary }) => summary));
  }
}

/**
 * The simulated observer's errors at the end of a trial.
 * @param {Scenario} scenario
 * @param {Float64Array} policy
 * @param {Withdrawable & { trial: Trial }} options
 */
export const observe = (scenario, policy, { trial, signal }) =>
  studies.request(
    "watch",
    { scenario: textOf(scenario), policy, trial, stops: [trial.paths], withBeliefs: false },
    { signal },
  );

/** @typedef {{ moves?: Moves, stages: (Beliefs & { observation: Observation })[] }} Learning */

/**
 * Follows the simulated observer through a trial: `onProgress` gets one more stage for each number of runs in `stops`.
 * @param {Scenario} scenario
 * @param {Float64Array} policy
 * @param {Withdrawable & { trial: Trial, stops: number[], onProgress: (learning: Learning) => void }} options
 */
export function follow(scenario, policy, { trial, stops, signal, onProgress }) {
  /** @type {Learning} */
  let learning = { stages: [] };
  /** @param {{ moves: Moves } | Learning["stages"][number]} news */
  function onUpdate(news) {
    learning = "moves" in news ? { ...learning, ...news } : { ...learning, stages: [...learning.stages, news] };
    onProgress(learning);
  }
  return studies.request(
    "watch",
    { scenario: textOf(scenario), policy, trial, stops, withBeliefs: true },
    { signal, onUpdate },
  );
}

/**
 * A few figures of each of many policies of a small model.
 * @param {Scenario} scenario
 * @param {NamedPolicy[]} policies
 * @param {Withdrawable} [controls]
 */
export const survey = (scenario, policies, controls) =>
  helper.request("survey", { scenario: textOf(scenario), policies }, controls);
