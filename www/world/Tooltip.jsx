import { bounds } from "../state/layers.js";
import { layer, selected } from "../state/view.js";
import { figure } from "../ui/format.js";
import { Formulas } from "./Formulas.jsx";
import { factsOf, kindOf } from "./facts.js";
import { tool } from "./Tools.jsx";
import { hovered } from "./tool.js";

const WIDTH = 300;

/**
 * The numbers of the state under the mouse, beside it on the side with more room.
 * @param {{ placeOf: (name: string) => (import("../picture/viewport.js").Box & { reach: number }) | undefined }} props
 */
export function Tooltip({ placeOf }) {
  const name =
    tool.value.label === "Inspect" || tool.value.label === "Start" || tool.value.label === "Target"
      ? hovered.value
      : undefined;
  const place = name === undefined ? undefined : placeOf(name);
  if (name === undefined || !place) return null;
  const facts = tool.value.label === "Inspect" ? factsOf(name) : undefined;
  const { result } = bounds.value;
  const bound = layer.value === "error" && facts ? result?.states[result.world.find(name)] : undefined;
  const gap = place.reach + 10;
  const style = {
    maxWidth: `${WIDTH}px`,
    ...(place.x < place.width / 2 ? { left: `${place.x + gap}px` } : { right: `${place.width - place.x + gap}px` }),
    ...(place.y < place.height / 2 ? { top: `${place.y}px` } : { bottom: `${place.height - place.y}px` }),
  };
  return (
    <div class="tooltip" style={style} aria-hidden="true">
      <p>
        <b>{name}</b> <span class="muted">{kindOf(name)}</span>
      </p>
      {facts && (
        <div class={facts.stale ? "stale" : undefined}>
          <Formulas facts={facts} />
        </div>
      )}
      {bound !== undefined && (
        <p>
          squared error ≥ <b>{figure(bound)}</b>
        </p>
      )}
    </div>
  );
}

/** Tells a screen reader where the cursor is. */
export function CursorReadout() {
  return (
    <p class="unseen" aria-live="polite">
      {selected.value && `${selected.value}: ${kindOf(selected.value)}`}
    </p>
  );
}
