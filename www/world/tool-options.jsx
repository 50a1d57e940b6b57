/** The settings of single tools. */
import { computed } from "@preact/signals";
import { observedRule } from "../model/watching.js";
import { range } from "../model/world.js";
import { world } from "../state/answer.js";
import { edit, scenario } from "../state/scenario.js";
import { Select } from "../ui/fields.jsx";
import { narrow } from "../ui/screen.js";
import { gateGroup, strength } from "./tool.js";

const groupCount = computed(() => scenario.value.gate_groups?.length ?? 0);

export function GateGroups() {
  const count = groupCount.value;
  const groups = range(0, count + 1).map((group) => [group, group < count ? `Group ${group + 1}` : "New group"]);
  return (
    count > 0 && (
      <Select
        bare
        label="Gate group"
        value={`${Math.min(gateGroup.value, count)}`}
        options={Object.fromEntries(groups)}
        onChange={(group) => (gateGroup.value = Number(group))}
      />
    )
  );
}

/** Whether a rule such as "all" says what is observed, and not a list, a mask or the cameras. */
const observesByRule = computed(() => ["all", "choices"].includes(observedRule(scenario.value, world.value)));

const STRENGTHS = { 100: "Always", 75: "75% of runs", 50: "50% of runs", 25: "25% of runs", 10: "10% of runs" };

/** A phone has room for one of the two. */
export const Strength = () =>
  narrow.value && observesByRule.value && strength.value === 1 ? (
    <StartFromNone />
  ) : (
    <>
      <Select
        bare
        label="Watched"
        value={`${100 * strength.value}`}
        options={STRENGTHS}
        onChange={(share) => (strength.value = share / 100)}
      />
      <StartFromNone />
    </>
  );

const StartFromNone = () =>
  observesByRule.value && (
    <button
      type="button"
      class="button small"
      title="Every state is observed now"
      onClick={() => edit((old) => ({ ...old, observed: [] }))}
    >
      Start from none
    </button>
  );
