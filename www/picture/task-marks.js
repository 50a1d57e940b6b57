/** Stops, states to avoid, safe states, labels and costs, drawn over a grid, a map or a graph. */
/** @import { Scenario } from "../engine/types.js" */
/** @import { Inks } from "./inks.js" */
/** @import { Key } from "./legend.js" */
/** @import { Painter } from "./painter.js" */
/** @import { Look, Picture } from "./picture.js" */
/** @import { Point } from "./viewport.js" */
import { entry } from "../edit/names.js";
import { stageTitle } from "../model/stages.js";
import { rounded, shorten } from "../ui/format.js";
import { circle, line, pill, textWidth } from "./painter.js";
import { sizes, thresholds } from "./style.js";
import { isInView, toScreen } from "./viewport.js";

/** @typedef {Point & { text: string }} Marked */
/** `side` is a state's width in pixels. @typedef {(painter: Painter, inks: Inks, places: Marked[], side: number) => void} Mark */

/** @type {(painter: Painter, places: Point[], side: number, ink: import("./painter.js").Ink) => void} */
const squares = (painter, places, side, ink) =>
  painter.shape(ink, (pen) => {
    for (const { x, y } of places) pen.rect(x - side / 2, y - side / 2, side, side);
  });

/** A number in the top right corner, or over all of a small state. @type {Mark} */
function markStops(painter, inks, places, side) {
  const { stop } = inks;
  const size = Math.min(14, Math.max(11, side / 4));
  const shift = side < sizes.roomySide ? 0 : side / 2 - 0.8 * size;
  if (side >= sizes.roomySide) squares(painter, places, side - 3, { stroke: stop, width: 2.5 });
  for (const { x, y, text } of places) {
    const width = Math.max(1.5 * size, textWidth(text, size) + size / 2);
    painter.shape({ fill: stop, stroke: inks.paper }, (pen) => pill(pen, x + shift, y - shift, width, 1.5 * size));
    painter.text(text, x + shift, y - shift + 0.5, { fill: inks.paper, size, weight: 700 });
  }
}

/** A sign of no entry. @type {Mark} */
function markAvoided(painter, inks, places, side) {
  const radius = Math.min(16, Math.max(2, 0.3 * side));
  painter.shape({ fill: inks.trap }, (pen) => {
    for (const { x, y } of places) circle(pen, x, y, radius);
  });
  painter.shape({ stroke: inks.paper, width: 0.35 * radius }, (pen) => {
    for (const { x, y } of places) line(pen, x - 0.55 * radius, y, x + 0.55 * radius, y);
  });
}

/** A shield in the bottom left corner, or over all of a small state. @type {Mark} */
function markSafe(painter, inks, places, side) {
  const radius = Math.min(7, Math.max(2, 0.3 * side));
  const shift = side < sizes.roomySide ? 0 : side / 2 - radius - 1.5;
  painter.shape({ fill: inks.stop, stroke: inks.paper }, (pen) => {
    for (const place of places) {
      const [x, y] = [place.x - shift, place.y + shift];
      line(pen, x - 0.85 * radius, y - 0.8 * radius, x + 0.85 * radius, y - 0.8 * radius);
      pen.lineTo(x + 0.85 * radius, y + 0.2 * radius);
      pen.lineTo(x, y + radius);
      pen.lineTo(x - 0.85 * radius, y + 0.2 * radius);
      pen.closePath();
    }
  });
}

/** The amount in the bottom right corner, or a wedge there. @type {Mark} */
function markCosts(painter, inks, places, side) {
  const { cost } = inks;
  const half = side / 2;
  if (side < sizes.roomySide) {
    return painter.shape({ fill: cost }, (pen) => {
      for (const { x, y } of places) {
        line(pen, x + half, y - 0.2 * half, x + half, y + half);
        pen.lineTo(x - 0.2 * half, y + half);
        pen.closePath();
      }
    });
  }
  const size = side < 50 ? 9 : 11;
  for (const { x, y, text } of places) {
    const [width, height] = [textWidth(text, size) + 5, size + 3];
    const centre = { x: x + half - 1 - width / 2, y: y + half - 1 - height / 2 };
    painter.shape({ fill: cost }, (pen) => pen.rect(centre.x - width / 2, centre.y - height / 2, width, height));
    painter.text(text, centre.x, centre.y + 0.5, { fill: inks.paper, size, weight: 600 });
  }
}

/** @type {Mark} */
const costSwatch = (painter, inks, places) => squares(painter, places, 11, { fill: inks.cost });

