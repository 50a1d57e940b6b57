/** @import { Scenario } from "../engine/types.js" */
/** @import { Picture } from "../picture/picture.js" */
/** @import { World } from "../model/world.js" */
/** @import { Tool } from "./tool.js" */
import { CircleDot, CirclePlus, DoorOpen, Eye, MousePointer2, MoveRight, Star, Trash2 } from "lucide-preact";
import * as graph from "../edit/graph.js";
import { eraseGates, gateAt, paintGate } from "../edit/watchers.js";
import { isLarge } from "../model/places.js";
import { watchingIn } from "../model/watching.js";
import { range } from "../model/world.js";
import { whenBuilt, world } from "../state/answer.js";
import { edit, scenario } from "../state/scenario.js";
import { tell } from "../ui/notices.js";
import { narrow } from "../ui/screen.js";
import { gateGroup, inspect, mayAddGate, preview } from "./tool.js";
import { GateGroups } from "./tool-options.jsx";

/**
 * Edits with the help of the world that was built from the scenario. That takes a moment, and an edit that comes
 * sooner waits for it.
 * @param {(scenario: Scenario, world: World) => Scenario} change
 */
export const editWithWorld = (change) => whenBuilt((built) => edit((scenario) => change(scenario, built)));

/** Writes down where the states are, so that an edit does not shuffle them. @type {(scenario: Scenario, picture: Picture) => Scenario} */
function pinned(scenario, picture) {
  const built = world.peek();
  if (!built || picture.map || isLarge(built, scenario)) return scenario;
  const loose = range(0, built.size)
    .map((state) => built.name(state))
    .filter((name) => !graph.positionOf(scenario, name) && (scenario.prism || graph.hasState(scenario, name)));
  return graph.placeStates(
    scenario,
    loose.map((name) => [name, picture.placeOf(name) ?? { x: 0, y: 0 }]),
  );
}

/** @type {Tool["begin"]} */
function carry({ name, point: grip }, token, picture) {
  const place = name === undefined ? undefined : picture.placeOf(name);
  if (name === undefined || !place || !world.value || isLarge(world.value, scenario.value)) return undefined;
  return {
    move({ point }) {
      const moved = { x: place.x + point.x - grip.x, y: place.y + point.y - grip.y };
      edit((scenario) => graph.placeStates(pinned(scenario, picture), [[name, moved]]), token);
    },
    end: (_, dragged) => dragged || inspect(name),
  };
}

/** @type {Tool["begin"]} */
const add = (_, __, picture) => ({
  end({ point, name: taken }) {
    const place = taken === undefined ? point : { x: point.x + 60, y: point.y + 140 };
    edit((scenario) => {
      const name = graph.freshStateName(scenario);
      queueMicrotask(() => inspect(name));
      return graph.placeStates(graph.addState(pinned(scenario, picture), name), [[name, place]]);
    });
  },
});

/** @type {Tool["begin"]} */
function connect({ name: from, point }, _, picture) {
  if (from === undefined) return undefined;
  return {
    spans: true,
    move(spot) {
      preview.value = { arrow: [picture.placeOf(from) ?? point, spot.point] };
    },
    end({ name: to }) {
      if (to === undefined) return;
      edit((scenario) => graph.connect(pinned(scenario, picture), from, to));
      inspect(from);
      if (!narrow.value) requestAnimationFrame(showLastAction);
    },
  };
}

const showLastAction = () =>
  [...document.querySelectorAll(".action-editor")].at(-1)?.scrollIntoView({ block: "nearest" });

/** A tool that changes the state it is used on. @type {(change: (scenario: Scenario, world: World, name: string, picture: Picture) => Scenario) => Tool["begin"]} */
const onState =
  (change) =>
  ({ name }, _, picture) =>
    name === undefined
      ? undefined
      : { end: () => editWithWorld((scenario, world) => change(scenario, world, name, picture)) };

/** Makes a state a gate of its own, or takes it out of its gate. @type {(scenario: Scenario, name: string) => Scenario} */
export const toggleGate = (scenario, name) =>
  gateAt(scenario, name)
    ? eraseGates(scenario, [name])
    : paintGate(scenario, [name], { group: gateGroup.value, gate: Infinity });

/** @type {Tool[]} */
export const GRAPH_TOOLS = [
  {
    label: "Inspect",
    key: "v",
    icon: MousePointer2,
    hint: "Pick a state to see its numbers and edit its actions.",
    names: true,
    begin: carry,
  },
  { label: "State", key: "n", icon: CirclePlus, hint: "Pick a place for a new state.", begin: add },
  {
    label: "Action",
    key: "a",
    icon: MoveRight,
    hint: "Drag from one state to another to add an action.",
    begin: connect,
  },
  {
    label: "Start",
    key: "s",
    icon: CircleDot,
    hint: "Pick the state where runs start.",
    names: true,
    begin: onState((scenario, _, name, picture) => graph.setInitial(pinned(scenario, picture), name)),
  },
  {
    label: "Target",
    key: "t",
    icon: Star,
    hint: "Pick a state to make it a target, or an ordinary state again.",
    names: true,
    begin: onState((scenario, world, name) => graph.setTarget(scenario, name, !world.model.target[world.find(name)])),
  },
  {
    label: "Observed",
    key: "o",
    icon: Eye,
    hint: "Pick a state to hide it from the observer, or to show it again.",
    begin: onState((scenario, world, name) => {
      const state = world.find(name);
      const { own, filmed } = watchingIn(scenario, world)(state);
      if (world.model.terminal[state]) tell(`Runs end at ${name}, so there is no move to observe there.`);
      else if (own === 0 && filmed === 1) tell(`A camera sees ${name}, so it stays observed.`);
      else return graph.setObserved(scenario, world, name, own > 0 ? 0 : 1);
      return scenario;
    }),
  },
  {
    label: "Gate",
    key: "g",
    icon: DoorOpen,
    hint: "Pick two or more states to make each a gate.",
    Options: GateGroups,
    begin: onState((scenario, _, name) => (mayAddGate() ? toggleGate(scenario, name) : scenario)),
  },
  {
    label: "Delete",
    key: "d",
    icon: Trash2,
    hint: "Pick a state to delete it.",
    begin: onState((scenario, _, name, picture) => graph.removeState(pinned(scenario, picture), name)),
  },
];

/** A PRISM model's states and actions change only with its source. */
export const PRISM_TOOLS = [
  { ...GRAPH_TOOLS[0], hint: "Pick a state to see its numbers. Text has the model's source." },
  ...GRAPH_TOOLS.filter(({ label }) => ["Start", "Target", "Observed", "Gate"].includes(label)),
];
