/** @import { Picture } from "../picture/picture.js" */
/** @import { Viewport } from "../picture/viewport.js" */
import { toScreen } from "../picture/viewport.js";
import { look } from "../state/layers.js";
import { layer } from "../state/view.js";
import { rounded } from "../ui/format.js";
import { onDemand } from "../ui/on-demand.js";
import { Formulas } from "./Formulas.jsx";
import { factsOf, kindOf } from "./facts.js";
import { tool } from "./Tools.jsx";
import { hovered } from "./tool.js";

const stageVisits = onDemand(() => import("./StageVisits.jsx"));

const WIDTH = 360;

/**
 * The numbers of the state under the mouse, beside it on the side with more room.
 * @param {{ picture: Picture, view: Viewport }} props
 */
export function Tooltip({ picture, view }) {
  const name = tool.value.names ? hovered.value : undefined;
  const centre = name === undefined ? undefined : picture.placeOf(name);
  if (name === undefined || !centre) return null;
  const place = toScreen(view, centre);
  const facts = tool.value.label === "Inspect" ? factsOf(name) : undefined;
  const { world, values } = look.value ?? {};
  const bound = layer.value === "error" && facts && world ? values?.[world.find(name)] : undefined;
  const Visits = facts && facts.fullName !== name && world?.stage === undefined && stageVisits()?.StageVisits;
  const gap = (picture.stateSize * view.scale) / 2 + 10;
  const style = {
    maxWidth: `${WIDTH}px`,
    ...(place.x < view.width / 2 ? { left: `${place.x + gap}px` } : { right: `${view.width - place.x + gap}px` }),
    ...(place.y < view.height / 2 ? { top: `${place.y}px` } : { bottom: `${view.height - place.y}px` }),
  };
  return (
    <div class="tooltip" style={style} aria-hidden="true">
      <p>
        <b>{(!Visits && facts?.fullName) || name}</b> <span class="muted">{kindOf(name)}</span>
      </p>
      {facts && (
        <div class={facts.stale ? "stale" : undefined}>
          {Visits ? <Visits name={name} /> : <Formulas facts={facts} />}
        </div>
      )}
      {bound !== undefined && (
        <p>
          squared error ≥ <b>{rounded(bound)}</b>
        </p>
      )}
    </div>
  );
}

// The cursor's readout takes it from here, so that it is fetched with the tooltip and not with the first screen.
export { kindOf };
