/** The parts around the live picture that the World view shares with embeds and exercises. */
/** @import { Look, Picture } from "../picture/picture.js" */
/** @import { World } from "../model/world.js" */
import { computed } from "@preact/signals";
import { isLarge } from "../model/places.js";
import { markAgent } from "../picture/agents.js";
import { KEYS } from "../picture/legend.js";
import { usePicture } from "../picture/use-picture.js";
import { setback } from "../state/answer.js";
import { ambushPlace } from "../state/attacks.js";
import { timetable } from "../state/playback.js";
import { scenario } from "../state/scenario.js";
import { staging } from "../state/stage.js";
import { selected } from "../state/view.js";
import { surface, viewportOf } from "./lens.js";
import { attackMarks } from "./overlay.js";
import { tool } from "./Tools.jsx";

export const Waiting = () => <p class="stage waiting muted">{!setback.value && "Building the world…"}</p>;

/** The picture of the scenario as it stands. A large model is shown near the selected state. @type {(world: World, look: Look) => Picture | undefined} */
export function useLivePicture(world, look) {
  const chosen = isLarge(world, scenario.value) ? world.find(selected.value) : -1;
  return usePicture(look, { ground: { scenario: scenario.value, world }, focus: chosen < 0 ? undefined : chosen });
}

/** Says which part of a large model is on show. @param {{ picture: Picture | undefined }} props */
export const PartNote = ({ picture }) =>
  picture?.caption && <p class="hint stage-note">{picture.caption}. Pick another to go there.</p>;

const UNSEEN_ARROW = { ...KEYS.arrow, label: "Action (zoom in to see)" };

/** The most stages whose agents the legend lists. */
const LISTED_STAGES = 6;

/** @type {(world: World) => import("../picture/legend.js").Key[]} */
function agentKeys(world) {
  const stages = staging(world)?.stagesOf(world) ?? [];
  if (stages.length < 2) return [KEYS.agent];
  return stages.slice(0, LISTED_STAGES).map((stage) => ({
    label: `Agent at stage ${stage}`,
    draw: (painter, inks, x, y) => markAgent(painter, inks, { x, y }, 11, stage),
  }));
}

const tooSmall = computed(() => !!surface.value && viewportOf(surface.value).scale < surface.value.picture.arrowScale);

/** @param {Picture | undefined} picture */
export const keysOf = (picture) => [
  ...(picture?.keys ?? []).map((key) => (key === KEYS.arrow && tooSmall.value ? UNSEEN_ARROW : key)),
  ...(tool.value.keys ?? []),
  ...(timetable.value ? agentKeys(timetable.value.world) : []),
  ...[
    timetable.value?.world.model.beliefs.length && attackMarks()?.FOLLOWED,
    ambushPlace.value && attackMarks()?.AMBUSH,
  ].flatMap((key) => key || []),
];
