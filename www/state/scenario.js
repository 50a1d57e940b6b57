/** The page holds one scenario. An edit makes a new one, so undo, saving and links only ever keep old values. */
/** @import { Scenario } from "../engine/types.js" */
import { computed, signal } from "@preact/signals";
import { sameEntries } from "../edit/names.js";
import { presets } from "../presets/index.js";
import { exercise } from "./view.js";

const UNDO_STEPS = 200;

/** Edits with the same name merge while they come faster than this many milliseconds. */
const PAUSE = 800;

const timeline = signal({
  past: /** @type {Scenario[]} */ ([]),
  present: presets[0].scenario,
  future: /** @type {Scenario[]} */ ([]),
  opening: 0,
});

export const scenario = computed(() => timeline.value.present);
/** @param {Scenario} scenario */
export const titleOf = ({ name }) => name || "Untitled";
export const title = computed(() => titleOf(scenario.value));

/** Takes back work that is on show but not yet part of the scenario. While there is any, undo does that first. */
export const discardDraft = signal(/** @type {(() => void) | undefined} */ (undefined));

export const canUndo = computed(() => timeline.value.past.length > 0 || !!discardDraft.value);
export const canRedo = computed(() => timeline.value.future.length > 0);

/** Counts the scenarios that were opened, as against edited. It is 0 until one has been. */
export const opening = computed(() => timeline.value.opening);

/** @type {{ gesture?: unknown, at: number }} */
let last = { at: 0 };

/**
 * Changes the scenario, as one step of undo. An exercise's world is locked.
 * @param {(scenario: Scenario) => Scenario} change
 * @param {string | object} [gesture] Edits in a row with the same object, or with the same name and no pause, are one step.
 */
export function edit(change, gesture) {
  const { past, present, opening } = timeline.peek();
  const next = exercise.value ? present : change(present);
  if (next === present) return;
  const at = performance.now();
  const merges =
    gesture !== undefined && gesture === last.gesture && (typeof gesture === "object" || at - last.at < PAUSE);
  last = { gesture, at };
  timeline.value = { past: merges ? past : [...past, present].slice(-UNDO_STEPS), present: next, future: [], opening };
}

/** Takes back what a gesture has done so far, and leaves no trace. @param {object} gesture */
export function abandon(gesture) {
  if (last.gesture !== gesture) return;
  stepBack();
  timeline.value = { ...timeline.peek(), future: [] };
}

export const undo = () => (discardDraft.peek() ?? stepBack)();

function stepBack() {
  const { past, present, future, opening } = timeline.peek();
  last = { at: 0 };
  if (past.length === 0) return;
  timeline.value = { past: past.slice(0, -1), present: past[past.length - 1], future: [present, ...future], opening };
}

export function redo() {
  const { past, present, future, opening } = timeline.peek();
  last = { at: 0 };
  if (future.length > 0)
    timeline.value = { past: [...past, present], present: future[0], future: future.slice(1), opening };
}

/** Starts on another scenario, with nothing to undo. @param {Scenario} present */
export function replaceScenario(present) {
  last = { at: 0 };
  timeline.value = { past: [], present, future: [], opening: timeline.peek().opening + 1 };
}

/** @type {Scenario | undefined} */
let stated;

/** The newest scenario that was found to have a fault. That may lie in an annotation, so any change may mend it. */
const faulty = signal(/** @type {Scenario | undefined} */ (undefined));

/** @param {Scenario} scenario */
export function noteFaulty(scenario) {
  faulty.value = scenario;
}

/** What the solution depends on within the annotations: the policy that is expected, and where cameras on a graph see. @param {Scenario} scenario */
const bearing = ({ policies, expects, cameras, grid, positions }) => ({
  policies: policies?.find(({ name }) => name === expects),
  positions: cameras?.length && !grid ? positions : undefined,
});

/** @type {(a: Scenario, b: Scenario) => boolean} */
function statesSameProblem(a, b) {
  const [first, second] = [a, b].map((one) => ({ ...one, name: undefined, description: undefined, ...bearing(one) }));
  return sameEntries(first, second);
}

/** The scenario, but the same object for as long as only annotations change. Moving a node solves nothing again. */
export const problem = computed(() => {
  const now = scenario.value;
  if (!stated || stated === faulty.value || !statesSameProblem(stated, now)) stated = now;
  return stated;
});
