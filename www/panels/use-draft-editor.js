import { effect } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { setDraft } from "../state/drafts.js";
import { discardDraft } from "../state/scenario.js";
import { createEditor } from "./code-editor.js";

/** @typedef {ReturnType<typeof createEditor>} Editor */

/**
 * Puts an editor in the element that is given `parent` as its ref. What the user types there becomes a draft.
 * @param {"text" | "source"} draft
 * @param {Parameters<typeof createEditor>[2]} kind
 * @param {(editor: Editor) => (() => void) | void} follow Brings the editor up to date. It runs as an effect of signals.
 */
export function useDraftEditor(draft, kind, follow) {
  const parent = useRef(/** @type {HTMLDivElement | null} */ (null));
  const shown = useRef(/** @type {Editor | undefined} */ (undefined));
  useEffect(() => {
    if (!parent.current) return;
    const editor = createEditor(parent.current, (text) => queueMicrotask(() => setDraft(draft, text)), kind);
    shown.current = editor;
    const stop = effect(() => follow(editor));
    return () => {
      stop();
      discardDraft.value = undefined;
      editor.destroy();
    };
  }, []);
  return { parent, goToMark: () => shown.current?.goToMark() };
}
