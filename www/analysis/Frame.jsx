import "./analysis.css";
import { useRef } from "preact/hooks";
import { presets } from "../presets/index.js";
import { setback } from "../state/answer.js";
import { edit, scenario } from "../state/scenario.js";
import { view } from "../state/view.js";
import { narrow } from "../ui/screen.js";
import { Explained } from "../ui/Term.jsx";
import { Trouble } from "./Trouble.jsx";
import { Verdict } from "./Verdict.jsx";

/**
 * What surrounds an analysis of the current scenario: its heading, its controls, its verdict, and why it has nothing to show.
 * @param {object} props
 * @param {string} props.title
 * @param {string} props.lead
 * @param {import("preact").ComponentChildren} [props.controls]
 * @param {import("./use-answer.js").Answer<unknown>} props.answer
 * @param {string} [props.verdict] what the results come to, once all of them are in
 * @param {import("preact").ComponentChildren} props.children
 */
export function Frame({ title, lead, controls, answer, verdict, children }) {
  const obstacle = setback.value?.kind === "cancelled" ? undefined : setback.value?.message;
  const busy = answer.busy && !obstacle;
  // The last verdict stays for as long as its results do, so that they do not jump at each edit.
  const last = useRef(verdict);
  last.current = verdict ?? (answer.stale ? last.current : undefined);
  const meanwhile = last.current ?? "The verdict comes once all results are in.";
  // In one column the side panel comes last, too late for the note of an example that was made for this view.
  const made = presets.find((preset) => preset.view === view.value && preset.note === scenario.value.description);
  return (
    <section class="view analysis" aria-label={title} aria-busy={busy}>
      <header>
        <div class="analysis-heading">
          <h2>{title}</h2>
          {busy && <Working answer={answer} />}
        </div>
        <p>
          <Explained text={lead} />
        </p>
      </header>
      {!obstacle && <Verdict text={verdict ?? (busy ? meanwhile : undefined)} pending={!verdict} />}
      {narrow.value && made && (
        <p class="callout">
          <Explained text={made.note} />
        </p>
      )}
      {controls && <div class="analysis-controls">{controls}</div>}
      {obstacle ? <Obstacle /> : <Trouble answer={answer} />}
      {!obstacle && <div class={answer.stale ? "findings stale" : "findings"}>{children}</div>}
    </section>
  );
}

function Obstacle() {
  const { message, mend } = setback.value ?? {};
  return (
    <p class="callout row">
      {message}
      {mend && (
        <button type="button" class="button small" onClick={() => edit(mend.change)}>
          {mend.label}
        </button>
      )}
    </p>
  );
}

/** @param {{ answer: import("./use-answer.js").Answer<unknown> }} props */
function Working({ answer: { progress, cancel } }) {
  return (
    <span class="working late">
      <progress
        aria-label="Progress"
        {...(progress.value !== undefined && { value: progress.value })}
        key={progress.value === undefined}
      />
      <button type="button" class="button small" aria-label="Cancel this work" onClick={cancel}>
        Cancel
      </button>
    </span>
  );
}
