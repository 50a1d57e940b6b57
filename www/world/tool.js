/** The tool in hand, and what all tools have in common. Pointers and the keyboard drive them alike. */
/** @import { Picture } from "../picture/picture.js" */
/** @import { Box, Point } from "../picture/viewport.js" */
import { batch, effect, signal } from "@preact/signals";
import { edit, opening, scenario } from "../state/scenario.js";
import { sheetOpen, showPanel } from "../state/sheet.js";
import { panel, selected } from "../state/view.js";
import { tell } from "../ui/notices.js";
import { narrow } from "../ui/screen.js";

/**
 * @typedef {{ point: Point, name: string | undefined }} Spot A point of the picture, and the state or cell there.
 *
 * @typedef {object} Gesture
 * @property {(spot: Spot) => void} [move]
 * @property {(spot: Spot, dragged: boolean) => void} [end]
 * @property {boolean} [spans] Whether it needs two spots, so that the keyboard ends it with a second Enter.
 *
 * @typedef {object} Tool
 * @property {string} label
 * @property {string} key
 * @property {import("lucide-preact").LucideIcon} icon
 * @property {string} hint
 * @property {boolean} [paints] Whether it takes the brush's shape and size.
 * @property {boolean} [names] Whether it is used on one state at a time, so that a tooltip helps.
 * @property {import("preact").ComponentType} [Options] Its settings, shown beside the hint.
 * @property {(sheet: import("./overlay.js").Sheet) => void} [draw] What it shows over the picture.
 * @property {import("../picture/legend.js").Key[]} [keys] The legend's keys to that.
 * @property {(spot: Spot, token: object, picture: Picture) => Gesture | undefined} begin Without a gesture that
 *   moves, dragging pans. Edits made with `token` are one step of undo.
 */

export const toolName = signal("Inspect");

/** A rectangle, or else the side of a square brush. */
export const brush = signal("1");

/** The chance of being watched that the Observed brush paints. */
export const strength = signal(1);

/** The group that new gates join. */
export const gateGroup = signal(0);

/** What a gesture under way would do, in the picture's coordinates. */
export const preview = signal(
  /** @type {{ box?: Box, arrow?: [Point, Point], route?: string[] } | undefined} */ (undefined),
);

/** The state or cell under the mouse. */
export const hovered = signal(/** @type {string | undefined} */ (undefined));

effect(() => {
  opening.value;
  toolName.value = "Inspect";
  gateGroup.value = 0;
  strength.value = 1;
});

/** Opens the inspector on a state, or with none lets the selection go. @param {string | undefined} name */
export function inspect(name) {
  batch(() => {
    selected.value = name ?? "";
    if (name === undefined && panel.value === "state") [panel.value, sheetOpen.value] = ["task", false];
    if (name === undefined) return;
    // On a phone the sheet would cover the tools, so only looking at a state opens it.
    if (narrow.value && (toolName.value === "Inspect" || sheetOpen.value)) showPanel("state");
    else if (panel.value !== "text") panel.value = "state";
  });
}

/** Whether a gate may be added. If not, it says why. */
export function mayAddGate() {
  if (!scenario.value.expects) return true;
  const run = () => edit((old) => ({ ...old, expects: undefined }));
  tell("An observer who expects a policy, such as a route to a decoy, counts no gates.", {
    label: "Expect nothing",
    run,
  });
  return false;
}
