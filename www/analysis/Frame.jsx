import "./analysis.css";
import { setback } from "../state/answer.js";
import { Trouble } from "./Trouble.jsx";

/**
 * What surrounds an analysis of the current scenario: its heading, its controls, and why it has nothing to show.
 * @param {object} props
 * @param {string} props.title
 * @param {string} props.lead
 * @param {import("preact").ComponentChildren} props.controls
 * @param {import("./use-answer.js").Answer<unknown>} props.answer
 * @param {import("preact").ComponentChildren} props.children
 */
export function Frame({ title, lead, controls, answer, children }) {
  const obstacle = setback.value?.kind === "cancelled" ? undefined : setback.value?.message;
  const busy = answer.busy && !obstacle;
  return (
    <section class="view analysis" aria-label={title} aria-busy={busy}>
      <header>
        <h2>
          {title}
          <span class="working" role="status">
            {busy && "Working…"}
          </span>
        </h2>
        <p>{lead}</p>
      </header>
      <div class="analysis-controls">{controls}</div>
      {obstacle ? <p class="callout">{obstacle}</p> : <Trouble answer={answer} />}
      {!obstacle && <div class={answer.stale ? "findings stale" : "findings"}>{children}</div>}
    </section>
  );
}
