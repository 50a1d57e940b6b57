/** @import { Look } from "./picture.js" */
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { isMap } from "../model/places.js";
import { FigureButtons } from "../ui/FigureButtons.jsx";
import { rounded } from "../ui/format.js";
import { screenChanges } from "../ui/screen.js";
import { useSize } from "../ui/use-size.js";
import { canvasPainter } from "./canvas-painter.js";
import { pictureFormats } from "./export.js";
import { inks } from "./inks.js";
import { Legend } from "./Legend.jsx";
import { KEYS } from "./legend.js";
import { usePicture } from "./use-picture.js";
import { clamp, fit, toPicture } from "./viewport.js";

const ARROWS = [KEYS.arrow, KEYS.move, KEYS.overlay].map(({ draw }) => draw);

/** A graph that is wider than this in its own units needs more than a third of the page for its labels. */
const WIDE = 700;

/**
 * A map to look at, as wide as its container, with a caption and buttons that save it. Pointing at a state shows its
 * value. Maps side by side should share one `scale`, and then need only one legend. Of a large model it shows the
 * states near `focus`, and says so; a click on another goes there, or with `onFocus` asks to. `heading` is the
 * title of the saved figure, which names the world and the policy.
 * @param {Look & { title: string, heading: string[], legend?: boolean, focus?: number, onFocus?: (state: number) => void, onPick?: (name: string) => void }} props
 */
export function WorldFigure({ title, heading, legend = true, focus, onFocus, onPick, ...look }) {
  const canvas = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  const [pointed, setPointed] = useState(/** @type {string | undefined} */ (undefined));
  const size = useSize(canvas);
  const [picked, setPicked] = useState("");
  const own = look.world.plain.find(picked);
  const spotlight = look.estimate && !look.world.model.grid && !isMap(look.world) ? (pointed ?? picked) : undefined;
  const picture = usePicture({ ...look, spotlight }, { focus: onFocus || own < 0 ? focus : own });
  const view = picture && size && fit(picture, size, 8);
  useLayoutEffect(() => {
    if (canvas.current && view) picture.draw(canvasPainter(canvas.current, view), view, inks.value);
  }, [picture, size, inks.value, screenChanges.value]);

  const aspectRatio = picture ? clamp(picture.bounds.width / picture.bounds.height, 0.9, 3) : 1.6;
  const value = pointed === undefined ? undefined : look.values?.[look.world.find(pointed)];
  /** @param {MouseEvent} event */
  const nameAt = ({ offsetX: x, offsetY: y }) => view && picture.pick(toPicture(view, { x, y }));
  /** @param {string | undefined} name */
  function pick(name) {
    if (name !== undefined) onPick?.(name);
    if (name === undefined || picture?.kind !== "graph") return;
    setPicked(name);
    onFocus?.(look.world.plain.find(name));
  }
  const hasArrows = !picture || !view || view.scale >= picture.arrowScale;
  const keys = picture?.keys.filter(({ draw }) => hasArrows || picture.kind !== "map" || !ARROWS.includes(draw));
  const omitted = [picture?.caption && `${picture.caption}.`, picture?.note].filter(Boolean).join(" ");
  return (
    <figure class="world-figure" data-wide={picture?.kind === "graph" && picture.bounds.width > WIDE}>
      <figcaption>
        <span class="world-figure-title">{title}</span>
        {value !== undefined && <span class="muted">{`${pointed}: ${rounded(value)}`}</span>}
        {picture && <FigureButtons name={title} file={heading.join(" ")} formats={pictureFormats(picture, heading)} />}
      </figcaption>
      <div class="world-figure-frame" style={{ aspectRatio }}>
        <canvas
          ref={canvas}
          role="img"
          aria-label={`Map: ${title}`}
          onPointerMove={(event) => setPointed(nameAt(event))}
          onClick={(event) => pick(nameAt(event))}
          onPointerLeave={() => setPointed(undefined)}
        />
      </div>
      {omitted && <p class="hint figure-note">{omitted} Pick another state to see it.</p>}
      {legend && picture && <Legend scale={look.scale} keys={keys} />}
    </figure>
  );
}
