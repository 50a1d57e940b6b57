/** The live picture and its legend, without the workbench around them. */
/** @import { Look } from "../picture/picture.js" */
import { Legend } from "../picture/Legend.jsx";
import { world } from "../state/answer.js";
import { look } from "../state/layers.js";
import { keysOf, PartNote, useLivePicture, Waiting } from "./live-picture.jsx";
import { WorldCanvas } from "./WorldCanvas.jsx";

export function Figure() {
  if (!world.value || !look.value) return <Waiting />;
  return <Drawn world={world.value} look={look.value} />;
}

/** @param {{ world: import("../model/world.js").World, look: Look }} props */
function Drawn({ world, look }) {
  const picture = useLivePicture(world, look);
  return (
    <div class="live-figure">
      <div class="stage">
        {picture && <WorldCanvas picture={picture} grows={false} names={world.model.state_names} />}
        <PartNote picture={picture} />
      </div>
      <Legend scrolls scale={picture?.look.scale} keys={keysOf(picture)} />
    </div>
  );
}
