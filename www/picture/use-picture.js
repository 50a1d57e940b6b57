/** @import { Ground, Look, Picture } from "./picture.js" */
import { useMemo } from "preact/hooks";
import { paintersOf, pictureOf } from "./choose.js";

/**
 * The picture of a look, or nothing while what draws it is loading.
 * @param {Look} look
 * @param {{ ground?: Ground, focus?: number }} [options] `focus` is the centre of a large model's neighbourhood.
 * @returns {Picture | undefined}
 */
export function usePicture(look, { ground = { scenario: look.world.scenario, world: look.world.plain }, focus } = {}) {
  const painters = Object.values(paintersOf(ground));
  return useMemo(
    () => pictureOf(look, ground, focus),
    [ground.scenario, ground.world, focus, ...painters, Object.keys(look).join(), ...Object.values(look)],
  );
}
