/** The editor of a PRISM model's source. */
/** @import { Constant } from "../engine/types.js" */
import { InputError } from "../engine/errors.js";
import { MisfitError } from "../engine/prism.js";
import { ConstantsDialog } from "../share/ConstantsDialog.jsx";
import { acceptSource, addedConstants, draftSource, dropSource, sourceError } from "../state/prism.js";
import { discardDraft, scenario } from "../state/scenario.js";
import { closeDialog, dialog } from "../ui/Dialog.jsx";
import { messageOf } from "../ui/notices.js";
import { prismLanguage } from "./prism-syntax.js";
import { useDraftEditor } from "./use-draft-editor.js";

/** @param {Constant[]} constants */
function askFor(constants) {
  /** @param {Record<string, string>} given */
  function onValues(given) {
    addedConstants.value = { ...addedConstants.value, ...given };
    closeDialog();
  }
  dialog.value = <ConstantsDialog {...{ constants, onValues }} />;
}

export function SourcePanel() {
  const kind = { label: "PRISM source", language: prismLanguage };
  const { parent, goToMark } = useDraftEditor("source", kind, (editor) => {
    editor.setText(draftSource.value ?? scenario.value.prism?.source ?? "");
    editor.mark(sourceError.value instanceof InputError && sourceError.value.line ? sourceError.value : undefined);
    discardDraft.value = sourceError.value && dropSource;
  });
  return (
    <div class="text-panel">
      <div class="code" ref={parent} />
      <div id="text-status" class={sourceError.value ? "callout bad" : "hint"} role="status">
        {sourceError.value ? (
          <Fault error={sourceError.value} onGo={goToMark} />
        ) : (
          <p>The model is built again as you type. Its constants are in Setup.</p>
        )}
      </div>
    </div>
  );
}

/** @param {{ error: Error, onGo: () => void }} props */
function Fault({ error, onGo }) {
  const { line, question } = error instanceof InputError ? error : {};
  const { name, description } = scenario.value;
  /** @type {[string, (() => void) | false][]} */
  const offers = [
    ["Go to the line", !!line && onGo],
    ["Give a value", question?.kind === "constants" && (() => askFor(question.constants))],
    ["Give other values", Object.keys(addedConstants.value).length > 0 && (() => (addedConstants.value = {}))],
    [
      "Choose the task anew",
      error instanceof MisfitError && (() => acceptSource({ ...error.bare, name, description })),
    ],
    ["Restore it", dropSource],
  ];
  return (
    <>
      <p>
        {error instanceof MisfitError && "The task does not fit this source. "}
        {messageOf(error)} The picture keeps the last good source.
      </p>
      {offers.map(
        ([label, run]) =>
          run && (
            <button key={label} type="button" class="link" onClick={run}>
              {label}
            </button>
          ),
      )}
    </>
  );
}
