/** What the ways of placing cameras share. */
/** @import { Cameras } from "../../engine/studies.js" */
/** @import { Outcome, Scenario, Spot } from "../../engine/types.js" */
import "./placement.css";
import { useMemo } from "preact/hooks";
import { describe } from "../../engine/index.js";
import { withCameras } from "../../engine/studies.js";
import { byStage } from "../../model/stages.js";
import { World } from "../../model/world.js";
import { colourScale } from "../../picture/scale.js";
import { WorldFigure } from "../../picture/WorldFigure.jsx";
import { edit, scenario, title, undo } from "../../state/scenario.js";
import { stage } from "../../state/stage.js";
import { view } from "../../state/view.js";
import { count } from "../../ui/format.js";
import { messageOf, tell, warn } from "../../ui/notices.js";
import { StagePicker } from "../../world/StagePicker.jsx";
import { beforePlacing } from "./settings.jsx";

/** The state that a camera stands in. @type {(spot: Spot) => string} */
export const standOf = (spot) => (typeof spot === "string" ? spot : spot.cell);

/** @type {(spot: Spot) => string} */
export const spotName = (spot) =>
  standOf(spot) + (typeof spot === "object" && typeof spot.heading === "number" ? ` facing ${spot.heading}°` : "");

/** @type {(scenario: Scenario, signal: AbortSignal) => Promise<World>} */
export const worldOf = async (scenario, signal) => new World(scenario, await describe(scenario, { signal }));

/** Puts a choice into the scenario, as one step of undo, and shows the world. @param {Cameras} choice */
export async function adopt(choice) {
  const before = scenario.value;
  const base = beforePlacing(before);
  const adopted = await withCameras(base, choice).catch((error) => void warn(messageOf(error)));
  if (!adopted || scenario.value !== before) return;
  edit(() => adopted);
  view.value = "world";
  const replaced = (before.cameras?.length ?? 0) - (base.cameras?.length ?? 0);
  const added = choice.cameras ? count(choice.cameras.length, "camera") : "Coverage";
  const sentences = [
    `${added} added to the world${replaced > 0 ? `, in place of its own ${count(replaced, "camera")}` : ""}.`,
    !base.observed && "Only cameras watch now.",
    (before.objective ?? "information") !== "information" && "The policy to find is now the least inferable.",
  ];
  const takeBack = { label: "Undo", run: () => scenario.peek() === adopted && undo() };
  tell(sentences.filter(Boolean).join(" "), takeBack);
}

/**
 * A world with its cameras, and the agent's reply if there is one.
 * @param {{ name: string, world: World, outcome?: Outcome, onPick?: (name: string) => void }} props
 */
export function ReplyMap({ name, world, outcome, onPick }) {
  const evaluation = outcome?.evaluation ?? undefined;
  const colours = useMemo(() => {
    const values = evaluation && world.blankAtEnds(evaluation.visits);
    const { policy, visits, gate_entries: gateEntries } = evaluation ?? {};
    const look = byStage({ world, values, policy, visits, gateEntries, blamed: outcome?.blamed }, stage.value);
    return { ...look, scale: look.values && colourScale([look.values], { title: "Expected visits" }) };
  }, [world, outcome, stage.value]);
  return (
    <div>
      <StagePicker world={world} />
      <WorldFigure title={name} heading={[`${title.value}: ${name}`]} onPick={onPick} {...colours} />
    </div>
  );
}

/**
 * A value for some of a world's states, by name.
 * @param {{ name: string, world: World, byName: Map<string, number>, look: Parameters<typeof colourScale>[1] }} props
 */
export function ValueMap({ name, world: { plain: world }, byName, look }) {
  const colours = useMemo(() => {
    const values = Float64Array.from({ length: world.size }, (_, state) => byName.get(world.name(state)) ?? Number.NaN);
    return { values, scale: colourScale([values], look) };
  }, [world, byName]);
  return <WorldFigure title={name} heading={[`${title.value}: ${name}`]} world={world} {...colours} />;
}
