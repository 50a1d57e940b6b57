/** The limits that a trade-off can vary: how each is named, read from a scenario and set in one. */
/** @import { Curve, Scenario } from "../engine/types.js" */
import { budgetOf, setBudget } from "../edit/costs.js";
import { sameEntries } from "../edit/names.js";
import { costTotal, percent, rounded } from "../ui/format.js";

/**
 * @typedef {object} Limit
 * @property {string} name
 * @property {string} axis
 * @property {typeof percent} write
 * @property {(scenario: Scenario) => number | "max" | undefined} get
 * @property {(scenario: Scenario, limit: number) => Scenario} set
 */

/** @type {Record<string, Limit>} */
export const LIMITS = {
  reach: {
    name: "Reach",
    axis: "Required probability of reaching a target",
    write: percent,
    get: ({ reach }) => (typeof reach === "number" ? reach : "max"),
    set: (scenario, reach) => ({ ...scenario, reach }),
  },
  max_steps: {
    name: "Step limit",
    axis: "Most expected steps",
    write: rounded,
    get: ({ max_steps }) => max_steps ?? undefined,
    set: (scenario, max_steps) => ({ ...scenario, max_steps }),
  },
  ambush: {
    name: "Cap on ambush",
    axis: "Most expected entries into an exposed state",
    write: rounded,
    get: ({ max_ambush }) => max_ambush ?? undefined,
    set: (scenario, max_ambush) => ({ ...scenario, max_ambush }),
  },
};

/** The limit that a curve varies. @type {(curve: Pick<Curve, "vary" | "at_least">) => Limit} */
export function limitOf({ vary, at_least }) {
  if (Object.hasOwn(LIMITS, vary)) return LIMITS[vary];
  const side = at_least ? "at_least" : "at_most";
  return {
    name: `Budget on ${vary}`,
    axis: `${at_least ? "Least" : "Most"} expected ${vary}`,
    write: costTotal,
    get: (scenario) => budgetOf(scenario, vary)[side] ?? undefined,
    set: (scenario, limit) => setBudget(scenario, vary, side, limit),
  };
}

/** Whether one scenario's curve is another's too: they differ only in the objective and the varied limit. @type {(a: Scenario, b: Scenario, curve: Curve) => boolean} */
export function haveSameCurve(a, b, curve) {
  /** @type {(scenario: Scenario) => Record<string, unknown>} */
  function rest(scenario) {
    const { objective: _, budgets, ...others } = limitOf(curve).set(scenario, 0);
    return { ...others, budgets: JSON.stringify(budgets) };
  }
  return sameEntries(rest(a), rest(b));
}

/** A limit is rounded to its loose side, so that it can be met as it is written. @type {(curve: Pick<Curve, "at_least">) => import("../ui/format.js").Direction} */
export const looseSide = ({ at_least }) => (at_least ? "down" : "up");

/** Writes limits with as many digits as it takes for no two to read alike. @type {(limits: number[], curve: Pick<Curve, "vary" | "at_least">) => string[]} */
export function labelsOf(limits, curve) {
  for (let digits = 3; ; digits++) {
    const labels = limits.map((limit) => limitOf(curve).write(limit, digits, looseSide(curve)));
    if (digits === 17 || new Set(labels).size === limits.length) return labels;
  }
}
