/** @import { Key } from "./legend.js" */
/** @import { Painter } from "./painter.js" */
/** @import { Scale } from "./scale.js" */
import { useLayoutEffect, useRef } from "preact/hooks";
import { screenChanges } from "../ui/screen.js";
import { canvasPainter } from "./canvas-painter.js";
import { inks } from "./inks.js";
import { BAR, drawBar, SWATCH, tickLabels } from "./legend.js";

/** @param {{ width: number, height: number, draw: (painter: Painter) => void, of: unknown, label?: string }} props */
function Sketch({ width, height, draw, of, label }) {
  const canvas = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  useLayoutEffect(() => {
    if (canvas.current) draw(canvasPainter(canvas.current, { width, height }));
  }, [of, inks.value, screenChanges.value]);
  const style = { width: `${width}px`, height: `${height}px` };
  return <canvas ref={canvas} style={style} role="img" aria-label={label} aria-hidden={!label} />;
}

/** @param {{ scale: Scale }} props */
export function ColourBar({ scale }) {
  const labels = tickLabels(scale);
  const label = `${scale.title}: colours from ${labels[0]} to ${labels.at(-1)}`;
  return <Sketch {...BAR} of={scale} label={label} draw={(painter) => drawBar(painter, inks.value, scale, 0, 1)} />;
}

/** @param {{ entry: Key }} props */
export function Swatch({ entry }) {
  const side = SWATCH + 2;
  const draw = (/** @type {Painter} */ painter) => entry.draw(painter, inks.value, side / 2, side / 2);
  return <Sketch width={side} height={side} of={entry.draw} draw={draw} />;
}

/** @param {{ scale?: Scale, keys?: Key[], scrolls?: boolean }} props */
export function Legend({ scale, keys = [], scrolls }) {
  return (
    <ul class="legend" aria-label="Legend" tabIndex={scrolls ? 0 : undefined}>
      {scale && (
        <li class="legend-scale">
          {scale.title} <ColourBar scale={scale} />
        </li>
      )}
      {keys.map((entry) => (
        <li key={entry.label}>
          <Swatch entry={entry} /> {entry.label}
        </li>
      ))}
    </ul>
  );
}
