/** A model whose states have positions, drawn as a map. Its units are those of the positions. */
/** @import { Inks } from "./inks.js" */
/** @import { Key } from "./legend.js" */
/** @import { MapLayout } from "./map-layout.js" */
/** @import { Painter, Pen } from "./painter.js" */
/** @import { Ground, Look, Picture } from "./picture.js" */
/** @import { Point, Viewport } from "./viewport.js" */
import { entry } from "../edit/names.js";
import { cameraOutlines } from "../engine/rules.js";
import { decoysIn } from "../model/decoys.js";
import { watchingIn } from "../model/watching.js";
import { range } from "../model/world.js";
import { shorten } from "../ui/format.js";
import { DIRECTIONS, drawSpokes } from "./grid-arrows.js";
import { around, boxAround, textLabel } from "./labels.js";
import { KEYS } from "./legend.js";
import { layoutOf } from "./map-layout.js";
import { bandsOf, drawLinks, LINK_KEYS } from "./map-links.js";
import { circle } from "./painter.js";
import { inkOn, rampOf } from "./scale.js";
import { sizes, thresholds } from "./style.js";
import { markBlamed, markStarts, markTargets, markTraps, veilInk } from "./symbols.js";
import { bearing, between, clamp, isInView, toPicture, toScreen } from "./viewport.js";
import { drawCameras, drawGates } from "./watcher-marks.js";

/**
 * One drawing of a map.
 * @typedef {object} Sheet
 * @property {Painter} painter
 * @property {Viewport} view
 * @property {Inks} inks
 * @property {MapLayout} layout
 * @property {Look} look
 * @property {number} side A state's width in pixels.
 * @property {number[]} states Those in view.
 * @property {(state: number) => Point} centre
 * @property {(state: number) => number} numberOf A state's number in the look, or -1.
 */

/** A state's width, as a share of the distance between neighbours. */
const DOT = 0.3;

/** In pixels: the least width at which states are drawn, and that at which they get arrows. */
const [LEAST_DOT, LEAST_ARROWS] = [4, 24];

/** About as many states as can be drawn in a frame, with their links. */
const STATES_A_FRAME = 4000;

/** @type {(ground: Ground, look: Look) => Picture} */
export function mapPicture({ scenario, world }, look) {
  const layout = layoutOf(world, scenario);
  const { hasCells, spacing, bounds } = layout;
  const stateSize = hasCells ? 1 : DOT * spacing;
  const numbers = range(0, world.size).map((state) => look.world.find(world.name(state)));
  const marks = marksOf({ scenario, world }, layout, look);
  const bands = hasCells ? [] : bandsOf(layout, look);
  const outlines = outlinesOf(scenario);
  // Traffic shows a policy from afar, but nothing stands in for an observer's guesses.
  const leastForArrows = look.moves || look.estimate ? 2 * LEAST_DOT : LEAST_ARROWS;
  const arrowScale = (hasCells ? sizes.detailedSide : leastForArrows) / stateSize;
  /** @type {Picture["placeOf"]} */
  const placeOf = (name) => (world.find(name) < 0 ? undefined : layout.place(world.find(name)));

  /** @type {(painter: Painter, view: Viewport, inks: Inks) => Sheet} */
  function sheetOf(painter, view, inks) {
    const { x, y } = toPicture(view, { x: 0, y: 0 });
    const [width, height] = [view.width, view.height].map((pixels) => pixels / view.scale + 2 * spacing);
    const states = layout.within({ x: x - spacing, y: y - spacing, width, height }).filter(marks.isDrawn);
    const centre = (/** @type {number} */ state) => toScreen(view, layout.place(state));
    const side = stateSize * view.scale;
    return { painter, view, inks, layout, look, side, states, centre, numberOf: (state) => numbers[state] };
  }

  return {
    kind: hasCells ? "cells" : "map",
    bounds,
    largestScale: (hasCells ? 96 : 1.2 * sizes.roomySide) / stateSize,
    arrowScale,
    stateSize,
    look,
    map: layout,
    keys: keysOf({ scenario, world }, look, marks, hasCells, bands.length > 0),
    placeOf,
    pick(point) {
      const reach = hasCells ? 0.5 : Math.max(spacing, bounds.width / 50, bounds.height / 50);
      const state = layout.cheapest(point, (dx, dy) =>
        Math.abs(dx) <= reach && Math.abs(dy) <= reach ? dx * dx + dy * dy : Infinity,
      );
      return state === undefined ? undefined : world.name(state);
    },
    along(from, _, to, part) {
      const start = placeOf(from);
      return start && between(start, placeOf(to) ?? start, part);
    },
    isSlow({ width, height, scale }) {
      const share = Math.min(1, width / scale / bounds.width) * Math.min(1, height / scale / bounds.height);
      return share * world.size > STATES_A_FRAME;
    },
    draw(painter, view, inks) {
      const sheet = sheetOf(painter, view, inks);
      if (hasCells) drawStates(sheet);
      drawVeil(sheet, marks);
      if (!hasCells) drawLinks(sheet, bands);
      if (!hasCells) drawStates(sheet);
      if (view.scale >= arrowScale) drawArrows(sheet);
      drawEnds(sheet, marks);
      drawCameras(sheet, outlines, sheet.side);
      drawGates(sheet, scenario, look, { placeOf, side: hasCells ? sheet.side : Math.max(1.3 * sheet.side, 16) });
    },
    lettering(painter, view, inks) {
      const { states, centre, side } = sheetOf(painter, view, inks);
      const all = hasCells ? [] : side >= sizes.roomySide ? states : marks.named;
      const named = all.filter((state) => isInView(view, centre(state)));
      const width = Math.max(side, 20);
      const type = { fill: inks.text, size: 12, weight: 600, halo: inks.paper };
      return {
        obstacles: named.map((state) => boxAround(centre(state), { width, height: width })),
        labels: named.map((state) =>
          textLabel(painter, shorten(world.shortName(state), 24), type, around(centre(state), width / 2 + 5)),
        ),
      };
    },
  };
}

