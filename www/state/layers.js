/** The quantities that can colour the world. */
/** @import { Evaluation } from "../engine/types.js" */
/** @import { Look } from "../picture/picture.js" */
/** @import { World } from "../model/world.js" */
import { computed, effect, signal } from "@preact/signals";
import { entry } from "../edit/names.js";
import { errorBounds } from "../engine/index.js";
import { colourScale } from "../picture/scale.js";
import { count } from "../ui/format.js";
import { world } from "./answer.js";
import { attacks } from "./attacks.js";
import { learnt } from "./learnt.js";
import { remote } from "./remote.js";
import { scenario } from "./scenario.js";
import { settled, shown } from "./shown.js";
import { stage, staging } from "./stage.js";
import { layer, selected, watchedRuns } from "./view.js";

/** What one watched step leaks: ι, or to an observer who expects a policy, the departure from it. @type {(evaluation: Evaluation, state: number) => number} */
export const rateAt = ({ departure, transition_information }, state) =>
  departure[state] ?? transition_information[state];

/** Each state's share of the finite part of the leak. @param {Evaluation} evaluation */
function leakShares({ leaks }) {
  const total = leaks.reduce((sum, leak) => (leak < Infinity ? sum + leak : sum), 0);
  return total > 0 ? leaks.map((leak) => leak / total) : leaks;
}

export const bounds = remote((signal) => {
  if (layer.value !== "error" || !settled.value) return undefined;
  const [{ world, policy }, runs] = [settled.value, watchedRuns.value];
  return errorBounds(world.scenario, policy, runs, { signal }).then((bounds) => ({ ...bounds, world, runs }));
});

/**
 * @typedef {object} Layer
 * @property {string} title
 * @property {(world: World, evaluation: Evaluation) => Float64Array | undefined} values One for each state.
 * @property {() => boolean} [applies] Whether it is offered, if not always.
 * @property {boolean} [averaged] Whether a mission's stages together show its mean, and not its sum.
 * @property {() => Partial<Parameters<typeof colourScale>[1]>} [scale]
 */

/** By their names in links. @type {Record<string, Layer>} */
export const LAYERS = {
  visits: { title: "Expected visits", values: (_, { visits }) => visits },
  information: {
    title: "Transition information",
    values: (_, evaluation) => evaluation.transition_information,
    averaged: true,
    scale: () => ({ tone: "warm", log: true }),
  },
  leak: {
    title: "Share of the leak",
    values: (_, evaluation) => leakShares(evaluation),
    scale: () => ({ tone: "warm", percent: true }),
  },
  coverage: {
    title: "Chance of being watched",
    applies: () => !!world.value?.model.coverage,
    values: (world, { visits }) => visits.map((_, state) => world.coverage(state)),
    averaged: true,
    scale: () => ({ tone: "warm", percent: true }),
  },
  departure: {
    title: "Departure from the expected",
    applies: () => !!scenario.value.expects,
    values: (world, evaluation) => world.model.expected && evaluation.leaks,
    scale: () => ({ tone: "warm", title: "Divergence in bits" }),
  },
  belief: {
    title: "Observer's belief in the target",
    applies: () => !!scenario.value.destinations,
    values: (world) => world.model.beliefs[0],
    averaged: true,
    scale: () => ({ tone: "warm", percent: true }),
  },
  ambush: {
    title: "Runs that an ambush meets",
    values: (world) => (attacks.value?.world === world ? attacks.value.ambushes : undefined),
    averaged: true,
    scale: () => ({ tone: "warm", percent: true }),
  },
  error: {
    title: "Observer's error bound",
    values: (world) => (bounds.value.result?.world === world ? bounds.value.result.states : undefined),
    scale: () => ({
      tone: "warm",
      title: `${LAYERS.error.title} after ${count(bounds.value.result?.runs ?? 0, "run")}`,
    }),
  },
  learnt: { title: "Moves seen so far", values: () => undefined },
  none: { title: "No colours", values: () => undefined },
};

/** @type {(look: Look, averaged?: boolean) => Look} */
const staged = (look, averaged) => staging(look.world)?.byStage(look, stage.value, averaged) ?? look;

/** @type {(look: Look, evaluation: Evaluation) => Look} */
function coloured(look, evaluation) {
  const { world } = look;
  const { title, values: valuesOf, scale, averaged } = entry(LAYERS, layer.value) ?? LAYERS.visits;
  const values = valuesOf(world, evaluation);
  const seen = staged({ ...look, values: values && world.blankAtEnds(values) }, averaged);
  return { ...seen, scale: seen.values && colourScale([seen.values], { title, ...scale?.() }) };
}

/** The scale of moves seen ends no lower than this, so that the picture darkens as the runs go by. */
const MANY_MOVES = 100;

/** The observer's counts and guesses in place of the policy. It knows a mission's stage, so one is on show. @type {(world: World) => Look} */
function asObserved(world) {
  const { world: watched = world, seen, estimate } = learnt.value ?? {};
  const values = seen?.map((moves, state) => (watched.coverage(state) > 0 ? moves : Number.NaN));
  return {
    world: staging(watched)?.onOneStage(watched, stage.value) ?? watched,
    values,
    estimate,
    spotlight: selected.value,
    scale: colourScale([values ?? [], [MANY_MOVES]], { title: LAYERS.learnt.title }),
  };
}

const shownWorld = computed(() => shown.value?.world ?? world.value);
const shownOutcome = computed(() => shown.value?.outcome);

const fresh = computed(() => {
  const [world, outcome] = [shownWorld.value, shownOutcome.value];
  if (!world || !outcome?.evaluation) return world && staged({ world, blamed: outcome?.blamed });
  if (layer.value === "learnt") return asObserved(world);
  const { policy, visits, gate_entries, never_ends } = outcome.evaluation;
  return coloured({ world, policy, visits, gateEntries: gate_entries, blamed: never_ends }, outcome.evaluation);
});

const stale = computed(() => shown.value?.stale ?? false);

/** Most answers come within a blink, and fading for each of those would flicker. */
const faded = signal(false);
effect(() => {
  if (!stale.value) faded.value = false;
  const timer = setTimeout(() => (faded.value = stale.value), 150);
  return () => clearTimeout(timer);
});

/** The cost or the label that was last being marked. */
export const inHand = signal(/** @type {Pick<Look, "cost" | "label">} */ ({}));

/** What the world view shows. @type {import("@preact/signals").ReadonlySignal<Look | undefined>} */
export const look = computed(() => fresh.value && { ...fresh.value, ...inHand.value, stale: faded.value });
