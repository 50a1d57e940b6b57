import { panel } from "../state/view.js";
import { Inspector } from "./Inspector.jsx";
import { Result } from "./Result.jsx";
import { RunsPanel } from "./RunsPanel.jsx";
import { SetupPanel } from "./SetupPanel.jsx";
import { TaskPanel } from "./TaskPanel.jsx";
import { TextPanel } from "./TextPanel.jsx";

const PANELS = [
  { id: "task", title: "Task", Panel: TaskPanel },
  { id: "setup", title: "Setup", Panel: SetupPanel },
  { id: "state", title: "State", Panel: Inspector },
  { id: "runs", title: "Runs", Panel: RunsPanel },
  { id: "text", title: "Text", Panel: TextPanel },
];

/** @param {{ taskOnly: boolean }} props Beside other views than the world there is nothing to inspect. */
export function SidePanel({ taskOnly }) {
  const current = (!taskOnly && PANELS.find(({ id }) => id === panel.value)) || PANELS[0];
  return (
    <aside class="side" data-panel={current.id} aria-label="Result and controls">
      <Result />
      {!taskOnly && (
        <nav class="tabs" aria-label="Panels">
          {PANELS.map(({ id, title }) => (
            <button key={id} type="button" aria-current={id === current.id} onClick={() => (panel.value = id)}>
              {title}
            </button>
          ))}
        </nav>
      )}
      <div class="side-body" key={current.id}>
        <current.Panel />
      </div>
    </aside>
  );
}
