/** Edits of costs and their budgets. */
/** @import { BudgetSides, CostTable, Scenario } from "../engine/types.js" */
import { largestCost } from "../engine/rules.js";
import { entry, freshName, only, renameKeys } from "./names.js";

/** @typedef {keyof BudgetSides} Side */

/** @type {Side[]} */
export const SIDES = ["at_most", "at_least"];

/** What a box for a cost or a budget takes. */
export const costBounds = () => ({ min: -largestCost(), max: largestCost() });

/** @type {<T>(record: Record<string, T>) => Record<string, T> | undefined} */
const unlessEmpty = (record) => (Object.keys(record).length > 0 ? record : undefined);

/** Without a value, the key goes. @type {<T>(record: Record<string, T> | undefined, key: string, value: T | undefined) => Record<string, T> | undefined} */
const withEntry = (record = {}, key, value) =>
  unlessEmpty(value === undefined ? renameKeys(record, only(key)) : { ...record, [key]: value });

/** A bare number is an upper limit. @type {(scenario: Scenario, cost: string) => BudgetSides} */
export function budgetOf({ budgets }, cost) {
  const budget = entry(budgets, cost) ?? {};
  return typeof budget === "number" ? { at_most: budget } : budget;
}

/** Every side of every budget. @type {(scenario: Scenario) => { cost: string, side: Side, limit: number }[]} */
export const budgetsOf = (scenario) =>
  Object.keys(scenario.budgets ?? {}).flatMap((cost) =>
    SIDES.flatMap((side) => {
      const limit = budgetOf(scenario, cost)[side];
      return typeof limit === "number" ? [{ cost, side, limit }] : [];
    }),
  );

/** Sets one side of a budget, or without a limit removes it. @type {(scenario: Scenario, cost: string, side: Side, limit?: number) => Scenario} */
export function setBudget(scenario, cost, side, limit) {
  const sides = { ...budgetOf(scenario, cost), [side]: limit };
  return {
    ...scenario,
    budgets: withEntry(scenario.budgets, cost, sides.at_least === undefined ? sides.at_most : sides),
  };
}

/** @type {(taken: string[]) => string} */
export const freshCostName = (taken) =>
  taken.includes("energy") ? freshName("cost", (name) => taken.includes(name), 2) : "energy";

/** Makes the cost if it is new, as one that is better when lower. @type {(scenario: Scenario, cost: string, change: CostTable) => Scenario} */
export const changeCost = (scenario, cost, change) => ({
  ...scenario,
  costs: { ...scenario.costs, [cost]: { ...(entry(scenario.costs, cost) ?? { better: "lower" }), ...change } },
});

/** Without a new name, the cost goes with its budget, and is no longer the objective. @type {(scenario: Scenario, from: string, to?: string) => Scenario} */
export const renameCost = (scenario, from, to) => ({
  ...scenario,
  costs: unlessEmpty(renameKeys(scenario.costs ?? {}, only(from, to))),
  budgets: unlessEmpty(renameKeys(scenario.budgets ?? {}, only(from, to))),
  ...(scenario.objective === `cost:${from}` && { objective: to && `cost:${to}` }),
});

/** What a step from a state costs, or what an action there adds, if that is listed. @type {(scenario: Scenario, cost: string, state: string, action?: string) => number | undefined} */
export function costAt({ costs }, cost, state, action) {
  const { states, actions } = entry(costs, cost) ?? {};
  return action === undefined ? entry(states, state) : entry(entry(actions, state), action);
}

/**
 * Sets what a step from some states costs, or what an action there adds. Without an amount, they are not listed.
 * @type {(scenario: Scenario, cost: string, names: string[], amount: number | undefined, action?: string) => Scenario}
 */
export function setCost(scenario, cost, names, amount, action) {
  const changed = new Set(names.filter((name) => costAt(scenario, cost, name, action) !== amount));
  if (changed.size === 0) return scenario;
  /** @type {<T>(record: Record<string, T> | undefined, value: (name: string) => T | undefined) => Record<string, T> | undefined} */
  const rewritten = (record = {}, value) =>
    unlessEmpty(
      Object.fromEntries(
        [...new Set([...Object.keys(record), ...changed])].flatMap((name) => {
          const next = changed.has(name) ? value(name) : record[name];
          return next === undefined ? [] : [[name, next]];
        }),
      ),
    );
  const { states, actions } = entry(scenario.costs, cost) ?? {};
  return changeCost(
    scenario,
    cost,
    action === undefined
      ? { states: rewritten(states, () => amount) }
      : { actions: rewritten(actions, (name) => withEntry(entry(actions, name), action, amount)) },
  );
}
