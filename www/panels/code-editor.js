/** CodeMirror, set up for a scenario's text. This module is loaded when the text is first shown. */
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { json } from "@codemirror/lang-json";
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Annotation, Transaction } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const fromOutside = Annotation.define();

const colours = HighlightStyle.define([
  { tag: tags.propertyName, color: "var(--accent-text)" },
  { tag: [tags.number, tags.bool], color: "var(--warn)" },
  { tag: tags.string, color: "var(--text)" },
  { tag: [tags.separator, tags.brace, tags.squareBracket], color: "var(--muted)" },
]);

/**
 * @param {HTMLElement} parent
 * @param {(text: string) => void} onType Called for the user's changes alone.
 */
export function createEditor(parent, onType) {
  const editor = new EditorView({
    parent,
    extensions: [
      [lineNumbers(), lintGutter(), history(), json(), bracketMatching(), indentOnInput(), syntaxHighlighting(colours)],
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
      EditorView.contentAttributes.of({ "aria-label": "Scenario text", tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (docChanged && !transactions.some((change) => change.annotation(fromOutside))) onType(state.doc.toString());
      }),
    ],
  });
  return {
    /** Replaces only the part that differs, which keeps the cursor and the scroll position. @param {string} text */
    setText(text) {
      const old = editor.state.doc.toString();
      const most = Math.min(old.length, text.length);
      let [from, tail] = [0, 0];
      while (from < most && old[from] === text[from]) from++;
      while (tail < most - from && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
      editor.dispatch({
        changes: { from, to: old.length - tail, insert: text.slice(from, text.length - tail) },
        annotations: [fromOutside.of(true), Transaction.addToHistory.of(false)],
      });
    },
    /** Marks a line, or with nothing clears the mark. @param {{ message: string, line?: number, column?: number }} [fault] */
    mark(fault) {
      const { doc } = editor.state;
      const line = doc.line(Math.min(doc.lines, Math.max(1, fault?.line ?? 1)));
      const from = Math.max(line.from, Math.min(line.to - 1, line.from + (fault?.column ?? 1) - 1));
      editor.dispatch(
        setDiagnostics(editor.state, fault ? [{ from, to: line.to, severity: "error", message: fault.message }] : []),
      );
    },
    hasFocus: () => editor.hasFocus,
    destroy: () => editor.destroy(),
  };
}
