/** The first screen is for reading. The tools and the other panels unfold when they are wanted, and then stay. */
import { computed, effect, signal, untracked } from "@preact/signals";
import { presets } from "../presets/index.js";
import { opening, scenario } from "../state/scenario.js";
import { embedded, panel, tableShown } from "../state/view.js";
import { narrow } from "../ui/screen.js";
import { toolName } from "./tool.js";

export const unfolded = signal(false);

effect(() => {
  const isFirstExample = opening.value <= 1 && untracked(() => scenario.value) === presets[0].scenario;
  if (!isFirstExample) unfolded.value = true;
});

effect(() => {
  if (toolName.value !== "Inspect" || panel.value !== "task" || tableShown.value) unfolded.value = true;
});

/** A phone has its panels folded into a sheet anyway. */
export const brief = computed(() => !unfolded.value && !narrow.value && !embedded.value);
