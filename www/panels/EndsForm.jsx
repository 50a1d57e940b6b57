import { useState } from "preact/hooks";
import { applyOverrides } from "../engine/index.js";
import { world } from "../state/answer.js";
import { edit, scenario } from "../state/scenario.js";
import { Problem } from "../ui/fields.jsx";
import { count } from "../ui/format.js";
import { messageOf, tell } from "../ui/notices.js";
import { takingIn } from "../ui/typing.js";

/** @typedef {"initial" | "target" | "observed"} Role */

/** Chooses the start, the targets and the observed states by name, label or expression, as the command line's options do. */
export function EndsForm() {
  const [typed, setTyped] = useState({ initial: "", target: "", observed: "" });
  const [error, setError] = useState("");
  const { grid, prism, targets, observed } = scenario.value;
  const [labels, variables] = [world.value?.labels ?? [], world.value?.variables ?? []];
  /** A PRISM model keeps its expressions, so they can be shown. @type {Record<Role, unknown>} */
  const kept = { initial: prism?.initial, target: prism && targets, observed: prism && observed };
  const lacks = world.value?.model.lacks ?? [];
  /** @type {[Role, string][]} */
  const fields = [
    ["initial", "Start"],
    ["target", "Target"],
  ];
  const asked =
    lacks.length > 0
      ? fields.filter(([, label]) => lacks.some((end) => end === label.toLowerCase()))
      : [...fields, /** @type {[Role, string]} */ (["observed", "Observed states"])];

  /** @param {SubmitEvent} event */
  async function submit(event) {
    event.preventDefault();
    const before = scenario.value;
    const given = asked.map(([role]) => [role, typed[role].trim()]).filter(([, text]) => text);
    if (given.length === 0) return setError("Name a state or a label first.");
    try {
      const { scenario: next, notes } = await takingIn(applyOverrides(before, Object.fromEntries(given)));
      edit((now) => (now === before ? next : now));
      for (const note of notes) tell(note);
      setTyped({ initial: "", target: "", observed: "" });
      setError("");
    } catch (failure) {
      setError(messageOf(failure));
    }
  }

  /** In a PRISM model a bare word is a formula before it is a label. @param {string} label */
  const written = (label) => (prism ? `"${label}"` : label);
  const example = grid
    ? "a cell, such as r5c12"
    : variables[0]
      ? `a label, or an expression such as ${variables[0]}=1`
      : "states or labels";
  return (
    <form class="card stack" aria-label="Start and target" onSubmit={submit}>
      <h3>{lacks.length > 0 ? `Choose the ${lacks.join(" and the ")}` : "Choose states by name or label"}</h3>
      {asked.map(([role, label]) => (
        <div class="field" key={role}>
          <label for={`choose-${role}`}>{label}</label>
          <input
            id={`choose-${role}`}
            type="text"
            autocapitalize="off"
            placeholder={Array.isArray(kept[role]) ? kept[role].join(", ") : example}
            value={typed[role]}
            onInput={({ currentTarget }) => setTyped({ ...typed, [role]: currentTarget.value })}
          />
          <div class="chips">
            {labels.map(({ name, states }) => (
              <button
                key={name}
                type="button"
                class="chip"
                title={count(states.length, "state")}
                aria-pressed={typed[role] === written(name)}
                disabled={states.length === 0}
                onClick={() => setTyped({ ...typed, [role]: written(name) })}
              >
                {name}
              </button>
            ))}
          </div>
        </div>
      ))}
      {variables.length > 0 && <p class="hint">Variables: {variables.join(", ")}</p>}
      <Problem text={error} />
      <button type="submit" class="button primary">
        Use these
      </button>
    </form>
  );
}
