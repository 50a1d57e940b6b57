/** The cells of a grid that the observer does not see. */
/** @import { Sheet } from "./grid.js" */
/** @import { Pen } from "./painter.js" */
/** @import { Ground } from "./picture.js" */
import { watchedCells } from "../edit/grid.js";
import { line } from "./painter.js";
import { veilInk } from "./symbols.js";

/**
 * Painted cells show at once. What only the core can tell, such as what a camera sees, comes from the last world built.
 * @type {(rows: string[], ground: Ground) => Uint8Array}
 */
export function blindCells(rows, { scenario, world }) {
  const [painted, paintedBefore] = [watchedCells(scenario), watchedCells(world.scenario)];
  const columns = rows[0].length;
  const blind = new Uint8Array(rows.length * columns);
  rows.forEach((text, row) => {
    for (let column = 0; column < columns; column++) {
      if ((text[column] !== "." && text[column] !== "S") || painted(row, column)) continue;
      const seen = world.model.observed[world.stateAt(row, column)] && !paintedBefore(row, column);
      if (!seen) blind[row * columns + column] = 1;
    }
  });
  return blind;
}

/** Hatches the unobserved cells, a run of a row at a time. @type {(sheet: Sheet, blind: Uint8Array) => void} */
export function drawVeil({ painter, view, inks, rows, window: { top, bottom, left, right } }, blind) {
  painter.shape(veilInk(inks), (pen) => {
    for (let row = top; row < bottom; row++) {
      const first = row * rows[0].length;
      for (let from = left, to = left; from < right; from = ++to) {
        while (to < right && blind[first + to]) to++;
        if (to > from)
          pen.rect(view.x + from * view.scale, view.y + row * view.scale, (to - from) * view.scale, view.scale);
      }
    }
  });
}

/** A line on a pale ground shows where sight ends, whatever the colours under the hatching. @type {(sheet: Sheet, blind: Uint8Array) => void} */
export function outlineVeil({ painter, view, inks, rows, window: { top, bottom, left, right } }, blind) {
  const columns = rows[0].length;
  /** @type {(row: number, column: number) => boolean} */
  const isBlind = (row, column) => column >= 0 && column < columns && blind[row * columns + column] === 1;
  /** @param {Pen} pen */
  function trace(pen) {
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        const [x, y, here] = [view.x + column * view.scale, view.y + row * view.scale, isBlind(row, column)];
        if (here !== isBlind(row - 1, column)) line(pen, x, y, x + view.scale, y);
        if (here !== isBlind(row, column - 1)) line(pen, x, y, x, y + view.scale);
      }
    }
  }
  if (view.scale >= 24) painter.shape({ stroke: inks.paper, width: 4, opacity: 0.7 }, trace);
  painter.shape({ stroke: inks.veil, width: view.scale >= 24 ? 1.5 : 1 }, trace);
}
