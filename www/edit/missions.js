/** Edits of missions: stops, states to avoid, labels and the formula. */
/** @import { Scenario } from "../engine/types.js" */
import { renameInFormula } from "../engine/rules.js";
import { entry, only, renameKeys } from "./names.js";
import { renameStates } from "./rename.js";

/** A list with some more names, or the same list if it has them all. @type {(list: string[], names: string[]) => string[]} */
function joined(list, names) {
  const all = new Set([...list, ...names]);
  return all.size === new Set(list).size ? list : [...all];
}

/** Stops that have no state go. @type {(scenario: Scenario, stops: string[][]) => Scenario} */
export function withStops(scenario, stops) {
  const left = stops.filter((stop) => stop.length > 0);
  return left.length > 0 ? { ...scenario, stops: left } : { ...scenario, stops: undefined, stop_order: undefined };
}

/** Sets a stop's states. The index after the last makes a new stop. @type {(scenario: Scenario, index: number, names: string[]) => Scenario} */
export const setStop = (scenario, index, names) =>
  withStops(scenario, (scenario.stops ?? []).toSpliced(index, 1, names));

/** @type {(scenario: Scenario, index: number, names: string[]) => Scenario} */
export function extendStop(scenario, index, names) {
  const old = scenario.stops?.[index] ?? [];
  const next = joined(old, names);
  return next === old ? scenario : setStop(scenario, index, next);
}

/** @type {(scenario: Scenario, index: number) => Scenario} */
export function advanceStop(scenario, index) {
  const stops = scenario.stops ?? [];
  return withStops(scenario, stops.toSpliced(index - 1, 2, stops[index], stops[index - 1]));
}

/** @type {(scenario: Scenario, names: string[]) => Scenario} */
export const setAvoided = (scenario, names) => ({ ...scenario, avoid: names.length > 0 ? names : undefined });

/** @type {(scenario: Scenario, names: string[]) => Scenario} */
export function avoid(scenario, names) {
  const old = scenario.avoid ?? [];
  const next = joined(old, names);
  return next === old ? scenario : setAvoided(scenario, next);
}

/** @type {(scenario: Scenario, label: string, names: string[]) => Scenario} */
export const setLabel = (scenario, label, names) => ({ ...scenario, labels: { ...scenario.labels, [label]: names } });

/** @type {(scenario: Scenario, label: string, names: string[]) => Scenario} */
export function extendLabel(scenario, label, names) {
  const old = entry(scenario.labels, label) ?? [];
  const next = joined(old, names);
  return next === old ? scenario : setLabel(scenario, label, next);
}

/** Follows a state's new name in the formula, where no label goes by the old one. @type {(scenario: Scenario, from: string, to: string) => Scenario} */
export const renameStateInFormula = (scenario, from, to) =>
  scenario.mission && from !== "target" && !entry(scenario.labels, from)
    ? { ...scenario, mission: renameInFormula(scenario.mission, from, to) }
    : scenario;

/** Whether a formula has a name in it. @type {(formula: string | undefined, name: string) => boolean} */
export const mentions = (formula, name) => !!formula && renameInFormula(formula, name, `${name}_`) !== formula;

/** The formula follows, and so do a PRISM model's expressions. @type {(scenario: Scenario, from: string, to: string) => Scenario} */
export function renameLabel(scenario, from, to) {
  const follow = (/** @type {string} */ item) => (item === from ? `"${to}"` : item.replaceAll(`"${from}"`, `"${to}"`));
  return {
    ...(scenario.prism ? renameStates(scenario, follow) : scenario),
    labels: renameKeys(scenario.labels ?? {}, only(from, to)),
    mission: scenario.mission && renameInFormula(scenario.mission, from, to),
  };
}

/**
 * Why a label cannot take a name, if it cannot. A label hides a model's label or a state of the same name.
 * @type {(scenario: Scenario, name: string, labels: { name: string }[]) => string | undefined}
 */
export function whyNotLabel(scenario, name, labels) {
  if (name === "" || name.includes('"')) return "Choose a name without quotes.";
  if (name === "target" || entry(scenario.labels, name) || labels.some((label) => label.name === name))
    return "Choose a name that no other label has.";
  if (mentions(scenario.mission, name)) return "The formula uses that name for something else.";
}

/**
 * The scenario as a formula is read against it: with no mission, and with each stop as a label. Also the formula that
 * says what the stops did.
 * @param {Scenario} scenario
 */
export function stopsAsLabels(scenario) {
  const { stops = [], stop_order, prism } = scenario;
  /** @type {Scenario} */
  let bare = { ...scenario, mission: undefined, stops: undefined };
  const names = stops.map((stop, index) => {
    let name = `stop${index + 1}`;
    while (entry(bare.labels, name) || prism?.source.includes(`"${name}"`)) name += "_";
    bare = setLabel(bare, name, stop);
    return name;
  });
  const formula =
    stop_order === "any"
      ? names.map((name) => `F (${name} & F target)`).join(" & ")
      : names.reduceRight((rest, name) => `F (${name} & ${rest})`, "F target");
  return { bare, formula };
}

/** The labels that were stops before a formula took their place, in order. @type {(scenario: Scenario) => string[]} */
function formerStops({ labels = {} }) {
  const numbered = Object.keys(labels).flatMap((name) => {
    const number = /^stop(\d+)_*$/.exec(name)?.[1];
    return number ? [/** @type {const} */ ([Number(number), name])] : [];
  });
  // Of two labels with one number, the later was the stop.
  return [...new Map(numbered)].sort(([a], [b]) => a - b).map(([, name]) => name);
}

/** Drops the formula. The stops whose place it took come back. @type {(scenario: Scenario) => Scenario} */
function dropFormula(scenario) {
  const [names, { labels = {}, mission }] = [formerStops(scenario), scenario];
  if (mission === undefined) return scenario;
  if (names.length === 0 || scenario.stops?.length) return { ...scenario, mission: undefined };
  const others = renameKeys(labels, (name) => (names.includes(name) ? undefined : name));
  return withStops(
    { ...scenario, mission: undefined, labels: Object.keys(others).length > 0 ? others : undefined },
    names.map((name) => labels[name]),
  );
}

/** A formula takes the place of the stops, which stay as labels until it goes. @type {(scenario: Scenario, formula: string) => Scenario} */
export const setFormula = (scenario, formula) =>
  formula ? { ...stopsAsLabels(scenario).bare, mission: formula } : dropFormula(scenario);

/** Dropping the formula, with the words for what that does. @param {Scenario} scenario */
export const withoutFormula = (scenario) => ({
  label: formerStops(scenario).length > 0 ? "Go back to the stops" : "Drop the formula",
  change: dropFormula,
});
