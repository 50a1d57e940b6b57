// What a worker of the engine can be asked. Scenarios arrive as JSON text.

/** @import { About, AboutPolicy } from "./scene.js" */
/** @import { Channel } from "./search.js" */
/** @import { NamedPolicy } from "./index.js" */
/** @import { Overrides, Summary } from "./types.js" */
import { describeLeniently } from "./faults.js";
import * as core from "./generated/veilwalk.js";
import { ruleRequests } from "./rule-requests.js";
import { sceneOf, weightsOf } from "./scene.js";
import { search } from "./search.js";
import { studyRequests } from "./study-requests.js";

export const requests = {
  ...ruleRequests,
  ...studyRequests,

  /** @param {About} input */
  format: ({ scenario }) => sceneOf(scenario).text(),

  /** @param {About} input */
  tidy: ({ scenario }) => core.tidied(scenario),

  /** @param {About} input */
  toLink: ({ scenario }) => core.linkTo(scenario),

  /** @param {{ link: string }} input */
  textInLink: ({ link }) => core.textInLink(link),

  /** @param {About & { overrides: Overrides }} input */
  override: ({ scenario, overrides }) => sceneOf(scenario).overridden(overrides),

  /** @param {About} input */
  describe: ({ scenario }) => sceneOf(scenario).describe(),

  /** @param {About} input */
  describeLeniently: ({ scenario }) => describeLeniently(scenario),

  /** @type {(input: About & Parameters<typeof search>[1], channel: Channel) => ReturnType<typeof search>} */
  solve: ({ scenario, ...options }, channel) => search(sceneOf(scenario), options, channel),

  /** @param {About & { policy: Float64Array | NamedPolicy, base?: Float64Array }} input */
  evaluate({ scenario, policy, base }) {
    const scene = sceneOf(scenario);
    const started = performance.now();
    const outcome = scene.evaluate(weightsOf(scene, policy, base));
    outcome.summary.seconds = (performance.now() - started) / 1000;
    return outcome;
  },

  /** @param {About & { table: string }} input */
  checkPolicy: ({ scenario, table }) => sceneOf(scenario).checkPolicy(table),

  /** @param {AboutPolicy & { runs: number }} input */
  errorBounds: ({ scenario, policy, runs }) => sceneOf(scenario).bounds(policy, runs),

  /** @param {AboutPolicy} input */
  attacks: ({ scenario, policy }) => sceneOf(scenario).attacks(policy),

  /** @param {AboutPolicy & { seed: number, first: number, count: number, maxSteps: number }} input */
  sampleRuns: ({ scenario, policy, seed, first, count, maxSteps }) =>
    sceneOf(scenario).sample(policy, seed, first, count, maxSteps),

  /** @param {About & { summary: Summary, policy?: Float64Array }} input */
  report: ({ scenario, summary, policy }) => sceneOf(scenario).report(summary, policy),
};
