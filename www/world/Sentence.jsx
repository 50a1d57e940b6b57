/** The result in plain words, or why there is none and what to do about it. */
/** @import { ComponentChildren } from "preact" */
/** @import { Offer } from "../ui/notices.js" */
/** @import { Summary } from "../engine/types.js" */

import { ChevronDown, ChevronUp } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { HIDING, SUSPICION } from "../model/decoys.js";
import { answer, setback, solved } from "../state/answer.js";
import { attacks } from "../state/attacks.js";
import { edit, opening } from "../state/scenario.js";
import { baseline, handMade, handMadeOutcome, shown } from "../state/shown.js";
import { embedded, policyName } from "../state/view.js";
import { amount, apart, count, denoised, numeric, percent, plusOrMinus, rounded, runsToLearn } from "../ui/format.js";
import { IconButton } from "../ui/IconButton.jsx";
import { wordsFor } from "../ui/objectives.js";
import { onDemand } from "../ui/on-demand.js";
import { narrow } from "../ui/screen.js";
import { Explained, Term } from "../ui/Term.jsx";
import { deadEnd } from "./dead-ends.js";

const verdicts = onDemand(() => import("./verdict.js"));

/** In an embed the sentence is all the text there is, so it is never cut short. */
const isTerse = () => narrow.value && !embedded.value;

export function Sentence() {
  const { outcome, byHand, stale } = shown.value ?? {};
  const stuck = deadEnd();
  if (stuck) {
    const { text, offers } = stuck;
    return (
      <Slot kind={`dead-end ${stale && !setback.value ? "stale" : ""}`} offers={offers} busy={!offers} alerts>
        <Explained text={text} />
      </Slot>
    );
  }
  const failure = handMade.value && solved.value && handMadeOutcome.value.error;
  const Said = byHand ? HandMade : Optimum;
  return (
    <Slot
      kind={stale && !failure ? "outdated" : ""}
      offers={byHand || failure ? [SHOW_OPTIMUM] : brisker()}
      busy={stale}
    >
      {failure || (outcome?.evaluation ? <Said {...outcome.summary} /> : "Solving…")}
    </Slot>
  );
}

const SHOW_OPTIMUM = { label: "Show the optimum", run: () => (policyName.value = "") };

/** The step limit that the core has tried for a policy that dawdles. @returns {Offer[]} */
function brisker() {
  const note = solved.value?.outcome.summary.note_details.find((note) => note.kind === "dawdles");
  const max_steps = note?.brisk?.max_steps;
  if (max_steps === undefined) return [];
  return [{ label: `Limit it to ${count(max_steps, "step")}`, run: () => edit((old) => ({ ...old, max_steps })) }];
}

/**
 * A place of fixed size. A text that does not fit can be unfolded over what lies below, which stays where it is.
 * @param {{ kind: string, offers?: Offer[], busy?: boolean, alerts?: boolean, children: ComponentChildren }} props
 */
function Slot({ kind, offers = [], busy, alerts, children }) {
  const box = useRef(/** @type {HTMLDivElement | null} */ (null));
  const [isCut, setCut] = useState(false);
  const [unfolded, setUnfolded] = useState(false);
  useLayoutEffect(() => setUnfolded(false), [kind]);
  useEffect(() => {
    const element = box.current;
    if (!element) return;
    const overflows = (/** @type {Element} */ part) =>
      part.scrollHeight > part.clientHeight + 3 || part.scrollWidth > part.clientWidth + 3;
    const measure = () => setCut([...element.querySelectorAll("p, .offers")].some(overflows));
    // The text also changes without this component being rendered.
    const observers = [new ResizeObserver(measure), new MutationObserver(measure)];
    for (const observer of observers)
      observer.observe(element, { subtree: true, childList: true, characterData: true });
    return () => observers.map((observer) => observer.disconnect());
  }, []);
  return (
    <div class="sentence-slot">
      <div ref={box} id="sentence" class={`sentence ${kind}`} data-unfolded={unfolded} aria-busy={busy}>
        <p
          class={kind === "outdated" ? "stale" : undefined}
          role={alerts ? "alert" : undefined}
          aria-live={alerts ? undefined : "polite"}
        >
          {children}
        </p>
        {(isCut || unfolded) && (
          <IconButton
            icon={unfolded ? ChevronUp : ChevronDown}
            label={unfolded ? "Show less" : "Show all of it"}
            onClick={() => setUnfolded(!unfolded)}
          />
        )}
        <div class="offers">
          {alerts && busy && <span class="hint late">Checking the ways out…</span>}
          {offers.map(({ label, run }, index) => (
            <button
              key={label}
              type="button"
              class={`button small ${alerts && index === 0 ? "primary" : ""}`}
              onClick={run}
            >
              {label}
            </button>
          ))}
        </div>
      </div>
    </div>
  );
}