/** A frame, with the name in the top left corner. @type {Mark} */
function markLabels(painter, inks, places, side) {
  squares(painter, places, Math.max(2, side - 3), { stroke: inks.stop, width: 1.5 });
  for (const { x, y, text } of side < sizes.roomySide ? [] : places) {
    const type = { fill: inks.stop, size: 10, weight: 600, halo: inks.paper };
    painter.text(shorten(text, Math.floor(side / 6.2)), x - side / 2 + 4, y - side / 2 + 9, {
      ...type,
      align: "start",
    });
  }
}

/** Each state that some lists name, with the texts of those lists. @type {(lists: [text: string, names: string[]][]) => Map<string, string>} */
function textsOf(lists) {
  const texts = new Map();
  for (const [text, names] of lists)
    for (const name of names) texts.set(name, texts.has(name) ? `${texts.get(name)},${text}` : text);
  return texts;
}

/** The cost on show is the one asked for, or else the first that differs from state to state. @type {(scenario: Pick<Scenario, "costs">, wanted?: string) => [string, Map<string, string>]} */
function costTexts({ costs = {} }, wanted = "") {
  const varies = (/** @type {string} */ name) => Object.keys({ ...costs[name].states, ...costs[name].actions }).length;
  const cost = entry(costs, wanted) ? wanted : (Object.keys(costs).find(varies) ?? "");
  const { states = {}, actions = {} } = entry(costs, cost) ?? {};
  const texts = new Map(Object.entries(states).map(([name, amount]) => [name, rounded(amount, 2)]));
  for (const name of Object.keys(actions)) texts.set(name, `${texts.get(name) ?? ""}+`);
  return [`Cost: ${shorten(cost, 24)}${Object.keys(actions).length > 0 ? " (+ by action)" : ""}`, texts];
}

/** @type {(label: string, mark: Mark, text?: string, side?: number) => Key} */
const keyOf = (label, mark, text = "", side = 16) => ({
  label,
  draw: (painter, inks, x, y) => mark(painter, inks, [{ x, y, text }], side),
});

/** Says which stage is on show. @type {(scenario: Scenario, look: Look) => Key[]} */
function stageKeys({ stops, mission }, { world, values, policy }) {
  if (!(stops?.length || mission) || !(values || policy || world.stage !== undefined)) return [];
  const several = world.model.mission ? "Each state at its first stage" : "All stages together";
  const label = world.stage === undefined ? several : shorten(stageTitle(world, world.stage), 60);
  return [
    { label, draw: (painter, inks, x, y) => painter.text("@", x, y, { fill: inks.text, size: 13, weight: 600 }) },
  ];
}

/** A picture with a scenario's marks on it. @type {(picture: Picture, scenario: Scenario, look: Look) => Picture} */
export function withTaskMarks(picture, scenario, look) {
  const { stops = [], avoid = [], safe = [], labels = {}, mission, grid } = scenario;
  // A road's weights are costs at nearly every state, so a map shows only a cost that is in hand.
  const [costLabel, amounts] = costTexts(
    picture.map && !entry(scenario.costs, look.cost ?? "") ? {} : scenario,
    look.cost,
  );
  // Models come with labels of their own, which would crowd a graph.
  const labelled = Object.entries(labels).filter(([label]) => grid || label === look.label || mission?.includes(label));
  /** @type {[Key, Mark, Map<string, string>][]} */
  const kinds = [
    [keyOf(costLabel, costSwatch), markCosts, amounts],
    [keyOf("Label", markLabels), markLabels, textsOf(labelled)],
    [keyOf("Safe from ambush", markSafe), markSafe, textsOf([["", safe]])],
    [keyOf("To avoid", markAvoided, "", 24), markAvoided, textsOf([["", avoid]])],
    [keyOf("Stop", markStops, "1"), markStops, textsOf(stops.map((names, index) => [`${index + 1}`, names]))],
  ];
  const placed = kinds
    .map(([key, mark, texts]) => ({
      key,
      mark,
      places: [...texts].flatMap(([name, text]) => {
        const place = picture.placeOf(name);
        return place ? [{ ...place, text }] : [];
      }),
    }))
    .filter(({ places }) => places.length > 0);
  return {
    ...picture,
    keys: [...stageKeys(scenario, look), ...picture.keys, ...placed.map(({ key }) => key)],
    draw(painter, view, inks) {
      picture.draw(painter, view, inks);
      // The marks of a graph's state lie on a square around its disc.
      const side = picture.stateSize * view.scale * (picture.kind === "cells" ? 1 : 1.2);
      for (const { mark, places } of placed) {
        const isEnlarged = picture.kind === "map" && places.length <= thresholds.mostEnlarged;
        const onScreen = places.map((place) => ({ ...place, ...toScreen(view, place) }));
        const seen = onScreen.filter((place) => isInView(view, place, side));
        mark(painter, inks, seen, isEnlarged ? Math.max(side, 20) : side);
      }
    },
  };
}
