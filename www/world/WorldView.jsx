/** @import { Look } from "../picture/picture.js" */
/** @import { World } from "../model/world.js" */
import { Table2 } from "lucide-preact";
import { isLarge } from "../model/places.js";
import { ColourBar, Legend } from "../picture/Legend.jsx";
import { answer, world } from "../state/answer.js";
import { LAYERS, look } from "../state/layers.js";
import { opening, scenario } from "../state/scenario.js";
import { layer, tableShown, watchedRuns } from "../state/view.js";
import { NumberField, Select } from "../ui/fields.jsx";
import { IconButton } from "../ui/IconButton.jsx";
import { lazily } from "../ui/on-demand.js";
import { compact, narrow } from "../ui/screen.js";
import { brief } from "./brief.js";
import { keysOf, PartNote, useLivePicture, Waiting } from "./live-picture.jsx";
import { Playback } from "./Playback.jsx";
import { Sentence } from "./Sentence.jsx";
import { Toolbar, ToolOptions } from "./Tools.jsx";
import { WorldCanvas } from "./WorldCanvas.jsx";

export const StateTable = lazily(() => import("./StateTable.jsx"), "StateTable");

const StagePicker = lazily(() => import("./StagePicker.jsx"), "AnswerStagePicker");

const layerTitles = () =>
  Object.fromEntries(
    Object.entries(LAYERS).flatMap(([name, { title, applies }]) =>
      applies?.() === false && name !== layer.value ? [] : [[name, title]],
    ),
  );

export const LayerChoice = () => (
  <>
    <Select
      bare
      label="Colour by"
      value={layer.value}
      options={layerTitles()}
      onChange={(name) => (layer.value = name)}
    />
    {answer.value?.world.model.mission && <StagePicker />}
  </>
);

/** Every part but the map has a fixed size, so that nothing that the page has to say can move the map. */
export function WorldView() {
  return (
    <div class="world-view">
      <Sentence />
      <Toolbar />
      <Stage key={opening.value} />
    </div>
  );
}

/** Text edits can turn a grid into a graph, and a world of the other kind is of no use for drawing. */
function Stage() {
  const fits = (/** @type {World} */ built) => !built.model.grid === !scenario.value.grid;
  const [built, shown] = [world.value, look.value];
  if (!built || !fits(built)) return <Waiting />;
  return <Scene world={built} look={shown && fits(shown.world) ? shown : { world: built }} />;
}

/** @param {{ world: World, look: Look }} props */
function Scene({ world, look }) {
  const large = isLarge(world, scenario.value);
  const picture = useLivePicture(world, look);
  return (
    <>
      <ToolOptions />
      <div class="stage">
        {!narrow.value && (large || tableShown.value) && <StateTable />}
        {picture && (
          <WorldCanvas picture={picture} grows={picture.kind === "graph" && !large} names={world.model.state_names} />
        )}
        <PartNote picture={picture} />
      </div>
      <div class="stage-bar">
        <LayerChoice />
        {!compact.value && picture?.look.scale && <ColourBar scale={picture.look.scale} />}
        {layer.value === "error" && (
          <NumberField
            label="Runs seen"
            integer
            min={1}
            max={1e9}
            value={watchedRuns.value}
            onChange={(runs) => (watchedRuns.value = runs)}
          />
        )}
        {!large && !narrow.value && !brief.value && (
          <IconButton
            icon={Table2}
            label="Table of states"
            pressed={tableShown.value}
            onClick={() => (tableShown.value = !tableShown.value)}
          />
        )}
        <Playback />
      </div>
      <Legend scrolls scale={compact.value ? picture?.look.scale : undefined} keys={keysOf(picture)} />
    </>
  );
}