/** What leaks, gates included. @type {(summary: Summary) => number} */
const leakOf = ({ information = 0, gate_information = 0, divergence }) =>
  denoised(numeric(divergence ?? information) + numeric(gate_information));

/** The chance of reaching a target, written so that it never looks like a limit that it misses. @param {Summary} summary */
function reachOf({ reach_probability = 0 }) {
  const required = answer.value?.outcome.summary.reach ?? 0;
  return reach_probability < required - 1e-9
    ? apart(reach_probability, required, percent)[0]
    : percent(reach_probability);
}

/** @param {Summary} summary */
export function Doings(summary) {
  const [leak, steps] = [leakOf(summary), rounded(summary.expected_steps ?? 0)];
  const spread = plusOrMinus(summary.steps_standard_deviation, summary.expected_steps);
  const gates = denoised(summary.gate_information ?? 0);
  const [unit, term] =
    summary.divergence === undefined
      ? /** @type {const} */ (["unit", "information"])
      : /** @type {const} */ (["bit", "evidence"]);
  const time = (
    <>
      <b>{steps}</b> {spread && !isTerse() ? <Term of="spread">{spread}</Term> : spread}
      {spread && " "}
      {steps === "1" && !spread ? "step" : "steps"}
    </>
  );
  const suspicion = summary.objective === HIDING && <b>{amount(summary.value ?? 0)}</b>;
  if (isTerse()) {
    return (
      <>
        {suspicion ? (
          <>suspected for {suspicion} steps</>
        ) : (
          <>
            leaks <b>{rounded(leak)}</b>
          </>
        )}
        , {answer.value?.world.model.mission ? "succeeds" : "arrives"} <b>{reachOf(summary)}</b>, in {time}.
      </>
    );
  }
  const leaks = (
    <>
      leaks <b>{leak === 0 ? "no" : leak === Infinity ? "infinite" : rounded(leak)}</b>
      {leak > 0 && leak < Infinity ? ` ${unit}${rounded(leak) === "1" ? "" : "s"} of` : ""}{" "}
      <Term of={term}>{term}</Term>
      {gates > 0 && leak < Infinity && ` (${rounded(gates)} at the gates)`}
    </>
  );
  return (
    <>
      {suspicion ? <>shows its destination for about {suspicion} watched steps</> : leaks}, and{" "}
      {answer.value?.world.model.mission ? "completes the mission" : "reaches the target"} <b>{reachOf(summary)}</b> of
      the time, in {time}.
    </>
  );
}

/** How long the moves stay secret, beside the shortest route's. @param {{ shortest?: number | string | null }} props */
function Learning({ shortest }) {
  const own = attacks.value?.runs_to_learn;
  if (own === undefined || own === null) return null;
  const rival = shortest ? runsToLearn(shortest) : undefined;
  if (own === "inf") return <>An observer never sees it move.</>;
  if (isTerse()) {
    const beside = rival ? ` (shortest route: ${rival})` : "";
    return <>{`An observer learns its moves in ${runsToLearn(own)} ${own === 1 ? "run" : "runs"}${beside}.`}</>;
  }
  const runs = own === 1 ? "one run" : `${numeric(own) > 1e6 ? "" : "about "}${runsToLearn(own)} runs`;
  const against =
    shortest === "inf"
      ? "; it never sees the shortest route"
      : rival
        ? `, against ${rival} for the shortest route`
        : "";
  return <>{`An observer needs ${runs} to learn the moves${against}.`}</>;
}

/** What another policy does, by the measure that the sentence has given. @param {{ other: Summary, isHiding: boolean }} props */
function Against({ other, isHiding }) {
  const leak = leakOf(other) === Infinity ? "infinitely much" : rounded(leakOf(other));
  const does = isHiding ? `has a suspicion of ${amount(other.costs?.[SUSPICION] ?? 0)}` : `leaks ${leak}`;
  return <>{`${wordsFor(other.objective).policy} ${does} in ${count(numeric(other.expected_steps ?? 0), "step")}.`}</>;
}

/** @param {Summary} summary */
function Optimum(summary) {
  const { result, stale } = baseline.value;
  const other =
    result?.opening === opening.value && result.summary.objective !== summary.objective ? result : undefined;
  const proved = summary.status === "optimal" && answer.value?.final;
  const isLearnt = summary.objective === "information" && summary.divergence === undefined;
  const isBehind = (stale && !!other) || (isLearnt && !!attacks.value?.stale);
  return (
    <>
      {!isTerse() && <Explained text={proved ? wordsFor(summary.objective).policy : "The best policy found so far"} />}{" "}
      <Doings {...summary} />{" "}
      <span class={isBehind && solved.value ? "stale" : undefined}>
        {isLearnt ? (
          <Learning shortest={other?.attacks?.runs_to_learn} />
        ) : (
          other && <Against other={other.summary} isHiding={summary.objective === HIDING} />
        )}
      </span>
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
      Your policy <Doings {...summary} /> <span>{verdicts()?.verdict(summary)}</span>
    </>
  );
}
