/** Which panel is on show. On a phone the panels lie in a sheet, which covers the tools but never the map. */
import { batch, effect, signal, untracked } from "@preact/signals";
import { narrow } from "../ui/screen.js";
import { opening } from "./scenario.js";
import { panel, settings, tableShown } from "./view.js";

export const sheetOpen = signal(false);

effect(() => {
  opening.value;
  untracked(() => (sheetOpen.value = "panel" in settings.value || tableShown.value));
});

/** On a phone the table of states is one of the panels. @param {string} id */
export function showPanel(id) {
  batch(() => {
    if (narrow.value) tableShown.value = id === "table";
    if (id !== "table") panel.value = id;
    sheetOpen.value = true;
  });
}
