/** @import { Veil } from "./grid-veil.js" */
/** @import { Inks } from "./inks.js" */
/** @import { Painter } from "./painter.js" */
/** @import { Ground, Look, Picture } from "./picture.js" */
/** @import { Point, Viewport } from "./viewport.js" */
/** @import { Cell } from "../model/world.js" */
import { cellOf, homesOf } from "../edit/grid.js";
import { cameraOutlines } from "../engine/rules.js";
import { cellName, cellNamed } from "../model/world.js";
import { DIRECTIONS, drawArrows } from "./grid-arrows.js";
import { drawVeil, outlineVeil, veilOf } from "./grid-veil.js";
import { KEYS } from "./legend.js";
import { rampOf } from "./scale.js";
import { sizes, thresholds } from "./style.js";
import { markBlamed, markStarts, markTargets, markTraps, markWalls } from "./symbols.js";
import { clamp, toScreen } from "./viewport.js";
import { drawCameras, drawGates } from "./watcher-marks.js";

/**
 * One drawing of a grid. Only the rows `top..bottom` and columns `left..right` are in view.
 * @typedef {object} Sheet
 * @property {Painter} painter
 * @property {Viewport} view
 * @property {Inks} inks
 * @property {string[]} rows
 * @property {{ top: number, bottom: number, left: number, right: number }} window
 * @property {(cell: Cell) => Point} centre
 */

/** The first entries of the cells' palette. The shades of the scale follow. */
const [FLOOR, WALL, TRAP, FIRST_SHADE] = [0, 1, 2, 3];

/** A cell is one unit wide. @type {(rows: string[], ground: Ground, look: Look) => Picture} */
export function gridPicture(rows, ground, look) {
  const [width, height] = [rows[0].length, rows.length];
  const veil = veilOf(rows, ground);
  const homes = homesOf(ground.scenario).map(cellOf);
  const { grid, cameras } = ground.scenario;
  const outlines = cameras?.length ? cameraOutlines(JSON.stringify({ grid, cameras })) : [];
  /** @type {Picture["placeOf"]} */
  const placeOf = (name) => {
    const cell = cellNamed(name);
    return cell && cell.row < height && cell.column < width ? { x: cell.column + 0.5, y: cell.row + 0.5 } : undefined;
  };
  return {
    kind: "cells",
    bounds: { x: 0, y: 0, width, height },
    largestScale: 96,
    arrowScale: sizes.detailedSide,
    stateSize: 1,
    look,
    keys: keysOf(rows, ground, look, veil),
    placeOf,
    pick: ({ x, y }) =>
      x >= 0 && y >= 0 && x < width && y < height ? cellName({ row: Math.floor(y), column: Math.floor(x) }) : undefined,
    along(from, action, to, part) {
      const [a, b] = [placeOf(from), placeOf(to) ?? placeOf(from)];
      if (!a || !b) return undefined;
      // A step that goes nowhere is shown as a nudge in the intended direction.
      const nudge = from === to && action in DIRECTIONS ? 0.2 * Math.sin(Math.PI * part) : 0;
      const angle = DIRECTIONS[action] ?? 0;
      return {
        x: a.x + part * (b.x - a.x) + nudge * Math.cos(angle),
        y: a.y + part * (b.y - a.y) + nudge * Math.sin(angle),
      };
    },
    draw(painter, view, inks) {
      const sheet = sheetOf(painter, view, inks, rows);
      drawCells(sheet, look);
      drawVeil(sheet, veil);
      const isDetailed = view.scale >= sizes.detailedSide;
      if (isDetailed) drawDetail(sheet);
      outlineVeil(sheet, veil);
      if (isDetailed) drawArrows(sheet, look);
      drawEnds(sheet, look, homes);
      drawCameras(sheet, outlines, view.scale);
      drawGates(sheet, ground.scenario, look, { placeOf, side: view.scale });
    },
  };
}

/** @type {(painter: Painter, view: Viewport, inks: Inks, rows: string[]) => Sheet} */
function sheetOf(painter, view, inks, rows) {
  /** @type {(offset: number, pixels: number, cells: number) => number[]} */
  const span = (offset, pixels, cells) =>
    [Math.floor(-offset / view.scale), Math.ceil((pixels - offset) / view.scale)].map((end) => clamp(end, 0, cells));
  const [top, bottom] = span(view.y, view.height, rows.length);
  const [left, right] = span(view.x, view.width, rows[0].length);
  const centre = (/** @type {Cell} */ { row, column }) => toScreen(view, { x: column + 0.5, y: row + 0.5 });
  return { painter, view, inks, rows, window: { top, bottom, left, right }, centre };
}

