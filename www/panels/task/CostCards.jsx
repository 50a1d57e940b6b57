/** @import { Side } from "../../edit/costs.js" */
import { Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { budgetOf, changeCost, costBounds, freshCostName, renameCost, SIDES } from "../../edit/costs.js";
import { entry } from "../../edit/names.js";
import { SUSPICION } from "../../model/decoys.js";
import { edit, scenario } from "../../state/scenario.js";
import { shown } from "../../state/shown.js";
import { NumberField, Select, TextBox } from "../../ui/fields.jsx";
import { costTotal, plusOrMinus } from "../../ui/format.js";
import { IconButton } from "../../ui/IconButton.jsx";
import { refuse } from "../../ui/refusal.js";
import { costNames, followRenaming } from "../../world/more-tool.jsx";
import { Budget } from "./Budget.jsx";

const DIRECTIONS = { lower: "Lower", higher: "Higher", "": "Neither" };

/** @param {{ offered: boolean }} props */
export function CostCards({ offered }) {
  const add = () => edit((old) => changeCost(old, freshCostName(costNames.value), { default: 1 }));
  return (
    <>
      {costNames.value.map((cost, index) => (
        <CostCard key={index} cost={cost} />
      ))}
      {offered && (
        <button type="button" class="button small" onClick={add}>
          Add a cost
        </button>
      )}
    </>
  );
}

/** @param {{ cost: string }} props */
function CostCard({ cost }) {
  const [table, budget] = [entry(scenario.value.costs, cost), budgetOf(scenario.value, cost)];
  const { costs, cost_standard_deviations } = shown.value?.outcome.summary ?? {};
  const total = entry(costs, cost);
  const spread = plusOrMinus(entry(cost_standard_deviations, cost), total);
  // A slider stays when it is dragged to no limit.
  const [asked, setAsked] = useState(/** @type {Side[]} */ ([]));
  const sides = SIDES.filter((side) => budget[side] !== undefined || asked.includes(side));
  if (sides.length === 0) sides.push(table?.better === "higher" ? "at_least" : "at_most");
  const other = SIDES.find((side) => !sides.includes(side));

  /** @param {string} to */
  function rename(to) {
    if (to === cost) return undefined;
    if (to === "" || costNames.value.includes(to) || (to === SUSPICION && scenario.value.destinations))
      return refuse("Choose a name that no other cost has.");
    followRenaming("cost", cost, to);
    edit((old) => renameCost(old, cost, to));
  }
  return (
    <section class="card stack" aria-label={`Cost ${cost}`}>
      <div class="card-row">
        {table ? (
          <TextBox class="action-name" aria-label="Cost name" value={cost} onChange={rename} />
        ) : (
          <h3>{cost}</h3>
        )}
        <span class={`hint total ${shown.value?.stale ? "stale" : ""}`} data-value={total}>
          {total !== undefined && [costTotal(total, 4), spread, "a run"].filter(Boolean).join(" ")}
        </span>
        {table && (
          <IconButton icon={Trash2} label="Remove this cost" onClick={() => edit((old) => renameCost(old, cost))} />
        )}
      </div>
      {table && (
        <NumberField
          label="A step costs, unless painted"
          value={table.default ?? 0}
          {...costBounds()}
          onChange={(amount) => edit((old) => changeCost(old, cost, { default: amount }))}
        />
      )}
      {table && (
        <Select
          label="Better when"
          value={table.better ?? ""}
          options={DIRECTIONS}
          onChange={(better) => edit((old) => changeCost(old, cost, { better: better || undefined }))}
        />
      )}
      {sides.map((side) => (
        <Budget key={side} cost={cost} side={side} onUse={() => setAsked(sides)} />
      ))}
      {other && (
        <button type="button" class="link" onClick={() => setAsked(SIDES)}>
          Add {other === "at_least" ? "a lower" : "an upper"} limit
        </button>
      )}
    </section>
  );
}
