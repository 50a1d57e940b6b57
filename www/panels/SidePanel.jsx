import { ChevronDown } from "lucide-preact";
import { sheetOpen, showPanel } from "../state/sheet.js";
import { panel, tableShown } from "../state/view.js";
import { IconButton } from "../ui/IconButton.jsx";
import { lazily } from "../ui/on-demand.js";
import { narrow } from "../ui/screen.js";
import { brief } from "../world/brief.js";
import { StateTable } from "../world/WorldView.jsx";
import { TaskPanel } from "./TaskPanel.jsx";

/** All but the first are loaded when they are first shown. */
export const PANELS = [
  { id: "task", title: "Task", Panel: TaskPanel },
  { id: "setup", title: "Setup", Panel: lazily(() => import("./SetupPanel.jsx"), "SetupPanel") },
  { id: "state", title: "State", Panel: lazily(() => import("./Inspector.jsx"), "Inspector") },
  { id: "runs", title: "Runs", Panel: lazily(() => import("./RunsPanel.jsx"), "RunsPanel") },
  { id: "text", title: "Text", Panel: lazily(() => import("./TextPanel.jsx"), "TextPanel") },
];

const TABLE = { id: "table", title: "Table", Panel: StateTable };

/** Beside the view, or on a phone in a sheet. @param {{ taskOnly: boolean }} props Beside other views than the world there is nothing to inspect. */
export function SidePanel({ taskOnly }) {
  const offered = taskOnly ? [PANELS[0]] : narrow.value ? [...PANELS, TABLE] : PANELS;
  const wanted = narrow.value && tableShown.value ? TABLE.id : panel.value;
  const current = offered.find(({ id }) => id === wanted) ?? PANELS[0];
  const isOpen = !narrow.value || sheetOpen.value;
  const close = () => (sheetOpen.value = false);
  return (
    <aside class="side" data-panel={current.id} data-open={isOpen} aria-label="Controls">
      {((!taskOnly && !brief.value) || narrow.value) && (
        <nav class="tabs" aria-label="Panels">
          {offered.map(({ id, title }) => (
            <button key={id} type="button" aria-current={isOpen && id === current.id} onClick={() => showPanel(id)}>
              {title}
            </button>
          ))}
          {narrow.value && <IconButton icon={ChevronDown} label="Close the panel" disabled={!isOpen} onClick={close} />}
        </nav>
      )}
      {isOpen && (
        <div class="side-body" key={current.id} tabIndex={narrow.value ? 0 : undefined}>
          <current.Panel />
        </div>
      )}
    </aside>
  );
}
