/** Cameras and gates on a grid or a map. */
/** @import { CameraOutline, Scenario } from "../engine/types.js" */
/** @import { Look, Picture } from "./picture.js" */

import { gateLabel } from "./picture.js";
import { markCamera, markGateLabel, markGates } from "./symbols.js";
import { toScreen } from "./viewport.js";

/** @typedef {Pick<import("./grid.js").Sheet, "painter" | "view" | "inks">} Sheet */

/** Each camera with its field of view. It sees the states whose centres lie in that. `side` is a state's width in pixels. @type {(sheet: Sheet, outlines: CameraOutline[], side: number) => void} */
export function drawCameras({ painter, view, inks }, outlines, side) {
  for (const { eye, angle, corners } of outlines) {
    const [first, ...rest] = corners.map((corner) => toScreen(view, corner));
    painter.shape({ stroke: inks.camera, dash: [2, 4], opacity: 0.6 }, (pen) => {
      pen.moveTo(first.x, first.y);
      for (const { x, y } of rest) pen.lineTo(x, y);
      pen.closePath();
    });
    markCamera(painter, inks, toScreen(view, eye), Math.max(side, 18), angle);
  }
}

/** @type {(sheet: Sheet, scenario: Scenario, look: Look, states: { placeOf: Picture["placeOf"], side: number }) => void} */
export function drawGates({ painter, view, inks }, { gate_groups = [] }, look, { placeOf, side }) {
  gate_groups.forEach(({ gates }, group) => {
    gates.forEach((names, gate) => {
      const centres = names.flatMap((name) => placeOf(name) ?? []).map((place) => toScreen(view, place));
      if (centres.length === 0) return;
      markGates(painter, inks, centres, side);
      const { x, y } = centres.reduce((highest, place) => (place.y < highest.y ? place : highest));
      const above = y - side / 2 - (side < 48 ? 9 : -13);
      markGateLabel(painter, inks, { x, y: above }, gateLabel(look, group, gate), side < 26 ? 9 : 11);
    });
  });
}
