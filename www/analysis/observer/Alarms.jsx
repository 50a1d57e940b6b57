/** What an observer who expects a policy makes of the runs. */
/** @import { Run } from "../../engine/types.js" */
/** @import { Experiment } from "./learning.js" */
import { useMemo } from "preact/hooks";
import { sampleRuns } from "../../engine/index.js";
import { byStage } from "../../model/stages.js";
import { colourScale } from "../../picture/scale.js";
import { WorldFigure } from "../../picture/WorldFigure.jsx";
import { title } from "../../state/scenario.js";
import { stage as missionStage } from "../../state/stage.js";
import { seed } from "../../state/view.js";
import { amount, count, denoised, percent, rounded } from "../../ui/format.js";
import { Explained } from "../../ui/Term.jsx";
import { StagePicker } from "../../world/StagePicker.jsx";
import { Chart, channels, hue } from "../Chart.jsx";
import { AlarmCell, Cell, RivalName, Table } from "../parts.jsx";
import { useAnswer } from "../use-answer.js";
import { useFocus } from "../use-focus.js";
import { repeatsFor } from "../use-line-up.js";

/** @typedef {{ experiment: Experiment, chosen: number, stage: number }} Props */

/** The most runs whose evidence is drawn, and the most steps of each. */
const DRAWN = { count: 40, maxSteps: 1000 };

/** The level of the alarm, which is the same for every policy. @param {Experiment} experiment */
const levelOf = ({ courses }) => courses.find(({ stages }) => stages.length > 0)?.stages[0].observation.alarms;

/** @param {Props} props */
export function Alarms(props) {
  const { experiment, stage } = props;
  const { rivals, courses, stops, world } = experiment;
  const [runs, level] = [count(stops[stage], "run"), levelOf(experiment)];
  const columns = ["Policy", "Divergence (bits)", "Evidence in a run", "Runs with an alarm", `Caught within ${runs}`];
  return (
    <>
      <div class="observatory">
        <Departures {...props} />
        <Evidence {...props} />
        <Caught {...props} />
      </div>
      <Table label={`The observer's alarms after ${runs}`} columns={columns}>
        {rivals.map(({ name, outcome }, index) => {
          const seen = courses[index].stages[stage]?.observation;
          const { evidence_per_run, evidence_per_run_standard_error, caught_share } = seen?.alarms ?? {};
          return (
            <tr key={name}>
              <RivalName name={name} index={index} />
              <Cell of="divergence" value={outcome.summary.divergence} write={amount} />
              <Cell
                of="evidence_per_run"
                value={evidence_per_run}
                spread={denoised(evidence_per_run_standard_error ?? 0)}
                write={amount}
              />
              <AlarmCell seen={seen} />
              <Cell of="caught_share" value={caught_share} write={percent} />
            </tr>
          );
        })}
      </Table>
      {courses.map(
        ({ why }, index) => why && <p key={rivals[index].name} class="footnote">{`${rivals[index].name}: ${why}`}</p>,
      )}
      {level && (
        <p class="footnote">
          <Explained
            text={`An alarm goes off when the evidence reaches ${rounded(level.threshold)} bits, which happens to an agent who does as expected with a chance of ${percent(level.false_alarm)} at most. An observer that carries the evidence on from run to run catches any agent with some divergence in the end. The numbers are means of ${repeatsFor(world)} observers ± a standard error. This observer is that of Karabag, Ornik and Topcu, “Deception in Supervisory Control” (2022), and is not in the 2019 paper.`}
          />
        </p>
      )}
    </>
  );
}

/** @param {Props} props */
function Departures({ experiment: { world, rivals }, chosen }) {
  const { name, outcome } = rivals[chosen];
  const evaluation = outcome.evaluation ?? undefined;
  const look = useMemo(() => {
    const unstaged = { world, values: evaluation?.leaks, policy: evaluation?.policy, visits: evaluation?.visits };
    const seen = byStage(unstaged, missionStage.value);
    return { ...seen, scale: seen.values && colourScale([seen.values], { title: "Divergence in bits", tone: "warm" }) };
  }, [world, evaluation, missionStage.value]);
  const focus = useFocus(world);
  const caption = "Where it departs from the expected policy";
  return (
    <div class="stack">
      <StagePicker world={world} />
      <WorldFigure title={caption} heading={[`${title.value}: ${name}`, caption]} {...look} {...focus} />
    </div>
  );
}

/** @param {Props} props */
function Evidence({ experiment, chosen, stage }) {
  const { world, rivals, stops, courses } = experiment;
  const policy = rivals[chosen].outcome.evaluation?.policy;
  const { value: all = [] } = useAnswer(
    (/** @type {import("../use-answer.js").Asking<Run[]>} */ { signal }) =>
      policy ? sampleRuns(world.scenario, policy, { seed: seed.value, ...DRAWN, signal }) : Promise.resolve([]),
    [policy, seed.value],
  );
  const threshold = levelOf(experiment)?.threshold;
  const runs = threshold === undefined ? [] : all.slice(0, stops[stage]);
  const raises = (/** @type {Run} */ { evidence }) => evidence.some((bits) => bits >= (threshold ?? Infinity));
  const raised = runs.filter(raises).length;
  const finite = all.flatMap(({ evidence }) => [...evidence].filter(Number.isFinite));
  const [least, most] = [Math.min(0, ...finite) - 0.5, 1.1 * Math.max(threshold ?? 1, ...finite)];
  const longest = Math.max(1, ...all.map(({ actions }) => actions.length));
  return (
    <Chart
      title={`Evidence: ${count(raised, "alarm")} in ${count(runs.length, "run")}`}
      policy={rivals[chosen].name}
      description={`the log-likelihood ratio of ${count(runs.length, "run")}, step by step`}
      empty={courses[chosen].why}
      of={[all, runs.length, chosen]}
      plot={(inks) => ({
        x: { label: "Step", whole: true, min: 0, max: longest },
        y: { label: "Log-likelihood ratio (bits)", min: least, max: most },
        series: [
          ...runs.map((run, index) => ({
            name: `Run ${index + 1}`,
            color: channels(raises(run) ? inks.trap : hue(inks, 0)),
            points: Array.from(run.evidence, (bits, step) => point(step, bits)),
          })),
          {
            label: "Alarm",
            color: channels(inks.text),
            mark: "dashed",
            points: runs.length > 0 ? [0, longest].map((step) => point(step, threshold ?? 0)) : [],
          },
        ],
      })}
    />
  );
}

/** @type {(x: number, y: number) => [number, number]} */
const point = (x, y) => [x, y];

/** @param {Props} props */
function Caught({ experiment: { rivals, courses, stops }, stage }) {
  const curves = courses.map(({ stages }) =>
    stages
      .slice(0, stage + 1)
      .map(({ observation }) => point(observation.paths, observation.alarms?.caught_share ?? 0)),
  );
  const latest = rivals.map(({ name }, index) => `${name} ${percent(curves[index].at(-1)?.[1] ?? Number.NaN)}`);
  return (
    <Chart
      title="Caught, as the runs add up"
      policy="all policies"
      description={`after ${count(stops[stage], "run")}, ${latest.join("; ")}`}
      shape="crowded"
      of={[courses, stage]}
      plot={(inks) => ({
        x: { label: "Runs observed", log: true, min: 1, max: stops.at(-1) },
        y: { label: "Chance of an alarm so far", min: 0, max: 1 },
        series: rivals
          .map(({ name }, index) => ({ label: name, color: channels(hue(inks, index)), points: curves[index] }))
          .filter(({ points }) => points.length > 0),
      })}
    />
  );
}
