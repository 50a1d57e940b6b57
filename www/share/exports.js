/** The files that the user can take away. The core writes them all. */
/** @import { Export } from "../engine/index.js" */
/** @import { Format } from "../engine/types.js" */
import { exportFiles, zipFiles } from "../engine/index.js";
import { drafts } from "../state/drafts.js";
import { scenario, title } from "../state/scenario.js";
import { download, fileStem } from "../ui/download.js";
import { reportAs, warn } from "../ui/notices.js";
import { typedIn } from "../ui/typing.js";

/** Waits until all that was typed is in the scenario, and says so if some of it cannot be. */
export async function takeInTyping() {
  await typedIn();
  const { text, source, formula } = drafts.peek();
  const kind = formula === undefined ? "text" : "formula";
  if ((formula ?? text ?? source) !== undefined)
    warn(`The ${kind} that you typed is not in use yet, and so is left out.`);
}

/**
 * @param {Export} what
 * @param {string} [suffix] What tells the file from the others of the same scenario.
 */
export async function exportAs(what, suffix = "") {
  const stem = fileStem(`${title.value} ${suffix}`);
  try {
    const { files, notes } = await exportFiles(scenario.value, what);
    const [names, texts] = [files.map(({ suffix }) => stem + suffix), files.map(({ text }) => text)];
    // Browsers hold back a second download, so several files are one archive.
    if (files.length === 1) download(names[0], texts[0]);
    else download(`${stem}.zip`, new Blob([/** @type {Uint8Array<ArrayBuffer>} */ (await zipFiles(names, texts))]));
    for (const note of notes) warn(note);
  } catch (error) {
    reportAs("Nothing was exported.")(error);
  }
}

/** @param {Format} format */
export const exportModel = (format) =>
  takeInTyping().then(() => exportAs({ kind: "model", format }, format === "csv" ? "transitions" : ""));

/** What a message offers when work cannot be kept in the browser or sent as a link. */
export const AS_FILE = { label: "Save as a file", run: () => exportModel("scenario") };
