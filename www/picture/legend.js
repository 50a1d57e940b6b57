/** What the colours and marks of a picture mean. */
/** @import { Inks } from "./inks.js" */
/** @import { Ink, Painter } from "./painter.js" */
/** @import { Scale } from "./scale.js" */
/** @import { Mark } from "./symbols.js" */
import { percent, rounded } from "../ui/format.js";
import { markAgent } from "./agents.js";
import { circle, line } from "./painter.js";
import { rampOf } from "./scale.js";
import * as symbols from "./symbols.js";

/** The side of a key's swatch. */
export const SWATCH = 16;

/** The room that a colour bar takes, with its numbers. */
export const BAR = { width: 176, height: 26 };

/** @typedef {(painter: Painter, inks: Inks, x: number, y: number) => void} Swatch */
/** @typedef {{ label: string, draw: Swatch }} Key */

/** @type {(ink: (inks: Inks) => Ink, mark?: Mark) => Swatch} */
const tile = (ink, mark) => (painter, inks, x, y) => {
  painter.shape(ink(inks), (pen) => pen.rect(x - SWATCH / 2, y - SWATCH / 2, SWATCH, SWATCH));
  mark?.(painter, inks, [{ x, y }], SWATCH);
};

/** @type {(mark: Mark, size?: number) => Swatch} */
const bare =
  (mark, size = SWATCH) =>
  (painter, inks, x, y) =>
    mark(painter, inks, [{ x, y }], size);

/** @type {(colour: "text" | "overlay" | "muted", width?: number) => Swatch} */
const arrow =
  (colour, width = 1.6) =>
  (painter, inks, x, y) =>
    symbols.markArrows(painter, [{ x: x - 7, y, angle: 0, length: 14 }], { colour: inks[colour], width });

/** @satisfies {Record<string, Key>} */
export const KEYS = {
  start: { label: "Start", draw: bare(symbols.markStarts) },
  target: { label: "Target", draw: bare(symbols.markTargets) },
  wall: { label: "Wall", draw: bare(symbols.markWalls) },
  trap: { label: "Trap", draw: tile((inks) => ({ fill: inks.trapGround }), symbols.markTraps) },
  blind: { label: "Unobserved", draw: tile((inks) => ({ ...symbols.veilInk(inks), stroke: inks.camera, width: 1.5 })) },
  watched: {
    label: "Observed (the rest is not)",
    draw: tile((inks) => ({ fill: `${inks.watched}33`, stroke: inks.camera, width: 1.5 })),
  },
  gate: { label: "Gate, with its share", draw: bare(symbols.markGates) },
  camera: { label: "Camera", draw: (painter, inks, x, y) => symbols.markCamera(painter, inks, { x: x - 2, y }, 18, 0) },
  blamed: { label: "Named in the message", draw: bare(symbols.markBlamed, 12) },
  infinite: { label: "Infinite: the next state is certain", draw: tile((inks) => ({ fill: inks.infinite })) },
  arrow: { label: "Action (length is probability)", draw: arrow("text") },
  move: { label: "True move (length is probability)", draw: arrow("text") },
  overlay: { label: "Observer's estimate", draw: arrow("overlay") },
  outcome: { label: "Outcome", draw: arrow("muted", 1.1) },
  action: {
    label: "Action (width is probability)",
    draw(painter, inks, x, y) {
      painter.shape({ stroke: inks.text, width: 2.5 }, (pen) => line(pen, x - 6, y, x + 3, y));
      painter.shape({ fill: inks.text }, (pen) => circle(pen, x + 4, y, 3.5));
    },
  },
  agent: { label: "Agent", draw: (painter, inks, x, y) => markAgent(painter, inks, { x, y }, 11, 0) },
};

/** @type {(scale: Scale) => string[]} */
export const tickLabels = (scale) => scale.ticks.map(({ value }) => (scale.percent ? percent(value) : rounded(value)));

/** Draws a colour bar and its numbers. @type {(painter: Painter, inks: Inks, scale: Scale, x: number, y: number) => void} */
export function drawBar(painter, inks, scale, x, y) {
  const finite = rampOf(scale.tone, inks).slice(0, -1);
  const step = BAR.width / finite.length;
  finite.forEach((fill, shade) => {
    painter.shape({ fill }, (pen) => pen.rect(x + shade * step, y, Math.min(2, finite.length - shade) * step, 9));
  });
  tickLabels(scale).forEach((label, index) => {
    const { at } = scale.ticks[index];
    const align = at === 0 ? "start" : at === 1 ? "end" : "middle";
    painter.text(label, x + at * BAR.width, y + 19, { fill: inks.muted, size: 11, align });
  });
}
