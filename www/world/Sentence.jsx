/** The result in plain words, or why there is none and what to do about it. */
/** @import { Summary } from "../engine/types.js" */
import { answer, setback, solved } from "../state/answer.js";
import { opening, scenario } from "../state/scenario.js";
import { baseline, handMadeFigures, shown } from "../state/shown.js";
import { policyName } from "../state/view.js";
import { apart, count, figure, numeric, percent } from "../ui/format.js";
import { deadEnd } from "./dead-ends.js";

export function Sentence() {
  const { outcome, byHand, stale } = shown.value ?? {};
  const stuck = deadEnd();
  if (stuck) {
    const look = `sentence dead-end ${stale && !setback.value ? "stale" : ""}`;
    return <WayOut {...stuck} class={look} id="sentence" alerts />;
  }
  const failure = scenario.value.policies && solved.value && handMadeFigures.value.error;
  return (
    <div class="sentence" id="sentence">
      <p class={stale && !failure ? "stale" : undefined} aria-live="polite" aria-busy={stale}>
        {failure ||
          (!outcome?.figures ? (
            "Solving…"
          ) : byHand ? (
            <HandMade {...outcome.summary} />
          ) : (
            <Optimum {...outcome.summary} />
          ))}
      </p>
      {(byHand || failure) && (
        <button type="button" class="button small" onClick={() => (policyName.value = "")}>
          Show the optimum
        </button>
      )}
    </div>
  );
}

/** @param {import("./dead-ends.js").DeadEnd & { class: string, id?: string, alerts?: boolean }} props */
export const WayOut = ({ text, offers, alerts, ...attributes }) => (
  <div {...attributes}>
    <p role={alerts ? "alert" : undefined}>{text}</p>
    {offers.map(({ label, run }, index) => (
      <button key={label} type="button" class={`button small ${index === 0 ? "primary" : ""}`} onClick={run}>
        {label}
      </button>
    ))}
  </div>
);

/** What leaks, gates included. @type {(summary: Summary) => number} */
const leakOf = ({ information = 0, gate_information = 0 }) => numeric(information) + numeric(gate_information);

/** @param {Summary} summary */
function Doings(summary) {
  const [leak, steps] = [leakOf(summary), figure(summary.expected_steps ?? 0)];
  const gates = numeric(summary.gate_information ?? 0);
  return (
    <>
      leaks <b>{leak === 0 ? "no" : leak === Infinity ? "infinite" : figure(leak)}</b>
      {leak > 0 && leak < Infinity ? " units of" : ""} information
      {gates > 0 && leak < Infinity && ` (${figure(gates)} at the gates)`}, and reaches the target{" "}
      <b>{percent(summary.reach_probability ?? 0)}</b> of the time, in <b>{steps}</b> {steps === "1" ? "step" : "steps"}{" "}
      on average.
    </>
  );
}

const SUBJECTS = {
  information: "The least inferable policy",
  entropy: "The policy with most entropy",
  steps: "The shortest route",
};

/** @param {Summary} summary */
function Optimum(summary) {
  const { result, stale } = baseline.value;
  const other =
    result?.opening === opening.value && result.summary.objective !== summary.objective ? result.summary : undefined;
  const proved = summary.status === "optimal" && answer.value?.final;
  return (
    <>
      {proved ? SUBJECTS[summary.objective] : "The best policy found so far"} <Doings {...summary} />{" "}
      {other && (
        <span class={stale && solved.value ? "stale" : undefined}>
          {SUBJECTS[other.objective]} leaks {leakOf(other) === Infinity ? "infinitely much" : figure(leakOf(other))} in{" "}
          {count(numeric(other.expected_steps ?? 0), "step")}.
        </span>
      )}
    </>
  );
}

/** @param {Summary} summary */
function HandMade(summary) {
  const { never_ends = [] } = summary;
  if (never_ends.length > 0) {
    const names = never_ends.slice(0, 4).join(", ") + (never_ends.length > 4 ? " and others" : "");
    return <>Under your policy some runs never end: they are caught for ever at {names}.</>;
  }
  return (
    <>
      Your policy <Doings {...summary} /> {verdict(summary)}
    </>
  );
}

/** How a hand-made policy stands against the limits and the optimum. @param {Summary} summary */
export function verdict({ admissible, value, objective, reach_probability = 0, expected_steps = 0, never_ends }) {
  const best = answer.value?.outcome.summary;
  if (best?.value === undefined || value === undefined) return "";
  if (never_ends?.length) return "Some of its runs never end.";
  const [mine, optimum] = [numeric(value), numeric(best.value)];
  if (!admissible) {
    const [reach, steps, limit] = [best.reach ?? 0, numeric(expected_steps), best.max_steps ?? Infinity];
    const [reached, required] = apart(reach_probability, reach, percent);
    const [taken, allowed] = apart(steps, limit);
    const fault =
      reach_probability < reach - 1e-9
        ? `it reaches ${reached} and must reach ${required}`
        : steps > limit
          ? `it takes ${taken} steps and may take ${allowed}`
          : "it hides, which only a least inferable policy may";
    return `It breaks the rules: ${fault}. It scores ${figure(mine)}, and the optimum ${figure(optimum)}.`;
  }
  const behind = objective === "entropy" ? optimum - mine : mine - optimum;
  if (behind === Infinity) return `A move that is certain gives it away; the optimum leaks ${figure(optimum)}.`;
  if (behind <= 1e-6 * Math.max(1, optimum)) return "That is as good as the optimum.";
  const share = optimum > 0 ? ` (${percent(behind / optimum, 2)})` : "";
  return `That is ${figure(behind)}${objective === "entropy" ? " bits" : ""}${share} behind the optimum of ${figure(optimum)}.`;
}
