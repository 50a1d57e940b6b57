/** The tool behind "More": stops, states to avoid, decoys, safe states, costs and labels, on a grid or a graph. */
/** @import { Scenario } from "../engine/types.js" */
/** @import { Tool } from "./tool.js" */
import { computed, effect, signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { costAt, costBounds, freshCostName, setCost } from "../edit/costs.js";
import { addDecoy, removeDecoy } from "../edit/expects.js";
import { openNames } from "../edit/grid.js";
import { avoid, extendLabel, extendStop, setAvoided, setLabel, withStops } from "../edit/missions.js";
import { entry, freshName } from "../edit/names.js";
import { setSafe } from "../edit/safety.js";
import { SUSPICION } from "../model/decoys.js";
import { answer, world } from "../state/answer.js";
import { inHand } from "../state/layers.js";
import { edit, opening, scenario } from "../state/scenario.js";
import { sheetOpen } from "../state/sheet.js";
import { panel } from "../state/view.js";
import { NumberField, Select } from "../ui/fields.jsx";
import { shorten } from "../ui/format.js";
import { painting } from "./grid-tools.js";
import { toolName } from "./tool.js";

/**
 * @typedef {object} Kind One thing that the tool can put on states.
 * @property {string} title
 * @property {[grid: string, graph: string]} hints
 * @property {(first: string | undefined) => (scenario: Scenario, names: string[]) => Scenario} add For a stroke from a state.
 * @property {(scenario: Scenario, name: string) => Scenario | undefined} remove Nothing, if the state does not have it.
 * @property {string} [cost]
 * @property {string} [label]
 */

/** The key of the kind in hand. */
export const wanted = signal("stop");
const amount = signal(5);

/** The move that a painted cost is for, if not for every step. */
const move = signal("");

effect(() => {
  opening.value;
  [wanted.value, move.value] = ["stop", ""];
});

/** A PRISM model's rewards are among them, and the suspicion that destinations add is not. */
export const costNames = computed(() => {
  const { costs = {}, budgets = {}, prism, destinations } = scenario.value;
  const { world: solved, outcome } = (prism && answer.value) || {};
  const rewards = Object.keys(outcome?.summary.costs ?? {}).filter((name) => !entry(solved?.scenario.costs, name));
  const names = [...new Set([...rewards, ...Object.keys(costs), ...Object.keys(budgets)])];
  return names.filter(
    (name) => name !== SUSPICION || !!entry(costs, name) || !(destinations ?? solved?.scenario.destinations),
  );
});

/** @type {(names: string[] | undefined, name: string) => string[] | undefined} */
const without = (names, name) => (names?.includes(name) ? names.filter((other) => other !== name) : undefined);

/** @type {Kind} */
const STOP = {
  title: "Stop",
  hints: ["Each stroke is a stop on the way to the target.", "Pick a state to make it the next stop, or no stop."],
  add(first) {
    const { stops = [] } = scenario.value;
    const under = stops.findIndex((stop) => first !== undefined && stop.includes(first));
    return (old, names) => extendStop(old, under < 0 ? stops.length : under, names);
  },
  remove: (old, name) =>
    old.stops?.some((stop) => stop.includes(name))
      ? withStops(
          old,
          old.stops.map((stop) => without(stop, name) ?? stop),
        )
      : undefined,
};

/** @type {Kind} */
const AVOID = {
  title: "Avoid",
  hints: ["Paint cells to keep out of: entering one fails.", "Pick a state to keep out of, or to allow again."],
  add: () => avoid,
  remove(old, name) {
    const left = without(old.avoid, name);
    return left && setAvoided(old, left);
  },
};

/** @type {Kind} */
const DECOY = {
  title: "Decoy",
  hints: [
    "Drop a decoy: a place that the agent may seem bound for.",
    "Pick a state that the agent may seem bound for.",
  ],
  add(first) {
    const { others = [] } = scenario.value.destinations ?? {};
    const under = others.findIndex((names) => first !== undefined && names.includes(first));
    return (old, names) => addDecoy(old, names, under < 0 ? others.length : under);
  },
  remove: removeDecoy,
};

/** @type {Kind} */
const SAFE = {
  title: "Safe",
  hints: [
    "Paint cells where nobody can lie in wait.",
    "Pick a state where nobody can lie in wait, or where one can again.",
  ],
  add: () => (old, names) => setSafe(old, names, true),
  remove: (old, name) => (old.safe?.includes(name) ? setSafe(old, [name], false) : undefined),
};

/** @type {(cost: string, title?: string) => Kind} */
const costKind = (cost, title = `Cost: ${shorten(cost, 16)}`) => ({
  title,
  cost,
  hints: ["Paint what a step from a cell costs.", "Pick a state to set what a step from it costs."],
  add: () => (old, names) => setCost(old, cost, names, amount.value, (old.grid && move.value) || undefined),
  remove: (old, name) => (costAt(old, cost, name) === amount.value ? setCost(old, cost, [name], undefined) : undefined),
});

/** @type {(label: string, title?: string) => Kind} */
const labelKind = (label, title = `Label: ${shorten(label, 16)}`) => ({
  title,
  label,
  hints: ["Paint a place that a formula can name.", "Pick a state to give it the label, or to take that away."],
  add: () => (old, names) => extendLabel(old, label, names),
  remove(old, name) {
    const left = without(entry(old.labels, label), name);
    return left && setLabel(old, label, left);
  },
});

/** A new cost or label has the key that it will keep, so the first stroke leaves it in hand. @type {import("@preact/signals").ReadonlySignal<Record<string, Kind>>} */
const kinds = computed(() => {
  const { costs = {}, labels = {}, mission } = scenario.value;
  const cost = freshCostName(costNames.value);
  const isTaken = (/** @type {string} */ name) =>
    !!entry(labels, name) || !!world.value?.model.prism?.labels.some((known) => known.name === name);
  const label = freshName("place", isTaken, 1);
  return Object.fromEntries([
    ...(mission ? [] : [["stop", STOP]]),
    ["avoid", AVOID],
    ["decoy", DECOY],
    ["safe", SAFE],
    ...Object.keys(costs).map((name) => [`cost ${name}`, costKind(name)]),
    [`cost ${cost}`, costKind(cost, "New cost")],
    ...Object.keys(labels).map((name) => [`label ${name}`, labelKind(name)]),
    [`label ${label}`, labelKind(label, "New label")],
  ]);
});

const chosen = computed(() => (entry(kinds.value, wanted.value) ? wanted.value : Object.keys(kinds.value)[0]));

/** Puts the tool in hand, with one kind of mark. @param {"decoy" | "safe"} kind */
export function pickUp(kind) {
  wanted.value = kind;
  toolName.value = "More";
  sheetOpen.value = false;
}

/** Keeps a cost or a label in hand under its new name. @type {(sort: "cost" | "label", from: string, to: string) => void} */
export function followRenaming(sort, from, to) {
  if (wanted.value === `${sort} ${from}`) wanted.value = `${sort} ${to}`;
}

const MOVES = { "": "Any move", up: "Up", down: "Down", left: "Left", right: "Right" };

function Kinds() {
  const { cost, label } = kinds.value[chosen.value];
  // The Task panel has the settings of what is being painted.
  useEffect(() => {
    if (panel.value === "state") panel.value = "task";
  }, []);
  useEffect(() => {
    inHand.value = { cost, label };
  }, [cost, label]);
  return (
    <div class="more-options">
      <Select
        bare
        label="What to mark"
        value={chosen.value}
        options={Object.fromEntries(Object.entries(kinds.value).map(([key, { title }]) => [key, title]))}
        onChange={(key) => (wanted.value = key)}
      />
      {cost !== undefined && (
        <NumberField
          bare
          label="Amount"
          {...costBounds()}
          value={amount.value}
          onChange={(next) => (amount.value = next)}
        />
      )}
      {cost !== undefined && scenario.value.grid && (
        <span class="wide-only">
          <Select bare label="Move" value={move.value} options={MOVES} onChange={(next) => (move.value = next)} />
        </span>
      )}
    </div>
  );
}

/** @returns {Partial<Tool>} */
export function moreTool() {
  const { hints, add, remove } = kinds.value[chosen.value];
  if (scenario.value.grid) {
    return {
      hint: `${hints[0]} Floor clears.`,
      paints: true,
      Options: Kinds,
      begin(spot, token, picture) {
        const apply = add(spot.name);
        return painting((old, cells) => apply(old, openNames(old, cells)))(spot, token, picture);
      },
    };
  }
  return {
    hint: hints[1],
    Options: Kinds,
    begin: ({ name }) =>
      name === undefined ? undefined : { end: () => edit((old) => remove(old, name) ?? add(name)(old, [name])) },
  };
}
