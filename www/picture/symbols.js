/** The marks that grids, maps, graphs and legends have in common. Each is drawn at many places at once. */
/** @import { Inks } from "./inks.js" */
/** @import { Painter } from "./painter.js" */
/** @import { Point } from "./viewport.js" */
import { arrowhead, circle, line, pill, star, textWidth } from "./painter.js";

/** @typedef {(painter: Painter, inks: Inks, places: Point[], size: number) => void} Mark */

/** @type {Mark} */
export function markStarts(painter, inks, places, size) {
  painter.shape({ stroke: inks.paper, width: Math.max(4, 0.06 * size + 2) }, rings);
  painter.shape({ stroke: inks.start, width: Math.max(2, 0.06 * size) }, rings);
  /** @param {import("./painter.js").Pen} pen */
  function rings(pen) {
    for (const { x, y } of places) circle(pen, x, y, 0.4 * size);
  }
}

/** @type {Mark} */
export function markTargets(painter, inks, places, size) {
  painter.shape({ fill: inks.target, stroke: inks.rim, width: Math.max(1, size / 36) }, (pen) => {
    for (const { x, y } of places) star(pen, x, y + 0.03 * size, 0.42 * size);
  });
}

/** @type {Mark} */
export function markTraps(painter, inks, places, size) {
  const arm = 0.19 * size;
  painter.shape({ stroke: inks.trap, width: Math.max(1.25, 0.07 * size) }, (pen) => {
    for (const { x, y } of places) {
      line(pen, x - arm, y - arm, x + arm, y + arm);
      line(pen, x - arm, y + arm, x + arm, y - arm);
    }
  });
}

/** Brickwork, in two courses a cell. @type {Mark} */
export function markWalls(painter, inks, places, size) {
  const half = size / 2;
  painter.shape({ fill: inks.wall }, (pen) => {
    for (const { x, y } of places) pen.rect(x - half, y - half, size, size);
  });
  if (size < 16) return;
  painter.shape({ fill: inks.mortar }, (pen) => {
    for (const { x, y } of places) {
      pen.rect(x - half, y - half, size, 1);
      pen.rect(x - half, y, size, 1);
      pen.rect(x - half / 2, y - half, 1, half);
      pen.rect(x + half / 2, y, 1, half);
    }
  });
}

/** A dark line beside a light one shows on any colour. @type {(inks: Inks) => import("./painter.js").Ink} */
export const veilInk = (inks) => ({ hatch: [`${inks.veil}80`, `${inks.paper}b0`] });

/** The amber over what is watched. @type {(inks: Inks) => import("./painter.js").Ink} */
export const washInk = (inks) => ({ fill: inks.watched, opacity: 0.2 });

/** @type {Mark} */
export function markGates(painter, inks, places, size) {
  const side = Math.max(3, size - 3);
  painter.shape({ stroke: inks.gate, width: 2, dash: size > 12 ? [3, 4] : [] }, (pen) => {
    for (const { x, y } of places) pen.rect(x - side / 2, y - side / 2, side, side);
  });
}

/** States that an explanation names. @type {Mark} */
export function markBlamed(painter, inks, places, size) {
  painter.shape({ stroke: inks.trap, width: 2.5, dash: [1, 5] }, (pen) => {
    for (const { x, y } of places) circle(pen, x, y, 0.56 * size);
  });
}

/** @type {(painter: Painter, inks: Inks, place: Point, size: number, angle: number) => void} */
export function markCamera(painter, inks, { x, y }, size, angle) {
  painter.shape({ fill: inks.camera }, (pen) => arrowhead(pen, x, y, angle + Math.PI, 0.52 * size));
  painter.shape({ fill: inks.camera, stroke: inks.paper, width: 1.5 }, (pen) => circle(pen, x, y, 0.27 * size));
  painter.shape({ fill: inks.paper }, (pen) => circle(pen, x, y, 0.1 * size));
}

/** A gate's letter and share. @type {(painter: Painter, inks: Inks, place: Point, text: string, size?: number) => void} */
export function markGateLabel(painter, inks, { x, y }, text, size = 11) {
  painter.shape({ fill: inks.gate }, (pen) => pill(pen, x, y, textWidth(text, size) + size, 1.5 * size));
  painter.text(text, x, y + 0.5, { fill: inks.paper, size, weight: 600 });
}

/**
 * Arrows that start at their places.
 * @param {Painter} painter
 * @param {(Point & { angle: number, length: number })[]} arrows
 * @param {{ colour: string, width: number, opacity?: number }} style
 */
export function markArrows(painter, arrows, { colour, width, opacity }) {
  painter.shape({ fill: colour, opacity }, (pen) => {
    for (const { x, y, angle, length } of arrows) {
      const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
      const head = Math.min(3.4 * width, 0.6 * length);
      const [neck, shaft, barb] = [length - head, width / 2, Math.max(width / 2, 0.55 * head)];
      /** @type {(along: number, across: number) => void} */
      const to = (along, across) => pen.lineTo(x + along * dx - across * dy, y + along * dy + across * dx);
      pen.moveTo(x - shaft * dy, y + shaft * dx);
      to(neck, shaft);
      to(neck, barb);
      to(length, 0);
      to(neck, -barb);
      to(neck, -shaft);
      to(0, -shaft);
    }
  });
}
