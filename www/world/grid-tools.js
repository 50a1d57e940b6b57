/** @import { Scenario } from "../engine/types.js" */
/** @import { Point } from "../picture/viewport.js" */
/** @import { Cell, World } from "../model/world.js" */
/** @import { Offer } from "../ui/notices.js" */
/** @import { Gesture, Spot, Tool } from "./tool.js" */
import { BrickWall, Cctv, CircleDot, DoorOpen, Eraser, Eye, EyeOff, MousePointer2, SquareX, Star } from "lucide-preact";
import { cameraFor } from "../edit/aim.js";
import {
  cellOf,
  clearWatching,
  homesOf,
  moveMark,
  openNames,
  paint,
  paintObserved,
  placeStart,
  rectangle,
  rowsOf,
  stroke,
} from "../edit/grid.js";
import { eraseMarks } from "../edit/rename.js";
import { addCamera, cameraAt, changeCamera, eraseGates, gateAt, paintGate, removeCameras } from "../edit/watchers.js";
import { longestCameraRange } from "../engine/rules.js";
import { cellName } from "../model/world.js";
import { clamp } from "../picture/viewport.js";
import { whenBuilt, world } from "../state/answer.js";
import { edit, problem, scenario } from "../state/scenario.js";
import { tell } from "../ui/notices.js";
import { lazily } from "../ui/on-demand.js";
import { brush, gateGroup, inspect, mayAddGate, preview, strength } from "./tool.js";

const options = () => import("./tool-options.jsx");

/** The cell at a point, which may lie off the grid. @type {(point: Point) => Cell} */
const cellAt = ({ x, y }) => ({ row: Math.floor(y), column: Math.floor(x) });

/** @type {(point: Point) => Cell} */
function nearestCell({ x, y }) {
  const rows = rowsOf(scenario.value);
  return cellAt({ x: clamp(x, 0, rows[0].length - 1), y: clamp(y, 0, rows.length - 1) });
}

/** @typedef {(scenario: Scenario, cells: Cell[]) => Scenario} Paint */

/** @type {(apply: Paint) => Tool["begin"]} */
export const painting = (apply) => (spot, token) =>
  brush.value === "rectangle" ? boxing(apply, spot) : brushing(apply, spot, token);

/** @type {(apply: Paint, spot: Spot, token: object) => Gesture} */
function brushing(apply, spot, token) {
  let last = cellAt(spot.point);
  /** @param {Spot} spot */
  function move({ point }) {
    const cells = stroke(last, cellAt(point), Number(brush.value));
    last = cellAt(point);
    edit((scenario) => apply(scenario, cells), token);
  }
  move(spot);
  return { move };
}

/** @type {(apply: Paint, spot: Spot) => Gesture} */
function boxing(apply, spot) {
  const first = nearestCell(spot.point);
  /** @param {Spot} spot */
  function move({ point }) {
    const { row, column } = nearestCell(point);
    const corner = { x: Math.min(column, first.column), y: Math.min(row, first.row) };
    preview.value = {
      box: { ...corner, width: Math.abs(column - first.column) + 1, height: Math.abs(row - first.row) + 1 },
    };
  }
  move(spot);
  return {
    move,
    spans: true,
    end({ point, name }) {
      if ((spot.name ?? name) !== undefined) edit((scenario) => apply(scenario, rectangle(first, nearestCell(point))));
    },
  };
}

/** Drags a camera, a start or a target. @type {Tool["begin"]} */
function carry({ name }, token) {
  if (name === undefined) return undefined;
  const camera = cameraAt(scenario.value, name);
  let cell = cellOf(name);
  if (camera < 0 && !"SG".includes(rowsOf(scenario.value)[cell.row][cell.column])) return undefined;
  return {
    move({ name: to }) {
      if (to === undefined || to === cellName(cell)) return;
      const before = scenario.value;
      edit((old) => (camera < 0 ? moveMark(old, cell, cellOf(to)) : changeCamera(old, camera, { cell: to })), token);
      if (scenario.value !== before) cell = cellOf(to);
    },
    end: (_, dragged) => dragged || inspect(name),
  };
}

/** Call this before a camera is added. */
export function announceCameras() {
  if (scenario.value.observed === undefined && typeof world.value?.observed === "string")
    tell("The observer now sees through cameras alone.");
}

/** Drops a camera, or takes the one that is there. Dragging away aims it and sets its range. @type {Tool["begin"]} */
function aim({ name }, token) {
  if (name === undefined) return undefined;
  const { row, column } = cellOf(name);
  if (cameraAt(scenario.value, name) < 0) {
    announceCameras();
    edit((old) => addCamera(old, cameraFor(old, name)), token);
  }
  return {
    move({ point }) {
      const [right, up] = [point.x - column - 0.5, row + 0.5 - point.y];
      const range = Math.min(longestCameraRange(), Math.round(2 * Math.hypot(right, up)) / 2);
      const heading = (5 * Math.round((Math.atan2(up, right) * 36) / Math.PI) + 360) % 360;
      if (range >= 1) edit((old) => changeCamera(old, cameraAt(old, name), { heading, range }), token);
    },
    end: () => inspect(name),
  };
}

/** @type {Tool["begin"]} */
function gate(spot, token, picture) {
  if (!mayAddGate()) return undefined;
  const groups = scenario.value.gate_groups ?? [];
  const group = Math.min(gateGroup.value, groups.length);
  const under = gateAt(scenario.value, spot.name ?? "");
  const index = under?.group === group ? under : { group, gate: groups[group]?.gates.length ?? 0 };
  return painting((old, cells) => paintGate(old, openNames(old, cells), index))(spot, token, picture);
}

