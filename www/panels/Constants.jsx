import { constantsRefusal, draftConstants, proposeConstant } from "../state/prism.js";
import { scenario } from "../state/scenario.js";
import { Check, Problem, TextBox } from "../ui/fields.jsx";
import { readConstant } from "../ui/read-number.js";

/** @type {(name: string, text: string) => import("../ui/refusal.js").Refusal | undefined} */
function enter(name, text) {
  const value = readConstant(text);
  if (typeof value !== "string") return value;
  proposeConstant(name, value);
}

/** A PRISM model's constants. */
export function Constants() {
  const constants = Object.entries(scenario.value.prism?.constants ?? {});
  /** @type {Record<string, unknown>} */
  const shown = { ...scenario.value.prism?.constants, ...draftConstants.value };
  if (constants.length === 0) return null;
  return (
    <section class="card stack" aria-label="Constants">
      <h3>Constants</h3>
      {constants.map(([name, value], index) =>
        typeof value === "boolean" ? (
          <Check
            key={name}
            label={name}
            checked={`${shown[name]}` === "true"}
            onChange={(on) => proposeConstant(name, `${on}`)}
          />
        ) : (
          <div class="field inline" key={name}>
            <label for={`setup-constant-${index}`}>{name}</label>
            <TextBox
              id={`setup-constant-${index}`}
              class="number"
              value={`${shown[name]}`}
              onChange={(text) => enter(name, text)}
            />
          </div>
        ),
      )}
      <Problem text={constantsRefusal.value} />
    </section>
  );
}
