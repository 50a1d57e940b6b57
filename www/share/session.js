/** Ties the work in hand to the address bar and the browser's history. */
/** @import { Scenario } from "../engine/types.js" */
/** @import { Preset } from "../presets/index.js" */
/** @import { Stored } from "./saved.js" */
import { batch, effect, signal } from "@preact/signals";
import { InputError, restoreScenario, UnreadableError } from "../engine/index.js";
import { textOf } from "../engine/scenario-text.js";
import { presets } from "../presets/index.js";
import { drafts } from "../state/drafts.js";
import { replaceScenario, scenario, titleOf } from "../state/scenario.js";
import { arrival, embedded, settings, view } from "../state/view.js";
import { ifAllowed } from "../ui/allowed.js";
import { closeDialog } from "../ui/Dialog.jsx";
import { dismissWarnings, messageOf, reportAs } from "../ui/notices.js";
import { finishTyping } from "../ui/typing.js";
import { held, listRecords, startSaving, turnTo, work } from "./autosave.js";
import { bareAddress, fragmentOf, isLink, readLink } from "./link.js";
import { moveLocalRecords } from "./local-records.js";
import { readWork } from "./saved.js";
import { Work } from "./work.js";

/**
 * @typedef {object} Unopened
 * @property {string} title
 * @property {string} reason
 * @property {boolean} mayPass Whether trying again may help.
 * @property {string} [text] What was stored or sent, if that is at fault.
 */

/** Why what the address names cannot be shown. Meanwhile the address stays, and no other world stands in for it. */
export const unopened = signal(/** @type {Unopened | undefined} */ (undefined));

/** Records that the database had no room for, or was closed to. They open all the same. */
export const stranded = signal(/** @type {Stored[]} */ ([]));

/** Counts changes of address, so that a slow one does not overtake a later one. */
let moves = 0;

/** While an entry of the history is being restored, or if it could not be, the work in hand is not that entry's. */
let restoring = true;

/** Where the tab keeps a copy of the current entry of its history. */
const ENTRY = "veilwalk:entry";

/** A frame, such as the preview of an embed, shares the tab's storage but not its history. */
const tabStorage = () => (window === top ? sessionStorage : undefined);

/** @type {(next: Work, view?: Record<string, string>, isLinked?: boolean) => void} */
function show(next, view = next.view, isLinked = false) {
  restoring = false;
  batch(() => {
    unopened.value = undefined;
    if (next !== work.peek()) {
      dismissWarnings();
      turnTo(next);
      replaceScenario(next.scenario);
      drafts.value = next.drafts;
    }
    settings.value = view;
    arrival.value = { isLinked };
  });
}

/** Starts a new entry of the history, so that Back returns to how things are now. @param {string} address */
function advance(address) {
  finishTyping();
  moves++;
  writeEntry();
  ifAllowed(() => history.pushState(history.state, "", address));
}

/** Opens other work in place of that in hand, which stays saved. @type {typeof show} */
function openWork(next, view, isLinked) {
  advance(bareAddress());
  show(next, view, isLinked);
  writeEntry();
  writeAddress();
}

/** Opens a scenario that is not saved before its first edit. @type {(scenario: Scenario, view?: Record<string, string>) => void} */
export const open = (scenario, view) => openWork(new Work({ scenario, view }));

/** @type {(preset: Preset) => { scenario: Scenario, view?: Record<string, string> }} */
const presetStart = ({ scenario, view, settings }) => ({
  scenario,
  view: { ...(view && { view }), ...settings },
});

/** @param {Preset} preset */
export const openPreset = (preset) => openWork(new Work(presetStart(preset)));

/** @param {string} id */
const storedWork = async (id) =>
  (await readWork(id).catch(() => undefined)) ?? stranded.peek().find(({ record }) => record.id === id);

/** The newest state of a piece of work: this tab's if that is not saved, or else its record's. @param {string} id */
async function workWith(id) {
  const own = held.peek().find((other) => other.id.peek() === id);
  await own?.check();
  if (own && own.standing.peek() !== "outdated") return own;
  const stored = await storedWork(id);
  return stored && Work.from(stored, await restoreScenario(stored.text));
}

/** The saved work that is this very scenario, so that coming back by a link or a file makes no copy. @param {Scenario} wanted */
async function workEqualTo(wanted) {
  for (const { id, title, drafts } of await listRecords()) {
    if (title !== titleOf(wanted) || Object.keys(drafts).length > 0) continue;
    // What this tab could not save goes on from that record already.
    if (held.peek().some((own) => own.id.peek() === id && own.isUnsaved)) continue;
    const stored = await readWork(id).catch(() => undefined);
    const found = stored && (await restoreScenario(stored.text).catch(() => undefined));
    if (found && textOf(found) === textOf(wanted)) return Work.from(stored, wanted);
  }
  return undefined;
}

/** Opens the scenario of a file, and saves it at once. @param {Scenario} scenario */
export async function openImported(scenario) {
  const known = await workEqualTo(scenario);
  openWork(known ?? new Work({ scenario }));
  if (!known && !embedded.value) work.peek()?.keep();
}

