import { FolderOpen, Link, Moon, Redo2, Sun, Undo2 } from "lucide-preact";
import { pickFiles } from "../share/import.js";
import { bareAddress } from "../share/link.js";
import { showView, unopened } from "../share/session.js";
import { copyLink } from "../share/sharing.jsx";
import { canRedo, canUndo, redo, title, undo } from "../state/scenario.js";
import { view } from "../state/view.js";
import { IconButton } from "../ui/IconButton.jsx";
import { theme, toggleTheme } from "../ui/theme.js";
import { ExportMenu } from "./ExportMenu.jsx";
import { VIEWS } from "./views.js";
import { WorldsMenu } from "./WorldsMenu.jsx";

export function Header() {
  const views = [
    { id: "world", title: "World" },
    ...VIEWS.filter(({ id, offered }) => !offered || offered() || id === view.value),
  ];
  const current = views.find(({ id }) => id === view.value) ?? views[0];
  return (
    <header class="header">
      <Brand />
      <WorldsMenu />
      <nav class="tabs" aria-label="Views" hidden={!!unopened.value}>
        {views.map(({ id, title }) => (
          <button key={id} type="button" aria-current={id === current.id} onClick={() => showView(id)}>
            {title}
          </button>
        ))}
      </nav>
      <div class="actions" hidden={!!unopened.value}>
        <IconButton icon={Undo2} label="Undo" disabled={!canUndo.value} onClick={undo} />
        <IconButton icon={Redo2} label="Redo" disabled={!canRedo.value} onClick={redo} />
        <ThemeButton />
        <span class="wide-only">
          <button type="button" class="button quiet" aria-label="Open files" onClick={pickFiles}>
            <FolderOpen size={17} /> <span class="caption">Open</span>
          </button>
        </span>
        <ExportMenu />
        <CopyLink />
      </div>
    </header>
  );
}

/** An exercise has no menus and no other views. Its way out leads to the student's own work. */
export const ExerciseHeader = () => (
  <header class="header">
    <Brand />
    <p class="exercise-title">
      <span class="muted">Exercise:</span> {title}
    </p>
    <div class="actions">
      <ThemeButton />
      <a class="button quiet" href={bareAddress()}>
        Leave
      </a>
      <CopyLink />
    </div>
  </header>
);

const Brand = () => (
  <h1>
    <svg viewBox="0 0 24 24" width="24" height="24" aria-hidden="true">
      <rect width="24" height="24" rx="6" fill="#4f46e5" />
      <path
        d="M5 7c5 0 2 10 7 10s2-10 7-10"
        fill="none"
        stroke="#fff"
        stroke-width="2"
        stroke-linecap="round"
        stroke-dasharray="0.1 3.6"
      />
      <circle cx="18.5" cy="7" r="2.6" fill="#ffb067" />
    </svg>
    <span>Veilwalk</span>
  </h1>
);

function ThemeButton() {
  const dark = theme.value === "dark";
  return <IconButton icon={dark ? Sun : Moon} label={dark ? "Light theme" : "Dark theme"} onClick={toggleTheme} />;
}

const CopyLink = () => (
  <button type="button" class="button primary" aria-label="Copy link" onClick={copyLink}>
    <Link size={16} /> <span class="caption">Copy link</span>
  </button>
);
