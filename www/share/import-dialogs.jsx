/** @import { ArrayOrder, Imported as Read, ReadOptions } from "../engine/types.js" */
import { useEffect, useState } from "preact/hooks";
import { Building } from "../ui/Building.jsx";
import { Dialog } from "../ui/Dialog.jsx";
import { Check, NumberField, Problem, Select } from "../ui/fields.jsx";
import { count, rounded } from "../ui/format.js";
import { messageOf } from "../ui/notices.js";

/** @typedef {Pick<Read, "scenario" | "notes"> & Partial<Read>} Imported */
/** @typedef {ReadOptions & { bump?: boolean }} Answers */
/** @typedef {{ onAnswer: (answers: Answers) => void, problem?: string }} Asking `problem` is what the last answer led to. */

/** @param {{ label?: string, problem?: string }} props */
export const Submit = ({ label = "Open", problem }) => (
  <>
    <Problem text={problem} />
    <Building />
    <button type="submit" class="button primary">
      {label}
    </button>
  </>
);

/** @type {Record<ArrayOrder, string>} */
const ORDERS = {
  action_state_next: "P[action][state][next], as in pymdptoolbox",
  state_next_action: "P(state, next, action), as in MATLAB and R",
  state_action_next: "P[state][action][next], as in AI-Toolbox",
};

/** @param {Asking & { orders: ArrayOrder[] }} props */
export function ArrayOrderDialog({ orders, onAnswer, problem }) {
  return (
    <Dialog
      title="In which order is the array?"
      onSubmit={(form) => onAnswer({ array_order: orders[Number(form.get("order"))] })}
    >
      <p>Its shape and its sums fit more than one order, and each gives a different model.</p>
      {orders.map((order, index) => (
        <label class="check" key={order}>
          <input type="radio" name="order" value={index} required /> {ORDERS[order]}
        </label>
      ))}
      <Submit problem={problem} />
    </Dialog>
  );
}

/** @param {Asking} props */
export function EdgesDialog({ onAnswer, problem }) {
  return (
    <Dialog
      title="Do the edges go both ways?"
      onSubmit={(form) => onAnswer({ undirected: form.get("ways") === "both" })}
    >
      <p>A list of edges does not say.</p>
      <label class="check">
        <input type="radio" name="ways" value="one" defaultChecked /> No, each row leads from its first node to its
        second
      </label>
      <label class="check">
        <input type="radio" name="ways" value="both" /> Yes, each row is also the way back
      </label>
      <Submit problem={problem} />
    </Dialog>
  );
}

/** @param {{ name: string, onPick: () => void, problem?: string }} props */
export function MissingFileDialog({ name, onPick, problem }) {
  return (
    <Dialog title="One more file is needed" onSubmit={onPick}>
      <p>
        This model also needs <b>{name}</b>. You can open or drop all the files of a model at once.
      </p>
      <Submit label="Choose the file" problem={problem} />
    </Dialog>
  );
}

/** @param {Imported} imported */
function sizeOf({ scenario: { grid } }) {
  const { rows = [""], resolution = 1 } = grid ?? {};
  return `The grid will have ${count(rows.length, "row")} of ${count(rows[0].length, "cell")}, each ${rounded(resolution)} m wide.`;
}

/**
 * The size that it promises is that of the map as the core reads it with these very answers.
 * @param {Asking & { imported: Imported, preview: (options: ReadOptions) => Promise<Imported> }} props
 */
export function CellSizeDialog({ imported, preview, onAnswer, problem }) {
  const pixel = imported.pixel_size ?? 1;
  const [answers, setAnswers] = useState({
    cell_size: imported.scenario.grid?.resolution ?? 1,
    unknown_space: /** @type {ReadOptions["unknown_space"]} */ (undefined),
    robot_radius: 0,
  });
  const [bump, setBump] = useState(false);
  const [foreseen, setForeseen] = useState({ of: answers, text: sizeOf(imported) });
  useEffect(() => {
    if (foreseen.of === answers) return;
    let wanted = true;
    preview(answers)
      .then(sizeOf, messageOf)
      .then((text) => wanted && setForeseen({ of: answers, text }));
    return () => {
      wanted = false;
    };
  }, [answers]);
  return (
    <Dialog title="How large is a cell?" onSubmit={() => onAnswer({ ...answers, bump })}>
      <p>A pixel of this map is {rounded(pixel)} m wide.</p>
      <NumberField
        label="Cell size in metres"
        value={answers.cell_size}
        min={pixel}
        live
        onChange={(cell_size) => setAnswers({ ...answers, cell_size })}
      />
      <NumberField
        label="Robot radius in metres"
        value={answers.robot_radius}
        min={0}
        live
        onChange={(robot_radius) => setAnswers({ ...answers, robot_radius })}
      />
      <Select
        label="Unknown space is"
        value={answers.unknown_space ?? ""}
        options={{ "": "as nav2 reads it", wall: "wall", free: "floor" }}
        onChange={(space) =>
          setAnswers({ ...answers, unknown_space: /** @type {ReadOptions["unknown_space"]} */ (space || undefined) })
        }
      />
      <p class="hint">nav2 takes it as wall, but a free_thresh above 0.196 makes the usual grey floor.</p>
      <Check label="The robot never pushes against a wall" checked={!bump} onChange={(never) => setBump(!never)} />
      <p class="hint foreseen" role="status">
        {foreseen.of === answers ? foreseen.text : "Measuring…"}
      </p>
      <Submit problem={problem} />
    </Dialog>
  );
}

/** A text that cannot be read stays in the box, to be corrected. @param {{ text: string, onText: (text: string) => void, problem?: string }} props */
export function PasteDialog({ text, onText, problem }) {
  return (
    <Dialog title="Paste a grid, a model or a link" onSubmit={(form) => onText(String(form.get("text")))}>
      <textarea
        class="mono"
        name="text"
        rows={10}
        defaultValue={text}
        required
        spellcheck={false}
        aria-label="Text"
        placeholder={"S..#...\n...#.X.\n......G"}
      />
      <p class="hint">
        In a grid, . is floor, # a wall, S the start, G a target and X a trap. A model may be in the PRISM language.
      </p>
      <Submit problem={problem} />
    </Dialog>
  );
}
