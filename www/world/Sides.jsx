import { learnt } from "../state/learnt.js";
import { scenario } from "../state/scenario.js";
import { layer } from "../state/view.js";
import { Choice } from "../ui/fields.jsx";
import { count } from "../ui/format.js";
import { narrow } from "../ui/screen.js";

/** The layer that shows what this world's observer is after. */
const observersLayer = () => (scenario.value.destinations ? "belief" : scenario.value.expects ? "departure" : "learnt");

/** The switch between what the agent does and what the observer makes of it. */
export function Sides() {
  const options = narrow.value
    ? { agent: "Agent", observer: "Observer" }
    : { agent: "What the agent does", observer: "What the observer learns" };
  return (
    <Choice
      bare
      label="Whose side to show"
      value={[observersLayer(), "learnt"].includes(layer.value) ? "observer" : "agent"}
      options={options}
      onChange={(side) => (layer.value = side === "observer" ? observersLayer() : "visits")}
    />
  );
}

/** What the observer has seen so far, in words. */
export function Seen() {
  const { runs = 0, seen = new Float64Array() } = learnt.value ?? {};
  const moves = Math.round(seen.reduce((sum, times) => sum + times, 0));
  const guesses = narrow.value ? "" : ", and guesses each next move from those";
  return `It has seen ${count(moves, "move")} in ${count(runs, "run")}${guesses}.`;
}
