/** Opens files that are picked, dropped or pasted. The core reads them; what it cannot decide is asked here. */
/** @import { Imported, ReadOptions } from "../engine/types.js" */
import { signal } from "@preact/signals";
import { InputError, readFiles } from "../engine/index.js";
import { isInText } from "../shell/shortcuts.js";
import { messageOf, tell, warn } from "../state/notices.js";
import { closeDialog, dialog } from "../ui/Dialog.jsx";
import { figure } from "../ui/format.js";
import { ArrayOrderDialog, CellSizeDialog, MissingFileDialog, PasteDialog } from "./import-dialogs.jsx";
import { isLink } from "./link.js";
import { open, openLink } from "./session.js";

/** The core's limit on a file, checked here so that a larger one is never loaded into memory. */
const LARGEST_FILE = 250e6;

/** Whether files are being dragged over the page. */
export const dragging = signal(false);

/** The name of what is being read. */
export const reading = signal("");

/** @type {(files: File[], options: ReadOptions) => Promise<Imported>} */
async function read(files, options) {
  const huge = files.find(({ size }) => size > LARGEST_FILE);
  if (huge)
    throw new Error(
      `It has ${figure(huge.size / 1e6)} MB, and the page reads at most ${LARGEST_FILE / 1e6} MB. Use the command line.`,
    );
  const load = async (/** @type {File} */ file) => ({
    name: file.name,
    bytes: new Uint8Array(await file.arrayBuffer()),
  });
  return readFiles(await Promise.all(files.map(load)), options);
}

/** @type {(files: File[], options?: ReadOptions) => Promise<void>} */
async function openFiles(files, options = {}) {
  if (files.length === 0) return;
  /** @type {(answers: ReadOptions, more?: File[]) => void} */
  const retry = (answers, more = []) => openFiles([...files, ...more], { ...options, ...answers });
  closeDialog();
  reading.value = files[0].name;
  try {
    const imported = await read(files, options);
    if (imported.pixel_size && !options.cell_size)
      dialog.value = <CellSizeDialog imported={imported} onAnswer={retry} />;
    else adopt(imported, files[0].name);
  } catch (error) {
    const { question, file = files[0].name } = error instanceof InputError ? error : {};
    if (question?.kind === "array_order") dialog.value = <ArrayOrderDialog orders={question.orders} onAnswer={retry} />;
    else if (question?.kind === "file")
      dialog.value = <MissingFileDialog name={question.name} onPick={() => pick((more) => retry({}, more))} />;
    else warn(`Could not open ${file}. ${messageOf(error)}`);
  } finally {
    reading.value = "";
  }
}

/** @type {(imported: Imported, fileName: string) => void} */
function adopt({ scenario, notes }, fileName) {
  open({ scenario: scenario.name ? scenario : { ...scenario, name: fileName.replace(/\.\w+$/, "") }, keep: true });
  if (notes.length > 0) warn(notes.join(" "));
  else tell(`Opened ${fileName}.`);
}

/** @type {((files: File[]) => void) | undefined} */
let onPicked;

const picker = Object.assign(document.createElement("input"), { type: "file", multiple: true, hidden: true });

/** @param {(files: File[]) => void} use */
function pick(use) {
  onPicked = use;
  picker.click();
}

export const pickFiles = () => pick(openFiles);

/** @param {string} text */
function openText(text) {
  closeDialog();
  return isLink(text) ? openLink(text) : openFiles([new File([text], "Pasted text")]);
}

export function askForText() {
  dialog.value = (
    <PasteDialog
      onText={openText}
      check={(text) => (isLink(text) ? undefined : read([new File([text], "Pasted text")], {}))}
    />
  );
}

export function listenForFiles() {
  document.documentElement.append(picker);
  picker.addEventListener("change", () => {
    (onPicked ?? openFiles)([...(picker.files ?? [])]);
    onPicked = undefined;
    picker.value = "";
  });
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    dragging.value = true;
  });
  addEventListener("dragleave", ({ relatedTarget }) => (dragging.value &&= relatedTarget !== null));
  addEventListener("drop", (event) => {
    dragging.value = false;
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    openFiles([...event.dataTransfer.files]);
  });
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain");
    if (isInText(event)) return;
    if (text?.trim()) openText(text);
    else openFiles([...(event.clipboardData?.files ?? [])]);
  });
}
