import { useState } from "preact/hooks";
import { formatScenario } from "../engine/index.js";
import { setback } from "../state/answer.js";
import { discardDraft, scenario } from "../state/scenario.js";
import { accepted, draftText, dropText, textError } from "../state/text.js";
import { Choice } from "../ui/fields.jsx";
import { messageOf, reportAs } from "../ui/notices.js";
import { misfits } from "./misfits.js";
import { SourcePanel } from "./SourcePanel.jsx";
import { useDraftEditor } from "./use-draft-editor.js";

const PARTS = { source: "PRISM source", scenario: "Whole scenario" };

const taskFault = () => (setback.value?.kind === "faulty" ? setback.value : undefined);

/** The error of the draft, or else the task's fault, or else the first row of a policy that does not fit the world. */
const fault = () =>
  textError.value ?? (draftText.value === undefined ? (taskFault() ?? misfits.value.at(0)) : undefined);

/** A PRISM model has two texts. Its source is the one that people edit. */
export function TextPanel() {
  const [part, setPart] = useState(draftText.peek() === undefined && !taskFault() ? "source" : "scenario");
  const { prism } = scenario.value;
  return (
    <div class="texts">
      {prism && <Choice bare label="Text to edit" value={part} options={PARTS} onChange={setPart} />}
      {prism && part === "source" ? <SourcePanel /> : <ScenarioText />}
    </div>
  );
}

function ScenarioText() {
  const { parent, goToMark } = useDraftEditor("text", {}, (editor) => {
    const own = draftText.value ?? (accepted.value?.scenario === scenario.value ? accepted.value.text : undefined);
    const [marked, formatting] = [fault(), new AbortController()];
    discardDraft.value = textError.value && dropText;
    /** @param {string} text */
    function show(text) {
      if (formatting.signal.aborted) return;
      editor.setText(text);
      editor.mark(marked);
    }
    if (own !== undefined) show(own);
    else formatScenario(scenario.value, formatting).then(show, reportAs("The text could not be shown."));
    return () => formatting.abort();
  });
  const [error, marked] = [textError.value, fault()];
  return (
    <div class="text-panel">
      <div class="code" ref={parent} />
      <div id="text-status" class={marked ? "callout bad" : "hint"} role="status">
        <p>
          {error
            ? `${messageOf(error)} The picture keeps the last good text.`
            : (marked?.message ?? "The text and the picture follow each other.")}
        </p>
        {marked && (
          <button type="button" class="link" onClick={goToMark}>
            Go to the line
          </button>
        )}
        {error && (
          <button type="button" class="link" onClick={dropText}>
            Restore it
          </button>
        )}
      </div>
    </div>
  );
}
