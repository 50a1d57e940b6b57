/** What to place, as links keep it. */
/** @import { PlaceOptions, Scenario } from "../../engine/types.js" */
import { integerBetween, linked } from "../../state/view.js";
import { Check, Choice, NumberField, TextField } from "../../ui/fields.jsx";

const MODES = { best: "Best", random: "Random", spots: "Each spot", yours: "Your turn" };

const MOST_CAMERAS = 1000;
const LONGEST_RANGE = 300;
const LONGEST_SEARCH = 86_400;

export const mode = linked("placing", "best", (value) => Object.hasOwn(MODES, value));
export const keepsCameras = linked("keep-cameras", true);
export const keepsObserved = linked("keep-observed", true);
export const timeLimit = linked("seconds", 60, (value) => value >= 1 && value <= LONGEST_SEARCH);
const cameras = linked("cameras", 2, integerBetween(1, MOST_CAMERAS));
const range = linked("range", 4, (value) => value >= 0 && value <= LONGEST_RANGE);
const field = linked("field", 360, (value) => value >= 1 && value <= 360);
const stands = linked("stands", "");

/** The scenario that new cameras add to. @type {(scenario: Scenario) => Scenario} */
export const beforePlacing = (scenario) => ({
  ...scenario,
  observed: keepsObserved.value ? scenario.observed : undefined,
  cameras: keepsCameras.value ? scenario.cameras : undefined,
});

/** @type {(scenario: Scenario) => PlaceOptions & { cameras: number }} */
export const optionsFor = ({ grid }) => ({
  cameras: mode.value === "spots" ? 1 : cameras.value,
  range: grid && range.value,
  field_of_view: grid && field.value,
  candidates: stands.value.trim() || undefined,
  random: mode.value === "random",
});

/** @param {{ scenario: Scenario }} props */
export function Settings({ scenario }) {
  /** @type {(setting: { value: number }) => { value: number, onChange: (value: number) => void }} */
  const bound = (setting) => ({ value: setting.value, onChange: (value) => (setting.value = value) });
  const observesAny = Array.isArray(scenario.observed) ? scenario.observed.length > 0 : !!scenario.observed;
  const searches = mode.value !== "spots";
  return (
    <>
      <Choice label="Show" bare options={MODES} value={mode.value} onChange={(value) => (mode.value = value)} />
      {searches && <NumberField label="Cameras" integer min={1} max={MOST_CAMERAS} {...bound(cameras)} />}
      {scenario.grid && <NumberField label="Range" min={0} max={LONGEST_RANGE} {...bound(range)} />}
      {scenario.grid && <NumberField label="Field of view (°)" min={1} max={360} {...bound(field)} />}
      <TextField
        label="May stand at"
        placeholder="anywhere"
        title={`States, labels or conditions, such as ${scenario.grid ? "r2c3, row=0, column>4" : "a, b"}`}
        value={stands.value}
        onChange={(text) => {
          stands.value = text;
        }}
      />
      {searches && <NumberField label="Time limit (s)" min={1} max={LONGEST_SEARCH} {...bound(timeLimit)} />}
      {observesAny && (
        <Check
          label="Keep what is observed"
          checked={keepsObserved.value}
          onChange={(checked) => (keepsObserved.value = checked)}
        />
      )}
      {!!scenario.cameras?.length && (
        <Check
          label="Keep the world's cameras"
          checked={keepsCameras.value}
          onChange={(checked) => (keepsCameras.value = checked)}
        />
      )}
    </>
  );
}
