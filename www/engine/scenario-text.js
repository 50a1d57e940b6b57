// Scenarios travel to workers as text, which the core's own parser reads. Each is written out only once.

/** @import { Scenario } from "./types.js" */

/** @type {WeakMap<Scenario, string>} */
const texts = new WeakMap();

/** @param {Scenario} scenario */
export function textOf(scenario) {
  const text = texts.get(scenario) ?? JSON.stringify(scenario);
  texts.set(scenario, text);
  return text;
}

/**
 * @param {string} text strict JSON, written by the core
 * @returns {Scenario}
 */
export function scenarioFrom(text) {
  const scenario = JSON.parse(text);
  texts.set(scenario, text);
  return scenario;
}
