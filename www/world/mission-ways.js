/** Why a mission cannot be met, and what may be left out of it. */
/** @import { World } from "../model/world.js" */
/** @import { Way } from "./ways-out.js" */
import { mentions, withoutFormula, withStops } from "../edit/missions.js";
import { furthestStage, lostStops, partsOf } from "../model/mission-faults.js";
import { range } from "../model/world.js";
import { listed, shorten } from "../ui/format.js";

/** @type {(indices: number[]) => string} */
const stopsNamed = (indices) =>
  `stop${indices.length > 1 ? "s" : ""} ${listed(indices.map((index) => `${index + 1}`))}`;

/** @type {(indices: number[]) => Way} */
const withoutStops = (indices) => ({
  label: `Drop ${stopsNamed(indices)}`,
  change: (old) => withStops(old, old.stops?.filter((_, index) => !indices.includes(index)) ?? []),
});

/** @type {(world: World) => (Way | false)[]} */
export function toAMission(world) {
  const { stops = [], stop_order, avoid, mission } = world.scenario;
  const lost = lostStops(world);
  const parts = mission ? partsOf(mission) : [];
  /** @type {(part: string, index: number) => Way} */
  const withoutPart = (part, index) => ({
    label: `Drop “${shorten(part, 20)}”`,
    cause: `“${shorten(part, 40)}” cannot be met with the rest.`,
    change: (old) => ({ ...old, mission: parts.toSpliced(index, 1).join(" & ") }),
  });
  return [
    !!avoid?.length && {
      label: "Avoid nothing",
      cause: "The states to avoid are in the way.",
      change: (old) => ({ ...old, avoid: undefined }),
    },
    lost.length > 0 && withoutStops(lost),
    lost.length === 0 &&
      stops.length > 1 &&
      stop_order !== "any" && { label: "Allow any order", change: (old) => ({ ...old, stop_order: "any" }) },
    ...(lost.length === 0 ? range(0, stops.length).map((index) => withoutStops([index])) : []),
    ...(parts.length > 1 ? parts.map(withoutPart) : []),
    stops.length > Math.max(1, lost.length) && { label: "Drop all stops", change: (old) => withStops(old, []) },
    !!mission && withoutFormula(world.scenario),
  ];
}

/** What the mission names that lies beyond every run. @type {(world: World) => string[]} */
function outOfReach({ plain, scenario: { mission } }) {
  const found = plain.reachable;
  const targets = range(0, plain.size).filter((state) => plain.model.target[state]);
  const isBeyond = (/** @type {Iterable<number>} */ states) => ![...states].some((state) => found.has(state));
  const labels = plain.labels.filter(({ name, states }) => mentions(mission, name) && isBeyond(states));
  const needsTarget = targets.length > 0 && (!mission || mentions(mission, "target"));
  return [
    ...labels.map(({ name }) => `“${shorten(name, 20)}”`),
    ...(needsTarget && isBeyond(targets) ? ["the target"] : []),
  ];
}

/**
 * The part of a mission that fails, in a sentence or two.
 * @param {World} product
 * @param {string[]} causes Those of the single changes that were found to help.
 */
export function failingPart(product, causes) {
  const { stops = [], stop_order, mission } = product.scenario;
  const lost = lostStops(product);
  const beyond = [...(lost.length > 0 ? [stopsNamed(lost)] : []), ...outOfReach(product)];
  const stage = furthestStage(product);
  const [cause = ""] = causes;
  if (beyond.length > 0) return `There is no way through to ${listed(beyond)}. ${cause}`.trim();
  if (!mission && stop_order !== "any") {
    const from = stage > 0 ? `stop ${stage}` : "the start";
    return `No route leads from ${from} to ${stage < stops.length ? `stop ${stage + 1}` : "the target"}. ${cause}`.trim();
  }
  if (cause) return cause;
  if (!mission) return "No route joins all the stops and then the target.";
  return `Runs get as far as stage ${stage} (${product.model.mission?.descriptions[stage]}) of “${shorten(mission, 40)}”.`;
}
