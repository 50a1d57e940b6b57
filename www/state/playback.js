/** Sampled runs and the clock that walks agents along them. Where an agent is depends on the seed and the clock alone. */
/** @import { Run } from "../engine/types.js" */
import { computed, effect, signal } from "@preact/signals";
import { sampleRuns } from "../engine/index.js";
import { reducedMotion } from "../ui/screen.js";
import { remote } from "./remote.js";
import { opening } from "./scenario.js";
import { settled, shown } from "./shown.js";
import { crowd, seed } from "./view.js";

/** Runs are cut at this many steps. */
const LONGEST = 20_000;

/** Steps for which an agent stays in sight after its run has ended. */
export const LINGER = 2;

const CROWD = 24;

const sampled = remote((signal) => {
  if (!settled.value) return undefined;
  const [{ world, policy }, opened] = [settled.value, opening.peek()];
  const steps = Number(shown.peek()?.outcome.summary.expected_steps);
  const count = steps < 2000 ? 200 : CROWD;
  const options = { seed: seed.value, count, maxSteps: LONGEST, signal };
  return sampleRuns(world.scenario, policy, options).then((runs) => ({ world, runs, opened }));
});

const sample = computed(() => {
  const { result } = sampled.value;
  return result?.opened === opening.value && shown.value?.outcome.evaluation ? result : undefined;
});

/** When each run starts, in steps, and when the first starts again. A lone agent waits for the run before it. */
export const timetable = computed(() => {
  if (!sample.value) return undefined;
  const { world, runs } = sample.value;
  const mean = runs.reduce((sum, run) => sum + run.actions.length, 0) / runs.length;
  let end = 0;
  const starts = runs.map((run, index) => {
    const start = crowd.value ? index * Math.max(0.75, mean / CROWD) : end;
    end = Math.max(end, start + run.actions.length + LINGER);
    return start;
  });
  return { world, runs, starts, period: Math.ceil(end) };
});

export const playing = signal(!reducedMotion.peek());

/** In steps. */
export const clock = signal(0);

/** The clock in whole steps, for what need not be drawn in every frame. */
export const tick = computed(() => Math.floor(clock.value));

export function restart() {
  clock.value = 0;
}

export function stepOnce() {
  playing.value = false;
  clock.value = Math.floor(clock.peek()) + 1;
}

// After an edit the agents carry on from the same moment, so that a crowd does not vanish.
effect(() => {
  [seed.value, crowd.value, opening.value];
  restart();
});

/**
 * The runs under way at a time, oldest first. `step` counts from the run's start, and passes its length while it lingers.
 * @type {(time: number) => { number: number, run: Run, step: number }[]}
 */
export function underWay(time) {
  const { runs = [], starts = [], period = 1 } = timetable.value ?? {};
  return runs
    .map((run, index) => ({ number: index + 1, run, step: (time % period) - starts[index] }))
    .filter(({ run, step }) => step >= 0 && step < run.actions.length + LINGER);
}