/** @type {Paint} */
function erase(scenario, cells) {
  const names = cells.map(cellName);
  const cleared = clearWatching(paint(scenario, cells, "."), cells);
  return eraseMarks(removeCameras(eraseGates(cleared, names), names), names);
}

/** @type {Tool["begin"]} */
function target(spot, token, picture) {
  const before = homesOf(scenario.value).length;
  const gesture = painting((old, cells) => paint(old, cells, "G"))(spot, token, picture);
  /** @type {(last: Spot, dragged: boolean) => void} */
  function end(last, dragged) {
    gesture?.end?.(last, dragged);
    const { stops, mission } = scenario.value;
    if (homesOf(scenario.value).length > before && !stops?.length && !mission)
      tell("The start is a target too, so runs end at once. For a round trip, add a stop under More.");
  }
  return { ...gesture, end };
}

/** @type {Tool["begin"]} */
function start(spot, token) {
  const move = (/** @type {Spot} */ { point }) => edit((scenario) => placeStart(scenario, cellAt(point)), token);
  move(spot);
  return { move };
}

/**
 * A tool whose work shows only in what is observed. When a stroke leaves all of that as it was, the tool says why.
 * @type {(begin: Tool["begin"], reason: (world: World, state: number) => string, offer?: (world: World) => Offer | undefined) => Tool["begin"]}
 */
export const explained = (begin, reason, offer) => (spot, token, picture) => {
  const before = world.value?.scenario === problem.value ? world.value : undefined;
  const gesture = begin(spot, token, picture);
  /** @type {(last: Spot, dragged: boolean) => void} */
  function end(last, dragged) {
    gesture?.end?.(last, dragged);
    const name = spot.name ?? last.name;
    if (name === undefined) return;
    whenBuilt((built) => {
      if (before?.model.observed.every((_, state) => before.coverage(state) === built.coverage(state)))
        tell(reason(built, built.find(name)), offer?.(built));
    });
  }
  return gesture && { ...gesture, end };
};

/** @type {(reason: (world: World, state: number) => string) => typeof reason} */
const whereMovesAre = (reason) => (world, state) =>
  state < 0 || world.model.terminal[state]
    ? "No run moves on from a wall, a trap or a target, so nothing is observed there."
    : reason(world, state);

const whyNoBlindSpot = whereMovesAre(({ model }, state) =>
  model.filmed[state] > 0
    ? "A camera sees these cells, so they stay observed. Turn it, or put a wall in its way."
    : "These cells are unobserved already.",
);

const whyNotObserved = whereMovesAre(() => "These cells are observed already.");

const whyNoNewSight = () => "This camera sees nothing that was not observed already. Drag to aim it elsewhere.";

/** @type {(world: World) => Offer | undefined} */
export const camerasAlone = ({ model }) =>
  model.always_observed.includes(1)
    ? { label: "Watch through cameras alone", run: () => edit((old) => ({ ...old, observed: undefined })) }
    : undefined;

/** @type {(label: string, key: string, icon: Tool["icon"], hint: string, apply: Paint) => Tool} */
const paints = (label, key, icon, hint, apply) => ({ label, key, icon, hint, paints: true, begin: painting(apply) });

/** @type {Tool[]} */
export const GRID_TOOLS = [
  {
    label: "Inspect",
    key: "v",
    icon: MousePointer2,
    hint: "Pick a cell to see its numbers. Drag the start or the target.",
    names: true,
    begin: carry,
  },
  paints("Wall", "w", BrickWall, "Paint walls.", (old, cells) => paint(old, cells, "#")),
  paints("Floor", "f", Eraser, "Clear walls, traps, targets and all other marks.", erase),
  paints("Trap", "x", SquareX, "Paint traps: a run that enters one has failed.", (old, cells) =>
    paint(old, cells, "X"),
  ),
  {
    label: "Start",
    key: "s",
    icon: CircleDot,
    hint: "Pick the floor cell where runs start.",
    names: true,
    begin: start,
  },
  {
    label: "Target",
    key: "t",
    icon: Star,
    hint: "Paint the cells that the agent must reach.",
    paints: true,
    begin: target,
  },
  {
    label: "Observed",
    key: "o",
    icon: Eye,
    hint: "Paint the cells that the observer sees.",
    paints: true,
    Options: lazily(options, "Strength"),
    begin: explained(
      painting((old, cells) => paintObserved(old, cells, strength.value)),
      whyNotObserved,
    ),
  },
  {
    label: "Blind spot",
    key: "b",
    icon: EyeOff,
    hint: "Paint cells that the observer cannot see.",
    paints: true,
    begin: explained(
      painting((old, cells) => paintObserved(old, cells, 0)),
      whyNoBlindSpot,
    ),
  },
  {
    label: "Camera",
    key: "c",
    icon: Cctv,
    hint: "Drop a camera, and drag to aim it. What it sees is observed.",
    begin: explained(aim, whyNoNewSight, camerasAlone),
  },
  {
    label: "Gate",
    key: "g",
    icon: DoorOpen,
    hint: "Each stroke is a gate. The observer learns which of two or more is taken.",
    paints: true,
    Options: lazily(options, "GateGroups"),
    begin: gate,
  },
];
