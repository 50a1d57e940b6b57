/** @import { Facts } from "../world/facts.js" */
import { actionsOf, hasState } from "../edit/graph.js";
import { entry } from "../edit/names.js";
import { ownPolicyName, policyNamed, rebalance, setChoice } from "../edit/policy.js";
import { chanceOf } from "../edit/rows.js";
import { cellNamed, HIDE } from "../model/world.js";
import { world } from "../state/answer.js";
import { edit, scenario } from "../state/scenario.js";
import { handMade, shown } from "../state/shown.js";
import { policyName, selected } from "../state/view.js";
import { Slider } from "../ui/fields.jsx";
import { count, rough, rounded } from "../ui/format.js";
import { Formulas } from "../world/Formulas.jsx";
import { factsOf, kindOf } from "../world/facts.js";
import { StageVisits } from "../world/StageVisits.jsx";
import { verdict } from "../world/verdict.js";
import { CameraEditors } from "./CameraEditor.jsx";
import { CellEditor } from "./CellEditor.jsx";
import { StateEditor } from "./StateEditor.jsx";
import { StateCosts } from "./task/StateCosts.jsx";
import { StateWatching } from "./Watching.jsx";

/** The most successors that are listed. */
const LISTED = 12;

export function Inspector() {
  const name = selected.value;
  const { grid, prism, variables } = scenario.value;
  const cell = cellNamed(name);
  if (!world.value) return null;
  const exists = grid
    ? cell && grid.rows[cell.row]?.[cell.column]
    : world.value.find(name) >= 0 || hasState(scenario.value, name);
  if (!exists)
    return (
      <p class="hint">Pick a state with the Inspect tool to see its policy and its numbers, and to change them.</p>
    );
  const facts = factsOf(name);
  const tags = [
    ...world.value.labels.flatMap((label) =>
      label.states.includes(world.value?.plain.find(name) ?? -1) ? label.name : [],
    ),
    ...(prism && world.value.shortName(world.value.find(name)) !== name ? name.split("&") : []),
    ...(entry(variables?.values, name) ?? []).map((value, index) => `${variables?.names[index]}=${value}`),
  ];
  const known =
    grid || prism ? facts?.actions.map((action) => action.name) : Object.keys(actionsOf(scenario.value, name));
  // What is edited comes before what follows from it, and keeps its size whatever the answer is.
  return (
    <div class="stack" id="inspector">
      <h3 class="state-name" title={name}>
        {name} <span class="muted">{kindOf(name)}</span>
      </h3>
      {tags.length > 0 && <p class="hint">{tags.join(", ")}</p>}
      <CameraEditors name={name} />
      <StageVisits name={name} picks />
      {!!known?.length && <Choices name={name} names={known} facts={facts} />}
      {grid ? <CellEditor name={name} /> : <StateEditor name={name} world={world.value} />}
      <StateWatching name={name} />
      <StateCosts name={name} world={world.value} />
      {facts && <Consequences facts={facts} />}
    </div>
  );
}

/**
 * The policy at a state. Moving a slider changes a hand-made policy, which follows the optimum elsewhere.
 * @param {{ name: string, names: string[], facts: Facts | undefined }} props `names` are the scenario's actions.
 */
function Choices({ name, names, facts }) {
  const hiding =
    scenario.value.may_hide && !names.includes(HIDE) && facts?.actions.some((action) => action.name === HIDE);
  const actions = hiding ? [...names, HIDE] : names;
  // Under a mission a row is for one stage, and a row without a stage is for all that have none.
  const key = facts?.fullName ?? name;
  const ownKey = entry(handMade.value?.states, key) ? key : name;
  const own = entry(handMade.value?.states, ownKey);
  const probabilities = actions.map((action) =>
    own
      ? chanceOf(entry(own, action) ?? 0)
      : (facts?.actions.find((known) => known.name === action)?.probability ?? Number.NaN),
  );
  /** @param {Record<string, number>} [row] */
  function choose(row) {
    const policy = handMade.value?.name ?? ownPolicyName(scenario.value);
    edit((old) => setChoice(old, policy, row ? key : ownKey, row), `policy at ${key}`);
    policyName.value = policyNamed(scenario.value, policy) ? policy : "";
  }
  /** @type {(index: number, probability: number) => void} */
  const slide = (index, probability) =>
    choose(Object.fromEntries(rebalance(probabilities, index, probability).map((p, action) => [actions[action], p])));
  const titles = actions.map((action) => world.value?.actionTitle(action) ?? action);
  const longest = titles.reduce((most, { length }) => Math.max(most, length), 0);
  const disabled = !facts || actions.length < 2 || probabilities.some(Number.isNaN);
  return (
    <section class="choices" aria-label="Policy" style={{ "--longest": `${longest + 1}ch` }}>
      <h4>
        {handMade.value?.name ?? "Policy"}
        {key !== name && ` at stage ${key.slice(name.length + 1)}`}
      </h4>
      {titles.map((title, index) => (
        <Slider
          key={index}
          label={title}
          text={Number.isNaN(probabilities[index]) ? "–" : rough(probabilities[index])}
          {...{ value: probabilities[index] || 0, min: 0, max: 1, step: 0.01, disabled }}
          onInput={(probability) => slide(index, probability)}
        />
      ))}
      {shown.value?.byHand ? (
        <p class={`standing-note ${shown.value.stale ? "stale" : ""}`} id="verdict">
          {verdict(shown.value.outcome.summary)}{" "}
          {own && (
            <button type="button" class="link" onClick={() => choose()}>
              Reset this state
            </button>
          )}
        </p>
      ) : (
        <p class="standing-note hint">
          {!facts
            ? "There is no policy here now."
            : actions.length > 1
              ? "Move a slider to try your own policy against the optimum."
              : "With one action there is nothing to choose."}
        </p>
      )}
    </section>
  );
}

/** @param {{ facts: Facts }} props */
function Consequences({ facts }) {
  const { successors, stale } = facts;
  return (
    <div class={`stack ${stale ? "stale" : ""}`}>
      <section aria-label="Next state">
        <h4>Next state</h4>
        <ul class="bars">
          {successors.slice(0, LISTED).map(({ name, probability }) => (
            <li key={name} style={{ "--share": probability }}>
              <span>{name}</span> <span>{rounded(probability)}</span>
            </li>
          ))}
        </ul>
        {successors.length > LISTED && <p class="hint">and {count(successors.length - LISTED, "less likely one")}</p>}
      </section>
      <section aria-label={facts.expects ? "Departure" : "Transition information"}>
        {facts.expects ? (
          <h4>
            Departure, Σ <var>p</var> log₂(<var>p</var> / expected <var>p</var>)
          </h4>
        ) : (
          <h4>
            Transition information, 1 / Σ <var>p</var>(1 − <var>p</var>)
          </h4>
        )}
        <Formulas facts={facts} />
      </section>
    </div>
  );
}
