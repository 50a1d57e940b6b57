/** @import { LineUp } from "../use-line-up.js" */
import { useMemo } from "preact/hooks";
import { isLarge } from "../../model/places.js";
import { byStage } from "../../model/stages.js";
import { Legend } from "../../picture/Legend.jsx";
import { colourScale } from "../../picture/scale.js";
import { usePicture } from "../../picture/use-picture.js";
import { WorldFigure } from "../../picture/WorldFigure.jsx";
import { title } from "../../state/scenario.js";
import { stage } from "../../state/stage.js";
import { Cell, Table } from "../parts.jsx";
import { leading, StateName } from "../States.jsx";
import { useFocus } from "../use-focus.js";

/**
 * Each rival's policy on a map, all on one scale.
 * @param {LineUp & { layer: string }} props
 */
export function Maps({ world, rivals, complete, layer }) {
  const { maps, looks, scale } = useMemo(() => {
    const maps = rivals.map(({ outcome }) => {
      const evaluation = outcome.evaluation ?? undefined;
      return layer === "leak" ? evaluation?.leaks : evaluation?.visits;
    });
    /** @type {Parameters<typeof colourScale>[1]} */
    const look =
      layer === "leak"
        ? { title: world.scenario.expects ? "Divergence in bits" : "Information leaked", tone: "warm" }
        : { title: "Expected visits" };
    const looks = rivals.map(({ outcome }, index) => {
      const { policy, visits, gate_entries } = outcome.evaluation ?? {};
      return byStage({ world, values: maps[index], policy, visits, gateEntries: gate_entries }, stage.value);
    });
    return {
      maps,
      looks,
      scale: colourScale(
        looks.flatMap(({ values }) => (values ? [values] : [])),
        look,
      ),
    };
  }, [world, rivals, layer, stage.value]);
  // The maps to compare first stand side by side.
  const [ours, ...others] = rivals.entries();
  const ordered = [ours, ...others.sort(([, a], [, b]) => Number(b.row.matched) - Number(a.row.matched))];
  const focus = useFocus(world);
  const keys = usePicture({ ...looks[0], scale }, focus)?.keys;
  return (
    <>
      {isLarge(world) && <ByState {...{ world, rivals, maps }} quantity={scale.title} />}
      <div class="maps">
        {ordered.map(([index, { name, outcome }]) =>
          outcome.evaluation ? (
            <WorldFigure
              key={name}
              title={name}
              heading={[`${title.value}: ${name}`]}
              {...{ ...looks[index], scale, ...focus }}
              legend={false}
            />
          ) : (
            <div key={name} class="no-map">
              <b>{name}</b>
              <p>
                {!complete && outcome.summary.status === "stopped" ? "Not solved yet." : outcome.summary.reason?.text}
              </p>
            </div>
          ),
        )}
      </div>
      {maps.some(Boolean) && <Legend scale={scale} keys={keys} />}
    </>
  );
}

/** What the maps of a large model have no room for. @param {Pick<LineUp, "world" | "rivals"> & { maps: (Float64Array | undefined)[], quantity: string }} props */
function ByState({ world, rivals, maps, quantity }) {
  const { states, caption } = useMemo(
    () => leading(world, (state) => Math.max(...maps.map((map) => map?.[state] ?? 0)), "where this is highest"),
    [world, maps],
  );
  return (
    <div class="by-state">
      <p class="footnote">{`${quantity}. ${caption}. Choose one to centre the maps on it.`}</p>
      <Table label={`${quantity} by state`} columns={["State"]} plain={rivals.map(({ name }) => name)}>
        {states.map((state) => (
          <tr key={state}>
            <StateName name={world.name(state)} text={world.fullName(state)} />
            {rivals.map(({ name }, index) => (
              <Cell key={name} of="by_state" value={maps[index]?.[state]} />
            ))}
          </tr>
        ))}
      </Table>
    </div>
  );
}
