/** @import { Picture } from "../picture/picture.js" */
/** @import { Surface } from "./pointers.js" */
import { effect } from "@preact/signals";
import { Maximize, Minus, Plus } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { canvasPainter } from "../picture/canvas-painter.js";
import { toScreen } from "../picture/viewport.js";
import { inks, screenChanges } from "../state/theme.js";
import { frame } from "../state/view.js";
import { IconButton } from "../ui/IconButton.jsx";
import { useSize } from "../ui/use-size.js";
import { followKeys, KEY_HELP } from "./keyboard.js";
import { lookAt, lookAtAll, viewportOf, zoomed } from "./lens.js";
import { drawOverlay } from "./overlay.js";
import { followPointers } from "./pointers.js";
import { tool } from "./Tools.jsx";
import { CursorReadout, Tooltip } from "./Tooltip.jsx";

/**
 * The picture that the tools work on. `data-view` holds the viewport as "x y scale", for tests and scripts.
 * @param {{ picture: Picture, holds: boolean }} props With `holds`, edits do not make the view fit the picture anew.
 */
export function WorldCanvas({ picture, holds }) {
  const element = useRef(/** @type {HTMLDivElement | null} */ (null));
  const base = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  const overlay = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  const size = useSize(element);
  const [held, setHeld] = useState(/** @type {Picture["bounds"] | undefined} */ (undefined));
  const framed = holds && held ? { ...picture, bounds: held } : picture;
  const view = size && viewportOf(framed, size);

  const surface = useRef(/** @type {Surface | undefined} */ (undefined));
  surface.current = size && { picture, view: () => viewportOf(framed, size), hold: () => setHeld(framed.bounds) };
  useLayoutEffect(() => {
    const listening = new AbortController();
    for (const follow of [followPointers, followKeys]) {
      if (element.current) follow(element.current, () => surface.current, listening.signal);
    }
    return () => listening.abort();
  }, []);

  const drawn = [picture, size, held, frame.value, inks.value, screenChanges.value];
  useEffect(() => {
    if (!view || !base.current) return;
    picture.draw(canvasPainter(base.current, view), view, inks.value);
    return effect(() => {
      if (overlay.current)
        drawOverlay({ painter: canvasPainter(overlay.current, view), picture, view, inks: inks.peek() });
    });
  }, drawn);

  const zoom = (/** @type {number} */ factor) => view && lookAt(picture, zoomed(picture, view, factor));
  /** @param {string} name */
  function screenPlace(name) {
    const place = picture.placeOf(name);
    return view && place && { ...view, ...toScreen(view, place), reach: (picture.stateSize * view.scale) / 2 };
  }
  return (
    <div class="world-canvas" style={{ "--aspect": picture.bounds.width / picture.bounds.height }}>
      <div
        id="world"
        ref={element}
        role="application"
        aria-label="World"
        aria-describedby="key-help"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes the keyboard.
        tabIndex={0}
        data-tool={tool.value.label}
        data-zoomed={frame.value !== ""}
        data-view={view && `${view.x} ${view.y} ${view.scale}`}
      >
        <canvas ref={base} />
        <canvas ref={overlay} />
      </div>
      <p id="key-help">{KEY_HELP}</p>
      <CursorReadout />
      <Tooltip placeOf={screenPlace} />
      <div class="zoom">
        <IconButton icon={Minus} label="Zoom out" onClick={() => zoom(1 / 1.5)} />
        <IconButton icon={Plus} label="Zoom in" onClick={() => zoom(1.5)} />
        <IconButton
          icon={Maximize}
          label="Show the whole world"
          onClick={() => {
            setHeld(undefined);
            lookAtAll();
          }}
        />
      </div>
    </div>
  );
}