/** The core needs no more of the scenario than the cameras and where they stand. @param {Ground["scenario"]} scenario */
function outlinesOf({ cameras = [], positions }) {
  const placed = cameras.filter(({ cell }) => entry(positions, cell));
  const places = Object.fromEntries(placed.map(({ cell }) => [cell, entry(positions, cell)]));
  return placed.length > 0 ? cameraOutlines(JSON.stringify({ cameras: placed, positions: places })) : [];
}

/** The states that are marked, by their kind. @param {Ground} ground @param {MapLayout} layout @param {Look} look */
function marksOf({ scenario, world }, { hasCells }, look) {
  const { initial, target, terminal } = world.model;
  // Gymnasium has a state for each cell, even for one that a run leaves or ends in as it enters.
  const isDrawn = (/** @type {number} */ state) =>
    !hasCells || world.reachable.size === 0 || world.reachable.has(state) || !!target[state];
  const states = range(0, world.size).filter(isDrawn);
  const acting = states.filter((state) => !terminal[state]);
  const watching = watchingIn(scenario, world);
  const seen = acting.filter((state) => watching(state).total > 0);
  const flagsWatched = seen.length > 0 && 2 * seen.length < acting.length;
  const starts = states.filter((state) => initial[state] > 0);
  const targets = states.filter((state) => target[state]);
  const decoys = decoysIn(scenario).map((name) => world.find(name));
  const named = [...new Set([...starts, ...targets, ...decoys])].filter((state) => state >= 0);
  return {
    isDrawn,
    starts,
    targets,
    named: named.length > thresholds.mostEnlarged ? [] : named,
    deadEnds: states.filter(
      (state) => terminal[state] && !target[state] && !scenario.avoid?.includes(world.name(state)),
    ),
    blamed: Array.from(look.blamed ?? [], (state) => world.find(look.world.name(state))).filter((state) => state >= 0),
    flagsWatched,
    /** Whichever are the fewer, the watched states or the others. */
    veiled: new Set(flagsWatched ? seen : acting.filter((state) => watching(state).total === 0)),
  };
}

/** @typedef {ReturnType<typeof marksOf>} Marks */

/** @param {Inks} inks */
const watchedInk = (inks) => ({ fill: inks.watched, opacity: 0.4 });

/** @type {Key} */
const WATCHED = {
  label: KEYS.watched.label,
  draw: (painter, inks, x, y) => painter.shape(watchedInk(inks), (pen) => circle(pen, x, y, 8)),
};

/** @type {(ground: Ground, look: Look, marks: Marks, hasCells: boolean, hasTraffic: boolean) => Key[]} */
function keysOf({ scenario }, look, marks, hasCells, hasTraffic) {
  return [
    marks.starts.length > 0 && KEYS.start,
    marks.targets.length > 0 && KEYS.target,
    marks.deadEnds.length > 0 && (hasCells ? KEYS.trap : { ...KEYS.trap, label: "Dead end" }),
    marks.veiled.size > 0 && (marks.flagsWatched ? WATCHED : KEYS.blind),
    !hasCells && LINK_KEYS.link,
    hasTraffic && (look.scale?.tone === "cool" ? LINK_KEYS.traffic : LINK_KEYS.width),
    !!scenario.cameras?.length && KEYS.camera,
    !!scenario.gate_groups?.length && KEYS.gate,
    !!look.policy && (hasCells ? KEYS.arrow : { ...KEYS.arrow, label: "Action, when zoomed in" }),
    !!look.moves && KEYS.move,
    !!look.estimate && KEYS.overlay,
    !!look.scale?.infinite && KEYS.infinite,
    marks.blamed.length > 0 && KEYS.blamed,
  ].filter((key) => key !== false);
}

/** Traces states as cells or as discs. @type {(sheet: Sheet, states: number[], width: number) => (pen: Pen) => void} */
const shapesOf =
  ({ layout, centre }, states, width) =>
  (pen) => {
    for (const state of states) {
      const { x, y } = centre(state);
      // Nobody can tell so small a square from a disc, and a canvas fills it much faster.
      if (layout.hasCells || width < 2 * LEAST_DOT) pen.rect(x - width / 2, y - width / 2, width, width);
      else circle(pen, x, y, width / 2);
    }
  };

