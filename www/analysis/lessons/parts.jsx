/** What the lessons have in common. */

import { WorldFigure } from "../../picture/WorldFigure.jsx";
import { Slider } from "../../ui/fields.jsx";
import { figure } from "../../ui/format.js";
import { Formula } from "../Formula.jsx";

/** The probabilities at which a curve is computed. At 0 and 1 the information is infinite. */
export const PROBABILITIES = Array.from({ length: 199 }, (_, index) => (index + 1) / 200);

/** @param {{ label: string, value: number, onChange: (value: number) => void }} props */
export const Probability = ({ label, value, onChange }) => (
  <Slider label={label} min={0.01} max={0.99} step={0.01} value={value} text={value.toFixed(3)} onInput={onChange} />
);

/** Keeps a dragged probability within the slider's range. @param {number} probability */
export const usable = (probability) => Math.min(0.99, Math.max(0.01, Math.round(1000 * probability) / 1000));

/** @param {{ rows: { name: string, tex: string, value: number }[] }} props */
export function Readings({ rows }) {
  return (
    <dl class="readings">
      {rows.map(({ name, tex, value }) => (
        <div key={name}>
          <dt>
            {name} <Formula tex={tex} />
          </dt>
          <dd data-value={value}>{figure(value, 4)}</dd>
        </div>
      ))}
    </dl>
  );
}

/** @param {{ lesson: NonNullable<ReturnType<typeof import("./use-lesson.js").useLesson>["lesson"]> }} props */
export const Diagram = ({ lesson: { world, figures } }) => (
  <WorldFigure title="Your policy" world={world} policy={figures?.policy} legend={false} />
);
