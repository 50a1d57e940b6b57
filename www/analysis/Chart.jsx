/** @import { Chart as Spec, Frame, Look, Rgb } from "../engine/types.js" */
/** @import { Inks } from "../picture/inks.js" */
import "./analysis.css";
import { signal } from "@preact/signals";
import { rgb } from "d3-color";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { loadCharts } from "../engine/charts.js";
import { INKS, inks } from "../picture/inks.js";
import { FONT } from "../picture/painter.js";
import { clamp } from "../picture/viewport.js";
import { title as worldTitle } from "../state/scenario.js";
import { pngOf } from "../ui/download.js";
import { FigureButtons } from "../ui/FigureButtons.jsx";
import { reportAs } from "../ui/notices.js";
import { screenChanges } from "../ui/screen.js";
import { useSize } from "../ui/use-size.js";

const charts = signal(/** @type {Awaited<ReturnType<typeof loadCharts>> | undefined} */ (undefined));

/** Saved figures are for print: light, and of one size whatever the screen. */
const PRINT = { width: 640, height: 460 };

/** @type {(colour: string) => Rgb} */
export function channels(colour) {
  const { r, g, b } = rgb(colour);
  return [Math.round(r), Math.round(g), Math.round(b)];
}

/** Blue, vermilion, green, purple and amber, after Okabe and Ito's colour-blind-safe set; then grey, violet and olive. */
const HUES = {
  light: ["#0067a5", "#d55e00", "#008a64", "#b8609a", "#a87400", "#5c6470", "#6a3fc4", "#6b7a00"],
  dark: ["#56b4e9", "#ff9150", "#3ccfa3", "#e79cc6", "#f0d442", "#b4bcc8", "#a995ff", "#b5c95a"],
};

/** The colour of the n-th curve. @type {(inks: Inks, index: number) => string} */
export const hue = ({ dark }, index) => HUES[dark ? "dark" : "light"][index % HUES.light.length];

/** @type {(inks: Inks, size: { width: number, height: number }) => Look} */
const lookOf = ({ paper, muted }, size) => ({
  ...size,
  font: FONT,
  background: channels(paper),
  text: channels(muted),
});

/** On a linear axis. @type {(pixel: number, pixels: [number, number], values: [number, number]) => number} */
const valueAt = (pixel, [from, to], [least, most]) =>
  least + (most - least) * clamp((pixel - from) / (to - from), 0, 1);

/** @type {(frame: Frame, event: MouseEvent) => boolean} */
const isInPlot = ({ x_pixels: [left, right], y_pixels: [bottom, top] }, { offsetX: x, offsetY: y }) =>
  x >= left && x <= right && y >= top && y <= bottom;

/** Whether any value has a place on the axes. @param {Spec} spec */
const showsAnything = ({ y, series = [], heat }) =>
  !!heat ||
  series.some(({ points }) =>
    points.some(([, value]) => Number.isFinite(value) && (!y.log || y.min === 0 || value > 0)),
  );

/**
 * A chart as wide as its container, with buttons that save it and its data.
 *
 * @param {object} props
 * @param {string} props.title
 * @param {string} props.policy whose numbers it shows, for the title of a saved figure
 * @param {string} [props.world] likewise, if not the scenario in hand
 * @param {string} props.description what it shows, for those who cannot see it
 * @param {string} [props.empty] why there is nothing to draw, if that turns out to be so
 * @param {(inks: Inks) => Spec} props.plot
 * @param {unknown[]} props.of it is drawn again when one of these changes
 * @param {string} [props.shape] a class that sets its height
 * @param {(x: number, y: number) => void} [props.onDrag] gets the values under a drag that began in the plot
 * @param {(index: number) => void} [props.onDot] gets the first series' point that is nearest to a click in the plot
 */
export function Chart({ title, policy, world, description, empty, plot, of, shape = "", onDrag, onDot }) {
  const canvas = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  const drawn = useRef(/** @type {Frame | undefined} */ (undefined));
  const size = useSize(canvas);
  const module = charts.value;
  const spec = useMemo(() => plot(inks.value), [inks.value, ...of]);
  useEffect(() => {
    loadCharts().then((loaded) => (charts.value = loaded), reportAs("Charts cannot be drawn."));
  }, []);
  useLayoutEffect(() => {
    if (!module || !canvas.current || !size) return;
    drawn.current = module.drawChart(canvas.current, spec, lookOf(inks.value, size), devicePixelRatio);
    if (onDot) canvas.current.dataset.dots = JSON.stringify(drawn.current.dots);
  }, [module, size, spec, !onDot, screenChanges.value]);

  /** @param {MouseEvent} event */
  function pickDot(event) {
    if (!drawn.current || !isInPlot(drawn.current, event)) return;
    const distances = drawn.current.dots.map(([x, y]) => Math.hypot(x - event.offsetX, y - event.offsetY));
    onDot?.(distances.indexOf(Math.min(...distances)));
  }
  /** @param {PointerEvent} event */
  function drag(event) {
    const frame = drawn.current;
    if (frame && event.type === "pointerdown" && isInPlot(frame, event))
      canvas.current?.setPointerCapture(event.pointerId);
    if (!frame || !canvas.current?.hasPointerCapture(event.pointerId)) return;
    onDrag?.(
      valueAt(event.offsetX, frame.x_pixels, frame.x_values),
      valueAt(event.offsetY, frame.y_pixels, frame.y_values),
    );
  }

  const heading = () => [`${world ?? worldTitle.value}: ${policy}`, title];
  const printed = () => ({ ...plot(INKS.light), title: heading() });
  async function png() {
    const paper = document.createElement("canvas");
    (await loadCharts()).drawChart(paper, printed(), lookOf(INKS.light, PRINT), 3);
    return pngOf(paper);
  }
  const svg = async () => (await loadCharts()).chartSvg(printed(), lookOf(INKS.light, PRINT));
  const csv = async () => (await loadCharts()).chartCsv(spec);

  const why = showsAnything(spec) ? undefined : (empty ?? "There is nothing to draw yet.");
  return (
    <figure class={`chart ${shape}`}>
      <figcaption>
        <span class="chart-title">{title}</span>
        <FigureButtons name={title} file={heading().join(" ")} formats={{ png, svg, csv }} />
      </figcaption>
      <div class="chart-frame" data-input={onDrag ? "drag" : onDot && "click"}>
        <canvas
          ref={canvas}
          role="img"
          aria-label={`${title}: ${why ?? description}`}
          {...(onDrag ? { onPointerDown: drag, onPointerMove: drag } : { onClick: pickDot })}
        />
        {why && <p class="chart-empty">{why}</p>}
      </div>
    </figure>
  );
}
