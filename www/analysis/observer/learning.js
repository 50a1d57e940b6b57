/** The simulated observers behind the Observer view, and the clock that plays them back. */
/** @import { Learning } from "../../engine/studies.js" */
/** @import { LineUp } from "../use-line-up.js" */
import { useEffect, useState } from "preact/hooks";
import { InputError } from "../../engine/errors.js";
import { follow, observerVerdict } from "../../engine/studies.js";
import { range } from "../../model/world.js";
import { clamp } from "../../picture/viewport.js";
import { messageOf } from "../../ui/notices.js";
import { reducedMotion } from "../../ui/screen.js";
import { together } from "../use-answer.js";
import { repeatsFor } from "../use-line-up.js";

/**
 * @typedef {Learning & { why?: string }} Course what one policy's observer learns, or why it cannot be simulated
 * @typedef {LineUp & { stops: number[], courses: Course[], verdicts?: string[] }} Experiment with a verdict for each stop, at its end
 */

/** The experiment ends after ten to this power of runs. */
const DECADES = 3;

/** Milliseconds from one stage to the next. */
const BEAT = 220;

/**
 * The numbers of runs at which the observer is looked at: evenly spread on a log scale, and fewer on a large model,
 * since each keeps an estimate of every move.
 * @param {LineUp["world"]} world
 */
function stopsFor({ model }) {
  const perDecade = clamp(Math.floor(3e6 / model.successors.length), 1, 10);
  return [...new Set(range(0, DECADES * perDecade + 1).map((index) => Math.round(10 ** (index / perDecade))))];
}

/** @type {(lineUp: LineUp, seed: number, asking: import("../use-answer.js").Asking<Experiment>) => Promise<Experiment>} */
export async function experiment(lineUp, seed, { signal, show, report }) {
  const { world, rivals } = lineUp;
  const stops = stopsFor(world);
  const trial = { paths: 10 ** DECADES, repeats: repeatsFor(world), seed };
  /** @type {Experiment} */
  let state = { ...lineUp, stops, courses: rivals.map(() => ({ stages: [] })) };
  const advance = together(rivals.length, report);
  const courses = rivals.map(async ({ outcome }, index) => {
    const onShare = (/** @type {number} */ share) => advance(index, share);
    /** @param {Partial<Course>} news */
    function onProgress(news) {
      state = { ...state, courses: state.courses.with(index, { ...state.courses[index], ...news }) };
      show(state);
    }
    if (!outcome.evaluation) return onProgress({ why: outcome.summary.reason?.text });
    await follow(world.scenario, outcome.evaluation.policy, { trial, stops, signal, onProgress, onShare }).catch(
      (error) => {
        if (!(error instanceof InputError)) throw error;
        onProgress({ why: messageOf(error) });
      },
    );
  });
  await Promise.all(courses.map((course, index) => course.then(() => advance(index, 1))));
  const verdicts = stops.map((_, stage) => {
    const rows = rivals.map(({ row }, index) => ({
      ...row,
      observer: state.courses[index].stages[stage]?.observation,
    }));
    return observerVerdict(rows, { signal });
  });
  return { ...state, verdicts: await Promise.all(verdicts) };
}

/**
 * The stage on show. It moves on by itself, but never past what has been simulated for the chosen policy.
 * @param {Experiment | undefined} experiment
 * @param {number} chosen
 */
export function useStage(experiment, chosen) {
  const stops = experiment?.stops ?? [1];
  const last = stops.length - 1;
  const [{ wanted, playing }, set] = useState({
    wanted: reducedMotion.value ? Infinity : 0,
    playing: !reducedMotion.value,
  });
  const course = experiment?.courses[chosen];
  const ready = course?.why ? last : (course?.stages.length ?? 0) - 1;
  const stage = Math.max(0, Math.min(wanted, ready, last));
  const moving = playing && stage < ready;
  useEffect(() => {
    if (!moving) return;
    const timer = setTimeout(() => set({ wanted: stage + 1, playing: stage + 1 < last }), BEAT);
    return () => clearTimeout(timer);
  }, [moving, stage]);
  return {
    stage,
    last,
    runs: stops[stage],
    playing,
    toggle: () => set({ wanted: !playing && stage === last ? 0 : stage, playing: !playing }),
    seek: (/** @type {number} */ wanted) => set({ wanted, playing: false }),
  };
}
