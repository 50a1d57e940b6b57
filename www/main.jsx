import "./styles/tokens.css";
import "./styles/controls.css";
import "./styles/shell.css";
import "./styles/world.css";
import "./styles/panels.css";
import "./styles/narrow.css";
import { effect } from "@preact/signals";
import { render } from "preact";
import { listenForFiles } from "./share/import.jsx";
import { startSession } from "./share/session.js";
import { App } from "./shell/App.jsx";
import { listenForShortcuts } from "./shell/shortcuts.js";
import { startSolving } from "./state/answer.js";
import { title } from "./state/scenario.js";

await startSession();
startSolving();
listenForFiles();
listenForShortcuts();
effect(() => {
  document.title = `${title.value} · Veilwalk`;
});
document.getElementById("splash")?.remove();
render(<App />, document.body);
