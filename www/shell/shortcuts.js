import { redo, undo } from "../state/scenario.js";

/** Whether an event belongs to something that takes text, and so has its own undo and paste. @param {Event} event */
export const isInText = ({ target }) =>
  target instanceof Element &&
  !!target.closest("input[type=text], input[type=search], textarea, [contenteditable], dialog");

export function listenForShortcuts() {
  addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y") || isInText(event)) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) redo();
    else undo();
  });
}
