/** What the live figures are made of. */
/** @import { ComponentChildren } from "preact" */
/** @import { Look } from "../../picture/picture.js" */
/** @import { Solved } from "./worlds.js" */
import "./essay.css";
import "./live.css";
import "./tour.css";
import { Legend } from "../../picture/Legend.jsx";
import { KEYS } from "../../picture/legend.js";
import { colourScale } from "../../picture/scale.js";
import { usePicture } from "../../picture/use-picture.js";
import { WorldFigure } from "../../picture/WorldFigure.jsx";
import { rounded } from "../../ui/format.js";
import { Trouble } from "../Trouble.jsx";

/**
 * Pictures, the controls that change them, and a sentence on what they show now. It has its height before its answer
 * comes, so that the text below stays where it is.
 * @param {object} props
 * @param {string} props.name
 * @param {"lesson" | "maps" | "squares"} props.shape
 * @param {number} [props.meters] how many stand under each map
 * @param {import("../use-answer.js").Answer<unknown>} props.answer
 * @param {ComponentChildren} props.controls
 * @param {string | undefined} props.says
 * @param {ComponentChildren} [props.legend]
 * @param {ComponentChildren} props.children
 */
export function Live({ name, shape, meters = 1, answer, controls, says, legend, children }) {
  return (
    <figure class="live" data-shape={shape} aria-label={name} aria-busy={answer.busy || (!says && !answer.error)}>
      <div class="live-panes" style={{ "--meters": meters }}>
        {answer.error ? <Trouble answer={answer} /> : children}
      </div>
      {shape === "maps" && <div class="live-legend">{legend}</div>}
      <div class="live-controls">{controls}</div>
      <figcaption aria-live="polite">{says}</figcaption>
    </figure>
  );
}

/**
 * A number as a bar, whose full length stands for `most`.
 * @param {{ name: string, value: number, most: number, text?: string, tone?: "cool" | "warm" }} props
 */
export const Meter = ({ name, value, most, text = rounded(value), tone = "warm" }) => (
  <p class="live-meter" data-tone={tone} style={{ "--share": most > 0 ? Math.min(1, value / most) : 0 }}>
    <span>{name}</span> <b data-value={value}>{text}</b>
  </p>
);

/** A map with its meters below. @param {{ title: string, look: Look, onPick?: (name: string) => void, children: ComponentChildren }} props */
export const MapPane = ({ title, look, onPick, children }) => (
  <div class="live-map" data-picks={!!onPick}>
    <WorldFigure {...{ title, onPick }} {...look} heading={[`${look.world.scenario.name}: ${title}`]} legend={false} />
    {children}
  </div>
);

/** The marks that the prose has made plain. */
const PLAIN = [KEYS.start, KEYS.target, KEYS.arrow].map(({ draw }) => draw);

/** @param {{ look: Look }} props */
export const MapLegend = ({ look }) => (
  <Legend scale={look.scale} keys={usePicture(look)?.keys.filter(({ draw }) => !PLAIN.includes(draw))} />
);

/**
 * Policies on maps that share one scale of colour.
 * @param {Solved[]} policies
 * @param {(policy: Solved) => Float64Array} [valuesOf]
 * @param {Parameters<typeof colourScale>[1]} [options]
 * @returns {Look[]}
 */
export function looksOf(policies, valuesOf = ({ visits }) => visits, options = { title: "Visits" }) {
  const maps = policies.map((one) => one.world.blankAtEnds(valuesOf(one)));
  const scale = colourScale(maps, options);
  return policies.map(({ world, policy, visits }, index) => ({ world, policy, visits, values: maps[index], scale }));
}
