/** Gives states their places. This module is loaded when the first graph is drawn. */
/** @import { Ground } from "./picture.js" */
/** @import { Point } from "./viewport.js" */
/** @import { World } from "../model/world.js" */
import { positionOf } from "../edit/graph.js";
import { layOut } from "../engine/layout.js";
import { range } from "../model/world.js";
import { distance, toward } from "./viewport.js";

export { startLayout } from "../engine/layout.js";
export { graphPicture } from "./graph.js";

/** The most successors, and the most predecessors, that a neighbourhood shows. */
const NEIGHBOURS = 6;

/** The least distance at which two states leave room for their actions. */
const ROOM = 160;

/** @type {(world: World, state: number) => number[]} */
const successorsOf = (world, state) =>
  world.actions(state).flatMap((action) => world.outcomes(action).map((outcome) => outcome.state));

/** Of all states, or of those near a centre. @type {(world: World, centre?: number) => Map<number, Point>} */
export function automaticPlaces(world, centre) {
  const states = centre === undefined ? [world.start, ...range(0, world.size)] : neighbourhood(world, centre);
  const drawn = [...new Set(states.filter((state) => state < world.size))];
  const nodes = drawn.map((state) => [state, successorsOf(world, state)]);
  return new Map(layOut(nodes, centre !== undefined));
}

/**
 * Once the user has placed states, the automatic layout says nothing about where there is room. Each other state then
 * takes the nearest free place to one that leads to it.
 * @type {(automatic: Map<number, Point>, ground: Ground) => Map<number, Point>}
 */
export function chosenPlaces(automatic, { scenario, world }) {
  const places = new Map(automatic);
  const loose = new Set(automatic.keys());
  for (const state of automatic.keys()) {
    const position = positionOf(scenario, world.name(state));
    if (position && loose.delete(state)) places.set(state, position);
  }
  if (loose.size === places.size) return automatic;
  for (const state of loose) {
    const placed = [...places].filter(([other]) => !loose.has(other));
    const [, anchor] = placed.find(([from]) => successorsOf(world, from).includes(state)) ?? placed[0];
    places.set(
      state,
      freePlace(
        anchor,
        placed.map(([, place]) => place),
      ),
    );
    loose.delete(state);
  }
  return places;
}

/** Tries ever wider rings, to the right first. @type {(anchor: Point, taken: Point[]) => Point} */
function freePlace(anchor, taken) {
  for (let ring = 1; ; ring++) {
    const turns = range(0, 12 * ring).map((step) => (Math.ceil(step / 2) * (step % 2 ? 1 : -1) * Math.PI) / (6 * ring));
    const free = turns
      .map((turn) => toward(anchor, turn, (ring + 0.25) * ROOM))
      .find((point) => taken.every((place) => distance(place, point) >= ROOM));
    if (free) return free;
  }
}

/** Some predecessors of a state, the state, and its likeliest successors. @type {(world: World, centre: number) => number[]} */
function neighbourhood(world, centre) {
  const { first_action, first_edge, successors } = world.model;
  const outcomes = world.actions(centre).flatMap((action) => world.outcomes(action));
  const after = [...new Set(outcomes.sort((a, b) => b.probability - a.probability).map(({ state }) => state))];
  /** @type {number[]} */
  const before = [];
  for (let state = 0; state < world.size && before.length < NEIGHBOURS; state++) {
    for (let edge = first_edge[first_action[state]]; edge < first_edge[first_action[state + 1]]; edge++) {
      if (successors[edge] === centre && before.at(-1) !== state) before.push(state);
    }
  }
  return [centre, ...after.slice(0, NEIGHBOURS), ...before];
}
