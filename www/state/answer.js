/** Keeps the solver at work on the newest scenario, and holds what it last said. */
/** @import { Outcome, Progress, Scenario } from "../engine/types.js" */
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { CrashError, describeLeniently, isAbort, solve } from "../engine/index.js";
import { World } from "../model/world.js";
import { messageOf, warn } from "../ui/notices.js";
import { worded } from "./faults.js";
import { noteFaulty, opening, problem } from "./scenario.js";
import { tolerance } from "./view.js";

/**
 * @typedef {{ scenario: Scenario, tolerance: number, opening: number }} Question
 * @typedef {{ question: Question, world: World, outcome: Outcome, history: Progress[], final: boolean }} Answer
 *
 * @typedef {object} Setback
 * @property {Question} question
 * @property {"unfinished" | "faulty" | "cancelled" | "error"} kind An `unfinished` world lacks a start or a target.
 * @property {string} message
 * @property {string[]} [path] Where a `faulty` task has its first fault.
 * @property {import("./faults.js").Mend} [mend] Takes all of its faults out.
 */

/** The fewest milliseconds for which a solve may go on though the scenario has moved on, so that answers follow a brush. */
const GRACE = 350;

/** A solve that takes more milliseconds than this is too slow to follow one. */
const SLOW = 2500;

/** Three times what the last solve took. With less, a moving brush could withdraw every solve just before its end. */
let grace = GRACE;

const attempts = signal(0);

const question = computed(() => {
  attempts.value;
  return { scenario: problem.value, tolerance: tolerance.value, opening: opening.value };
});

/** The newest world that has been built, as policies number it: under a mission, the product. It may lag behind the scenario. */
export const posed = signal(/** @type {World | undefined} */ (undefined));

/** The same without stages, as the user edits it. */
export const world = computed(() => posed.value?.plain);

/** The newest answer, or during a long solve the best so far. It may belong to an older scenario. */
export const answer = signal(/** @type {Answer | undefined} */ (undefined));

/** The value and the bound after each round of the newest solve. */
export const rounds = signal(/** @type {Progress[]} */ ([]));

const lastSetback = signal(/** @type {Setback | undefined} */ (undefined));

/** Why the scenario as it stands has no answer. */
export const setback = computed(() => (lastSetback.value?.question === question.value ? lastSetback.value : undefined));

/** Whether `answer` is the best so far, or the last word, on the scenario as it stands. */
export const answerApplies = computed(() => answer.value?.question === question.value);

/** The finished answer to the scenario as it stands, if there is one. */
export const solved = computed(() => (answerApplies.value && answer.value?.final ? answer.value : undefined));

/** The step limit that the core chose for the newest answer, as it does where the observer expects a decoy. */
export const defaultStepLimit = computed(
  () => answer.value?.outcome.summary.note_details.find((note) => note.kind === "default_step_limit")?.limit,
);

export const solving = computed(() => !solved.value && !setback.value);

/** @type {{ question: Question, stop: AbortController, started: number } | undefined} */
let job;

/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

export function startSolving() {
  effect(() => {
    opening.value;
    batch(() => {
      posed.value = answer.value = undefined;
      rounds.value = [];
    });
  });
  effect(() => {
    const { opening } = question.value;
    clearTimeout(timer);
    if (opening === 0) return;
    if (job?.question.opening === opening) timer = setTimeout(work, job.started + grace - performance.now());
    else untracked(() => work());
  });
}

/** Ends the search, which leaves the best policy found so far. */
export function cancel() {
  if (job?.question !== question.peek()) work();
  job?.stop.abort();
}

/**
 * Calls back with the world of the scenario as it stands, once that is built. Opening other work withdraws the call.
 * @param {(world: World) => void} use
 */
export function whenBuilt(use) {
  const opened = opening.peek();
  let done = false;
  const stop = effect(() => {
    const built = world.value;
    if (done || (opening.value === opened && built?.scenario !== problem.value)) return;
    done = true;
    queueMicrotask(() => stop());
    if (built && opening.value === opened) untracked(() => use(built));
  });
}

export function solveAgain() {
  attempts.value++;
}

async function work(retries = 1) {
  clearTimeout(timer);
  const mine = { question: question.peek(), stop: new AbortController(), started: performance.now() };
  job = mine;
  try {
    await pursue(mine.question, mine.stop.signal, () => job === mine);
    const taken = performance.now() - mine.started;
    if (job === mine) grace = taken < SLOW ? Math.max(GRACE, 3 * taken) : GRACE;
  } catch (error) {
    mine.stop.abort();
    if (job !== mine) return;
    if (error instanceof CrashError && retries > 0) {
      warn("The solver crashed or ran out of memory. Your scenario is safe, and it is being solved again.");
      return void work(retries - 1);
    }
    const [kind, message] = isAbort(error)
      ? ["cancelled", "Cancelled before a policy was found."]
      : ["error", messageOf(error)];
    lastSetback.value = /** @type {Setback} */ ({ question: mine.question, kind, message });
  }
  if (job !== mine) return;
  job = undefined;
  if (mine.question !== question.peek()) work();
}

/** @type {(question: Question, stop: AbortSignal, isWanted: () => boolean) => Promise<void>} */
async function pursue(question, stop, isWanted) {
  const { scenario, tolerance } = question;
  /** @type {World | undefined} */
  let built;
  /** @type {(history: Progress[], outcome: Outcome | undefined, final: boolean) => void} */
  const publish = (history, outcome, final) =>
    batch(() => {
      if (!isWanted() || !built) return;
      rounds.value = history;
      if (outcome && (final || outcome.evaluation)) answer.value = { question, world: built, outcome, history, final };
    });
  // Each has a worker of its own, so the solve need not wait for the world. If that has a fault, the solve fails on it.
  const describing = describeLeniently(scenario);
  const search = solve(scenario, { tolerance, stop, onProgress: (history, best) => publish(history, best, false) });
  search.catch(() => {});
  const { model, fault } = await describing;
  built = new World(scenario, model);
  if (question.opening === opening.peek()) posed.value = built;
  if (!isWanted()) return;
  if (fault) noteFaulty(scenario);
  if (fault || model.lacks.length > 0) {
    const message = `This world needs a ${model.lacks.join(" and a ")}.`;
    return batch(() => {
      lastSetback.value = { question, kind: "unfinished", message, ...(fault && { kind: "faulty", ...worded(fault) }) };
      answer.value = undefined;
      rounds.value = [];
    });
  }
  const outcome = await search;
  publish(outcome.history, outcome, true);
}
