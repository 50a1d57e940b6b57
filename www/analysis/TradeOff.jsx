/** @import { Curve, Point, Scenario, Series, Vary } from "../engine/types.js" */
import { useRef } from "preact/hooks";
import { sweep } from "../engine/studies.js";
import { solved } from "../state/answer.js";
import { pause } from "../state/remote.js";
import { edit, problem } from "../state/scenario.js";
import { linked } from "../state/view.js";
import { Choice } from "../ui/fields.jsx";
import { figure, numeric, percent, rough } from "../ui/format.js";
import { Chart, channels, hue } from "./Chart.jsx";
import { Frame } from "./Frame.jsx";
import { Cell, Table } from "./parts.jsx";
import { useAnswer } from "./use-answer.js";

const LIMITS = { reach: "Reach", max_steps: "Step limit" };
const AXES = { reach: "Required probability of reaching a target", max_steps: "Most expected steps" };

const varied = linked("vary", "reach", (value) => Object.hasOwn(LIMITS, value));

/**
 * The scenario, but the same object for as long as only keys that the curve does not depend on change.
 * @type {(scenario: Scenario, ignored: string[]) => Scenario}
 */
function useUnlessOnly(scenario, ignored) {
  const kept = useRef(scenario);
  const keys = /** @type {(keyof Scenario)[]} */ (Object.keys({ ...kept.current, ...scenario }));
  if (keys.some((key) => !ignored.includes(key) && kept.current[key] !== scenario[key])) kept.current = scenario;
  return kept.current;
}

/** @type {(vary: Vary, limit: number) => void} */
const adopt = (vary, limit) => edit(({ objective: _, ...scenario }) => ({ ...scenario, [vary]: limit }));

/** @type {(vary: Vary) => (limit: number) => string} */
const writer = (vary) => (vary === "reach" ? percent : (limit) => figure(limit, 4));

export default function TradeOff() {
  const vary = /** @type {Vary} */ (varied.value);
  const scenario = useUnlessOnly(problem.value, [vary, "objective"]);
  const answer = useAnswer(
    (signal, /** @type {(curve: Curve) => void} */ onProgress) =>
      pause(40, signal).then(() => sweep(scenario, { vary, signal, onProgress })),
    [scenario, vary],
  );
  return (
    <Frame
      title="Trade-off"
      lead="The price of secrecy: the least information that each limit allows. Click the curve to adopt a point."
      controls={<Choice label="Vary" options={LIMITS} value={vary} onChange={(value) => (varied.value = value)} />}
      answer={answer}
    >
      {answer.value && <Findings curve={answer.value} />}
    </Frame>
  );
}

/** @param {{ curve: Curve }} props */
function Findings({ curve }) {
  const points = curve.points.filter(({ value }) => typeof value === "number");
  const reasons = curve.points.filter(({ value }) => typeof value !== "number").map(({ explanation }) => explanation);
  const notes = [
    ...curve.notes,
    ...reasons.slice(0, 1).map((why) => `${points.length ? "Where the curve ends: " : ""}${why}`),
  ];
  return (
    <>
      {points.length > 0 && <CurveChart curve={curve} points={points} />}
      {notes.map((note) => (
        <p key={note} class="callout">
          {note}
        </p>
      ))}
      {points.length > 0 && <Points vary={curve.vary} points={points} />}
    </>
  );
}

/** @param {{ curve: Curve, points: Point[] }} props */
function CurveChart({ curve, points }) {
  const { vary } = curve;
  const summary = solved.value?.outcome.summary;
  /** @type {Series["points"]} */
  const line = points.map(({ limit, value }) => [limit, numeric(value ?? Number.NaN)]);
  const [first, last] = [line[0], line[line.length - 1]];
  // A limit beyond the curve's end does not bind, and neither does a missing one.
  const limit = Math.min(last[0], summary?.[vary] ?? Infinity);
  /** @type {Series["points"]} */
  const current =
    summary?.objective === "information" && typeof summary.value === "number" ? [[limit, summary.value]] : [];

  /** Adopts a computed point near the click, or else a round limit under it. @param {number} x */
  function pick(x) {
    const width = last[0] - first[0];
    const [[nearest]] = line.toSorted((a, b) => Math.abs(a[0] - x) - Math.abs(b[0] - x));
    const onPoint = x < first[0] || x > last[0] || Math.abs(nearest - x) <= 0.01 * width;
    adopt(vary, onPoint ? nearest : Number(x.toFixed(Math.max(0, Math.ceil(2 - Math.log10(width))))));
  }
  const end = (/** @type {[number, number]} */ [limit, value]) => `${figure(value)} at ${writer(vary)(limit)}`;
  return (
    <Chart
      title={`Least information against ${LIMITS[vary].toLowerCase()}`}
      description={`from ${end(first)} to ${end(last)}`}
      shape="wide"
      of={[curve, summary]}
      plot={(inks) => ({
        x: { label: AXES[vary] },
        y: { label: "Information" },
        series: [
          { label: "Optimum at each limit", color: channels(hue(inks, 0)), mark: "beads", points: line },
          {
            label: current.length ? "This scenario" : undefined,
            color: channels(hue(inks, 1)),
            mark: "ring",
            points: current,
          },
        ],
      })}
      onPick={pick}
    />
  );
}

/** @param {{ vary: Vary, points: Point[] }} props */
function Points({ vary, points }) {
  const write = writer(vary);
  return (
    <Table label="Points of the curve" columns={[LIMITS[vary], "Information", "Steps", "Reach achieved", "Adopt"]}>
      {points.map((point) => (
        <tr key={point.limit} aria-current={problem.value[vary] === point.limit || undefined}>
          <Cell of="limit" value={point.limit} write={write} />
          <Cell
            of="value"
            value={point.value}
            write={(value) => `${figure(value, 4)}${point.status === "optimal" ? "" : ` (${point.status})`}`}
          />
          <Cell of="expected_steps" value={point.expected_steps} />
          <Cell
            of="reach_probability"
            value={point.reach_probability}
            write={(share) => (share < 1e-6 ? rough : percent)(share)}
          />
          <td>
            <button
              type="button"
              class="button quiet small"
              aria-label={`Use ${write(point.limit)}`}
              onClick={() => adopt(vary, point.limit)}
            >
              Use
            </button>
          </td>
        </tr>
      ))}
    </Table>
  );
}
