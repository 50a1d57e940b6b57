/** The slider of one side of a budget, with its range and its price. */
/** @import { Side } from "../../edit/costs.js" */
/** @import { Summary } from "../../engine/types.js" */
/** @import { Range } from "../../world/budget-range.js" */
import { useEffect, useRef, useState } from "preact/hooks";
import { budgetOf, costBounds, setBudget } from "../../edit/costs.js";
import { entry, sameEntries } from "../../edit/names.js";
import { range } from "../../model/world.js";
import { answer, solved } from "../../state/answer.js";
import { pause } from "../../state/remote.js";
import { edit, problem, scenario } from "../../state/scenario.js";
import { Slider } from "../../ui/fields.jsx";
import { costTotal, rounded } from "../../ui/format.js";
import { wordsFor } from "../../ui/objectives.js";
import { budgetRange } from "../../world/budget-range.js";

/** The positions of the slider, beside the one for no limit. */
const NOTCHES = 200;

/** The range does not depend on the limit itself, so it holds still under the thumb. @type {(cost: string, side: Side) => { range?: Range, stale: boolean }} */
function useRange(cost, side) {
  const [found, setFound] = useState(/** @type {{ range?: Range, of?: unknown }} */ ({}));
  const rest = { ...problem.value, budgets: JSON.stringify(setBudget(problem.value, cost, side).budgets), cost };
  const kept = useRef(rest);
  if (!sameEntries(kept.current, rest)) kept.current = rest;
  const of = kept.current;
  // The answer comes first, and has the processor to itself.
  const current = found.of === of ? undefined : solved.value;
  useEffect(() => {
    if (!current) return;
    const controller = new AbortController();
    const { signal } = controller;
    pause(100, signal)
      .then(() => budgetRange(current.world.scenario, cost, side, signal, current.outcome.summary))
      // The scenario's own solve says what is wrong with it.
      .catch(() => undefined)
      .then((range) => signal.aborted || setFound({ range, of }));
    return () => controller.abort();
  }, [of, current]);
  return { range: found.range, stale: found.of !== of };
}

/** The loose end of the slider stands for no limit. @param {{ cost: string, side: Side, onUse?: () => void }} props */
export function Budget({ cost, side, onUse }) {
  const [limit, isUpper] = [budgetOf(scenario.value, cost)[side], side === "at_most"];
  const { range: ends, stale } = useRange(cost, side);
  /** @param {number} [limit] */
  function set(limit) {
    onUse?.();
    edit((old) => setBudget(old, cost, side, limit), `budget ${side} ${cost}`);
  }
  /** Notches count from the tight end, which for a lower limit is on the right. @param {number} notch */
  const flipped = (notch) => (isUpper ? notch : NOTCHES - notch);
  const limits = range(0, NOTCHES).map((notch) => ends?.at(notch / NOTCHES) ?? 0);
  // Neighbouring notches may round to one limit, and the thumb has to stay on the one that it was moved to.
  const [moved, setMoved] = useState(-1);
  const first = limits.findIndex((at) => limit !== undefined && (isUpper ? at >= limit : at <= limit));
  const notch = limit !== undefined && limits[moved] === limit ? moved : first < 0 ? NOTCHES : first;
  const { best, spent } = ends ?? {};
  const said = [
    best !== undefined && `${isUpper ? "Least" : "Most"} possible: ${costTotal(best, 4, isUpper ? "up" : "down")}.`,
    spent !== undefined && `With no limit: ${costTotal(spent, 4)}.`,
  ];
  const summary = answer.value?.outcome.summary;
  return (
    <div class="budget" aria-busy={stale}>
      <Slider
        label={`Average ${cost}, at ${isUpper ? "most" : "least"}`}
        {...{ value: flipped(notch), min: 0, max: NOTCHES, step: 1, disabled: !ends }}
        box={{ value: limit, placeholder: "any", ...costBounds(), onChange: set, onClear: set }}
        spoken={limit === undefined ? "any" : rounded(limit, 6)}
        hint={said.filter(Boolean).join(" ")}
        onInput={(position) => {
          setMoved(flipped(position));
          set(limits[flipped(position)]);
        }}
      />
      <p class={`standing-note ${solved.value ? "" : "stale"}`}>
        {limit === undefined
          ? "No budget. Move the slider to set one."
          : summary && priceOf(summary, cost, side, limit)}
      </p>
    </div>
  );
}

/** A price is a slope: it holds for small changes only. @type {(summary: Summary, cost: string, side: Side, limit: number) => string} */
function priceOf({ budget_prices, costs, objective, value = 0, status }, cost, side, limit) {
  const [price, total] = [entry(budget_prices, cost), Number(entry(costs, cost))];
  if (price === undefined || status !== "optimal") return "A budget has a price only at an optimum.";
  const size = Math.max(1, Math.abs(limit));
  if (Math.abs(total - limit) > 1e-3 * size || price * size <= 1e-6 * Math.max(1, Math.abs(Number(value))))
    return "This limit costs nothing: the optimum would keep to it anyway.";
  return `At this rate, each unit ${side === "at_most" ? "more allowed" : "less required"} would ${wordsFor(objective).gain(rounded(price, 2))}.`;
}