/** @type {(rows: string[], ground: Ground, look: Look, veil: Veil) => Picture["keys"]} */
function keysOf(rows, { scenario }, look, veil) {
  const has = (/** @type {string} */ symbol) => rows.some((row) => row.includes(symbol));
  return [
    has("S") && KEYS.start,
    (has("G") || homesOf(scenario).length > 0) && KEYS.target,
    has("#") && KEYS.wall,
    has("X") && KEYS.trap,
    veil.marked.includes(1) && (veil.watched ? KEYS.watched : KEYS.blind),
    !!scenario.cameras?.length && KEYS.camera,
    !!scenario.gate_groups?.length && KEYS.gate,
    !!look.policy && KEYS.arrow,
    !!look.moves && KEYS.move,
    !!look.estimate && KEYS.overlay,
    !!look.scale?.infinite && KEYS.infinite,
    !!look.blamed?.length && KEYS.blamed,
  ].filter((key) => key !== false);
}

/** @type {(sheet: Sheet, look: Look) => void} */
function drawCells(
  { painter, view, inks, rows, window: { top, bottom, left, right } },
  { world, values, scale, stale },
) {
  const columns = right - left;
  const cells = new Uint16Array(columns * (bottom - top));
  for (let row = top, index = 0; row < bottom; row++) {
    for (let column = left; column < right; column++, index++) {
      const symbol = rows[row][column];
      if (symbol === "#" || symbol === "X") cells[index] = symbol === "#" ? WALL : TRAP;
      else {
        const state = world.stateAt(row, column);
        const value = values && state >= 0 ? values[state] : Number.NaN;
        cells[index] = scale && !Number.isNaN(value) ? FIRST_SHADE + scale.shade(value) : FLOOR;
      }
    }
  }
  const palette = [inks.floor, inks.wall, inks.trapGround, ...rampOf(scale?.tone ?? "cool", inks, stale)];
  painter.raster({ ...toScreen(view, { x: left, y: top }), size: view.scale, columns, cells, palette });
  painter.shape({ stroke: inks.rule }, (pen) =>
    pen.rect(view.x - 0.5, view.y - 0.5, view.scale * rows[0].length + 1, view.scale * rows.length + 1),
  );
}

/** The centres of the cells in view that hold a symbol. @type {(sheet: Sheet, symbol: string) => Point[]} */
function centresOf({ rows, window: { top, bottom, left, right }, centre }, symbol) {
  const centres = [];
  for (let row = top; row < bottom; row++) {
    let column = rows[row].indexOf(symbol, left);
    for (; column >= 0 && column < right; column = rows[row].indexOf(symbol, column + 1)) {
      centres.push(centre({ row, column }));
    }
  }
  return centres;
}

/** @type {(sheet: Sheet) => void} */
function drawDetail(sheet) {
  const { painter, view, inks, window } = sheet;
  const [a, b] = [
    toScreen(view, { x: window.left, y: window.top }),
    toScreen(view, { x: window.right, y: window.bottom }),
  ];
  // Each rule is a shape of its own, which a canvas fills far faster than one path of them all.
  const ink = { fill: inks.rule, opacity: 0.4 };
  for (let x = a.x + view.scale; x < b.x - 1; x += view.scale)
    painter.shape(ink, (pen) => pen.rect(x, a.y, 1, b.y - a.y));
  for (let y = a.y + view.scale; y < b.y - 1; y += view.scale)
    painter.shape(ink, (pen) => pen.rect(a.x, y, b.x - a.x, 1));
  markWalls(painter, inks, centresOf(sheet, "#"), view.scale);
  markTraps(painter, inks, centresOf(sheet, "X"), view.scale);
}

/** Starts, targets and blamed states stay large enough to find on any map. @type {(sheet: Sheet, look: Look, homes: Cell[]) => void} */
function drawEnds(sheet, { world, blamed = [] }, homes) {
  const { painter, view, inks } = sheet;
  const size = (/** @type {Point[]} */ places) =>
    Math.max(view.scale, places.length > thresholds.mostEnlarged ? 0 : 20);
  const ringed = Array.from(blamed)
    .slice(0, 500)
    .flatMap((state) => cellNamed(world.name(state)) ?? [])
    .map(sheet.centre);
  const [starts, targets] = [centresOf(sheet, "S"), [...centresOf(sheet, "G"), ...homes.map(sheet.centre)]];
  markStarts(painter, inks, starts, size(starts));
  markTargets(painter, inks, targets, size(targets));
  markBlamed(painter, inks, ringed, size(ringed));
}
