import { costAt, costBounds, setCost } from "../../edit/costs.js";
import { HIDE } from "../../model/world.js";
import { edit, scenario } from "../../state/scenario.js";
import { NumberField } from "../../ui/fields.jsx";
import { exact } from "../../ui/format.js";

/** What a step from a state costs, and what each action adds. @param {{ name: string, world: import("../../model/world.js").World }} props */
export function StateCosts({ name, world }) {
  const state = world.find(name);
  const actions =
    state < 0
      ? []
      : world
          .actions(state)
          .map((action) => world.actionName(action))
          .filter((action) => action !== HIDE);
  if (actions.length === 0) return null;
  return Object.entries(scenario.value.costs ?? {}).map(([cost, table]) => (
    <section key={cost} class="card stack state-costs" aria-label={`Cost ${cost} here`}>
      <h3>Cost: {cost}</h3>
      {[undefined, ...actions].map((action) => {
        /** @param {number} [amount] */
        const set = (amount) => edit((old) => setCost(old, cost, [name], amount, action));
        return (
          <NumberField
            key={`${name} ${action}`}
            label={action === undefined ? "A step from here" : `${action} adds`}
            value={costAt(scenario.value, cost, name, action)}
            placeholder={exact(action === undefined ? (table.default ?? 0) : 0)}
            {...costBounds()}
            onChange={set}
            onClear={set}
          />
        );
      })}
    </section>
  ));
}
