import { Download } from "lucide-preact";
import { exportAs, exportModel } from "../share/exports.js";
import { title } from "../state/scenario.js";
import { settled, shown } from "../state/shown.js";
import { policyName, seed } from "../state/view.js";
import { saveFigure } from "../ui/FigureButtons.jsx";
import { Menu, MenuGroup, MenuItem } from "../ui/Menu.jsx";
import { reportAs } from "../ui/notices.js";
import { isTakingIn } from "../ui/typing.js";
import { surface } from "../world/lens.js";

const RUNS = 100;
const FIGURE_FORMATS = /** @type {const} */ (["svg", "png"]);

/** @type {(picture: import("../picture/picture.js").Picture, heading: string[], extension: "svg" | "png") => Promise<Blob | string>} */
const drawn = async (picture, heading, extension) =>
  (await import("../picture/export.js")).pictureFormats(picture, heading)[extension]();

/** @type {(use: (dialogs: typeof import("./lecturer-dialogs.jsx")) => unknown) => unknown} */
const forLecturers = (use) => import("./lecturer-dialogs.jsx").then(use).catch(reportAs("There is no link."));

/** It comes with the first download, so that work can be saved as a file when the connection is gone. */
export function ExportMenu() {
  const face = (
    <>
      <Download size={17} /> <span class="caption">Export</span>
    </>
  );
  return (
    <Menu label="Export" face={face} class="export-menu">
      <Answers />
      <Models />
    </Menu>
  );
}

/** Nothing here is on offer while the answer is out of date. */
function Answers() {
  const { stale, outcome } = shown.value ?? {};
  const isOutdated = stale || isTakingIn.value;
  const picture = isOutdated ? undefined : surface.value?.picture;
  const policy = isOutdated ? undefined : settled.value?.policy;
  const summary = isOutdated ? undefined : outcome?.summary;
  const subject = shown.value?.byHand ? `hand-made policy “${policyName.value}”` : outcome?.title;
  const heading = [subject ? `${title.value}: ${subject}` : title.value];
  /** @type {(label: string, suffix: string, what: (policy: Float64Array) => Parameters<typeof exportAs>[0]) => import("preact").JSX.Element} */
  const item = (label, suffix, what) => (
    <MenuItem label={label} disabled={!policy} onClick={() => policy && exportAs(what(policy), suffix)} />
  );
  return (
    <div>
      <MenuGroup title="The map, with its legend">
        {FIGURE_FORMATS.map((extension) => (
          <MenuItem
            key={extension}
            label={`Map as ${extension.toUpperCase()}`}
            disabled={!picture}
            onClick={() => picture && saveFigure(title.value, extension, () => drawn(picture, heading, extension))}
          />
        ))}
      </MenuGroup>
      <MenuGroup title={shown.value?.byHand ? "Your hand-made policy" : "The answer"}>
        {item("Policy as CSV", "policy", (policy) => ({ kind: "policy_csv", policy }))}
        <MenuItem
          label="Result as JSON"
          disabled={!summary}
          onClick={() => summary && exportAs({ kind: "result", policy, summary }, "result")}
        />
        {item(`${RUNS} runs as CSV`, "runs", (policy) => ({ kind: "runs_csv", policy, seed: seed.value, count: RUNS }))}
        {item("Markov chain for Storm", "chain", (policy) => ({ kind: "chain", policy, format: "drn" }))}
        {item("Markov chain for PRISM", "chain", (policy) => ({ kind: "chain", policy, format: "prism" }))}
      </MenuGroup>
    </div>
  );
}

function Models() {
  return (
    <div>
      <MenuGroup title="The world">
        <MenuItem label="Scenario as JSON" onClick={() => exportModel("scenario")} />
        <MenuItem label="Model for Storm" onClick={() => exportModel("drn")} />
        <MenuItem label="Model for PRISM" onClick={() => exportModel("prism")} />
        <MenuItem label="Transitions as CSV" onClick={() => exportModel("csv")} />
        <MenuItem label="Graph as DOT" onClick={() => exportModel("dot")} />
      </MenuGroup>
      <MenuGroup title="For teaching">
        <MenuItem label="Embed…" onClick={() => forLecturers((dialogs) => dialogs.showEmbed())} />
        <MenuItem label="Exercise…" onClick={() => forLecturers((dialogs) => dialogs.showExercise())} />
      </MenuGroup>
    </div>
  );
}