/** @type {(sheet: Sheet, marks: Marks) => void} */
function drawVeil(sheet, { veiled, flagsWatched }) {
  const { painter, inks, layout, states, side } = sheet;
  const marked = states.filter((state) => veiled.has(state));
  const width = layout.hasCells ? side : clamp(side / DOT, LEAST_DOT, side + 16);
  painter.shape(flagsWatched ? watchedInk(inks) : veilInk(inks), shapesOf(sheet, marked, width));
}

/** A state's colour under the look, if it has a value. @type {(sheet: Sheet) => (state: number) => string | undefined} */
function colouring({ inks, look: { values, scale, stale }, numberOf }) {
  const ramp = rampOf(scale?.tone ?? "cool", inks, stale);
  return (state) => {
    const value = values?.[numberOf(state)] ?? Number.NaN;
    return scale && !Number.isNaN(value) ? ramp[scale.shade(value)] : undefined;
  };
}

/** From afar the traffic shows the visits, and only the colours of another layer need a speck for each state. @param {Sheet} sheet */
function drawStates(sheet) {
  const { painter, inks, layout, look, side, states } = sheet;
  const isSpeck = !layout.hasCells && side < LEAST_DOT;
  if (isSpeck && look.scale?.tone !== "warm" && (look.visits || look.overStages)) return;
  const { terminal, target } = layout.world.model;
  const colourOf = colouring(sheet);
  /** @type {Map<string, number[]>} */
  const groups = new Map();
  for (const state of states) {
    const fill = terminal[state] && !target[state] ? inks.trapGround : (colourOf(state) ?? inks.floor);
    if (isSpeck && fill === inks.floor) continue;
    if (!groups.get(fill)?.push(state)) groups.set(fill, [state]);
  }
  const stroke = side < 2 * LEAST_DOT ? undefined : layout.hasCells ? inks.rule : inks.muted;
  for (const [fill, group] of groups) painter.shape({ fill, stroke }, shapesOf(sheet, group, isSpeck ? 3 : side));
}

/** A cell's arrows are its actions. On a road they lead towards the next states. @param {Sheet} sheet */
function drawArrows(sheet) {
  const { painter, view, inks, layout, look, side, states, centre, numberOf } = sheet;
  const { world, policy, moves, estimate, visits, stale } = look;
  const colourOf = colouring(sheet);
  const width = Math.max(1.25, side / (layout.hasCells ? 25 : 18));
  const surface = { painter, view: { scale: layout.spacing * view.scale } };
  for (const state of states) {
    const number = numberOf(state);
    if (number < 0 || world.model.terminal[number]) continue;
    const from = layout.place(state);
    /** @param {{ state: number, probability: number }[]} all */
    const towards = (all) =>
      all.map(({ state: next, probability }) => {
        const to = layout.place(layout.world.find(world.name(next)));
        const stays = to.x === undefined || (to.x === from.x && to.y === from.y);
        return { angle: stays ? undefined : bearing(from, to), probability };
      });
    const style = {
      colour: layout.hasCells ? inkOn(colourOf(state) ?? inks.floor) : inks.text,
      opacity: (visits && visits[number] < thresholds.rareVisits ? 0.22 : 0.86) * (stale ? 0.5 : 1),
      width: estimate ? 1.7 * width : width,
      // On a road an arrow starts at the rim of its state.
      from: layout.hasCells ? 0 : side / 2,
    };
    if (policy) {
      const spokes = layout.hasCells
        ? world.actions(number).map((action) => ({
            angle: DIRECTIONS[world.actionTitle(world.actionName(action))],
            probability: policy[action],
          }))
        : towards(world.moves(number, policy));
      drawSpokes(surface, centre(state), spokes, style);
    }
    if (moves) drawSpokes(surface, centre(state), towards(moves(number)), style);
    if (estimate)
      drawSpokes(surface, centre(state), towards(estimate(number)), { colour: inks.overlay, width, from: style.from });
  }
}

/** Starts, targets and blamed states stay large enough to find. @type {(sheet: Sheet, marks: Marks) => void} */
function drawEnds({ painter, view, inks, layout, side, centre }, { starts, targets, deadEnds, blamed }) {
  /** @type {(mark: import("./symbols.js").Mark, states: number[], size: number) => void} */
  function put(mark, states, size) {
    const places = states.map(centre).filter((place) => isInView(view, place, side));
    mark(painter, inks, places, states.length > thresholds.mostEnlarged ? size : Math.max(size, 24));
  }
  const size = layout.hasCells ? side : 1.3 * side;
  if (side >= sizes.detailedSide) markTraps(painter, inks, deadEnds.map(centre), side);
  put(markStarts, starts, size);
  put(markTargets, targets, size);
  put(markBlamed, blamed, size);
}
