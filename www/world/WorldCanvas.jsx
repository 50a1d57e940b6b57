/** @import { Picture } from "../picture/picture.js" */
/** @import { Viewport } from "../picture/viewport.js" */
import { effect } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { canvasPainter } from "../picture/canvas-painter.js";
import { inks } from "../picture/inks.js";
import { selected } from "../state/view.js";
import { onDemand } from "../ui/on-demand.js";
import { screenChanges } from "../ui/screen.js";
import { useSize } from "../ui/use-size.js";
import { followKeys, KEY_HELP } from "./keyboard.js";
import { bringIntoView, surface, viewportOf } from "./lens.js";
import { drawOverlay } from "./overlay.js";
import { followPointers } from "./pointers.js";
import { tool } from "./Tools.jsx";
import { hovered } from "./tool.js";

/** A picture that is slow to draw slides as it is, until the view has rested for this many milliseconds. */
const REST = 150;

/** @type {(from: Viewport, to: Viewport) => string} */
function transformBetween(from, to) {
  const factor = to.scale / from.scale;
  return `translate(${to.x - factor * from.x}px, ${to.y - factor * from.y}px) scale(${factor})`;
}

/**
 * The picture that the tools work on. `data-view` holds the viewport as "x y scale", for tests and scripts.
 * @param {{ picture: Picture, grows: boolean, names: string[] }} props `names` are the states of a picture that grows.
 */
export function WorldCanvas({ picture, grows, names }) {
  const element = useRef(/** @type {HTMLDivElement | null} */ (null));
  const base = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  const overlay = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  const size = useSize(element);
  const view = size && viewportOf({ picture, size, grows });
  const viewText = view && `${view.x} ${view.y} ${view.scale}`;

  useLayoutEffect(() => {
    surface.value = size && { picture, size, grows };
  }, [picture, size, grows]);

  const known = useRef(names);
  useLayoutEffect(() => {
    if (size && grows)
      bringIntoView(
        { picture, size, grows },
        names.filter((name) => !known.current.includes(name)),
      );
    known.current = names;
  }, [names]);

  useLayoutEffect(() => {
    const listening = new AbortController();
    for (const follow of [followPointers, followKeys]) if (element.current) follow(element.current, listening.signal);
    return () => {
      listening.abort();
      surface.value = undefined;
    };
  }, []);

  const drawn = useRef(/** @type {{ of: unknown[], view: Viewport } | undefined} */ (undefined));
  useEffect(() => {
    const [below, above] = [base.current, overlay.current];
    if (!view || !below || !above) return;
    const of = [picture, size, inks.value, screenChanges.value];
    const draw = () => {
      picture.draw(canvasPainter(below, view), view, inks.value);
      below.style.transform = "";
      drawn.current = { of, view };
    };
    const last = drawn.current;
    const slides = last?.of.every((part, index) => part === of[index]) && picture.isSlow?.(view);
    if (last && slides) below.style.transform = transformBetween(last.view, view);
    const timer = slides ? setTimeout(draw, REST) : void draw();
    const stop = effect(() => drawOverlay({ painter: canvasPainter(above, view), picture, view, inks: inks.peek() }));
    return () => {
      clearTimeout(timer);
      stop();
    };
  }, [picture, size, viewText, inks.value, screenChanges.value]);

  return (
    <div class="world-canvas">
      <div
        id="world"
        ref={element}
        role="application"
        aria-label="World"
        aria-describedby="key-help"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes the keyboard.
        tabIndex={0}
        data-tool={tool.value.label}
        data-view={viewText}
      >
        <canvas ref={base} />
        <canvas ref={overlay} />
      </div>
      <p id="key-help">{KEY_HELP}</p>
      <CursorReadout />
      {view && <Tip picture={picture} view={view} />}
    </div>
  );
}

const tooltip = onDemand(() => import("./Tooltip.jsx"));

/** @param {Parameters<typeof import("./Tooltip.jsx").Tooltip>[0]} props */
function Tip(props) {
  const Tooltip = hovered.value !== undefined && tooltip()?.Tooltip;
  return Tooltip && <Tooltip {...props} />;
}

/** Tells a screen reader where the cursor is. */
function CursorReadout() {
  const kind = selected.value && tooltip()?.kindOf(selected.value);
  return (
    <p class="unseen" aria-live="polite">
      {kind && `${selected.value}: ${kind}`}
    </p>
  );
}