/** @param {string} id */
export async function openSaved(id) {
  try {
    const found = await workWith(id);
    if (found) openWork(found);
  } catch (error) {
    if (!(error instanceof UnreadableError)) return reportAs("That work could not be opened.")(error);
    // Its text gets an entry of the history, like any other work.
    advance(bareAddress());
    ifAllowed(() => history.replaceState({ work: id }, ""));
    await restore();
  }
}

/** Opens the mended text of what could not be opened. If that was saved work, its record goes on. @param {Scenario} scenario */
export async function openMended(scenario) {
  const id = history.state?.work ?? (isLink(location.hash) ? undefined : (await latestRecord())?.id);
  const stored = id && (await storedWork(id));
  show(stored ? Work.from(stored, scenario) : new Work({ scenario }));
  if (!embedded.value) work.peek()?.keep();
  writeEntry();
}

/** @type {(link: string, id?: string) => Promise<[Work, Record<string, string>, boolean]>} */
async function linkedWork(link, id) {
  const { scenario, view } = await readLink(link);
  // An embed or an exercise is never the visitor's own work, though it may be of the same world.
  const known = view.embed === "1" || view.exercise === "1" ? undefined : await workEqualTo(scenario);
  return [known ?? new Work({ scenario, view, id }), view, true];
}

/** @param {string} link */
export const openLink = async (link) => openWork(...(await linkedWork(link)));

async function latestRecord() {
  const all = [...(await listRecords()), ...stranded.peek().map(({ record }) => record)];
  return all.sort((a, b) => b.time - a.time).at(0);
}

async function latestWork() {
  const latest = await latestRecord();
  return (latest && (await workWith(latest.id))) ?? new Work(presetStart(presets[0]));
}

/** Leaves an address that could not be opened. */
export const openLatest = async () =>
  openWork(work.peek() ?? (await latestWork().catch(() => new Work(presetStart(presets[0])))));

/** Changes the view's settings so that Back undoes it. @param {() => void} change */
export function inNewEntry(change) {
  advance(location.href);
  change();
}

/** Goes to another view of the same work. @param {string} id */
export function showView(id) {
  if (id !== view.value) inNewEntry(() => (view.value = id));
}

/** @param {string} [address] */
function writeEntry(address) {
  const entry = { work: work.peek()?.id.peek(), copy: work.peek()?.writer, view: settings.peek() };
  if (restoring) return;
  ifAllowed(() => history.replaceState(entry, "", address));
  ifAllowed(() => tabStorage()?.setItem(ENTRY, JSON.stringify(entry)));
}

/** Chromium drops the state of an entry whose address changes just as it is reloaded. */
function recoverEntry() {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (history.state || arrival?.type !== "reload") return;
  ifAllowed(() => history.replaceState(JSON.parse(tabStorage()?.getItem(ENTRY) ?? "null"), ""));
}

async function writeAddress() {
  if (restoring) return;
  const move = ++moves;
  const untouched = scenario.peek() === presets[0].scenario && Object.keys(settings.peek()).length === 0;
  const fragment = untouched ? "" : await fragmentOf(scenario.peek(), settings.peek()).catch(() => "");
  if (move === moves) writeEntry(bareAddress() + (fragment ?? ""));
}

/** What the current entry of the history stands for. A pasted link has no state. @returns {Promise<Parameters<typeof show>>} */
async function entryWork() {
  const { work: id, copy, view } = history.state ?? {};
  const known = (copy && (await workWith(copy))) ?? (id && (await workWith(id)));
  if (known) return [known, view];
  if (!isLink(location.hash)) return [id ? new Work({ ...presetStart(presets[0]), id }) : await latestWork()];
  const [linked, linkedView] = await linkedWork(location.hash, id);
  return [linked, view ?? linkedView, !view];
}

/** Shows what the current entry of the history stands for, or why it cannot. */
export async function restore() {
  finishTyping();
  // A dialog is about the entry that was left.
  closeDialog();
  const move = ++moves;
  restoring = true;
  ifAllowed(() => tabStorage()?.removeItem(ENTRY));
  try {
    const found = await entryWork();
    if (move !== moves) return;
    show(...found);
    writeEntry();
  } catch (error) {
    const title = `${isLink(location.hash) ? "This link" : "Your saved work"} could not be opened`;
    const text = error instanceof UnreadableError ? error.text : undefined;
    const mayPass = !(error instanceof InputError);
    if (move === moves) unopened.value = { title, reason: messageOf(error), mayPass, text };
  }
}

/** Opens what the address names, or else the latest work, or else the first preset, and keeps them in step from then on. */
export async function startSession() {
  recoverEntry();
  stranded.value = await moveLocalRecords();
  addEventListener("popstate", restore);
  await restore();
  startSaving();
  effect(() => {
    work.value?.id.value;
    writeEntry();
  });
  effect(() => {
    [scenario.value, settings.value];
    const timer = setTimeout(writeAddress, 200);
    return () => clearTimeout(timer);
  });
  for (const type of ["beforeunload", "pagehide"]) addEventListener(type, () => writeEntry());
}
