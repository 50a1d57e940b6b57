/** Keeps the work in hand saved as it changes, and holds on to any that could not be saved until it can. */
/** @import { Work } from "./work.js" */
/** @import { Saved } from "./saved.js" */
import { computed, effect, signal, untracked } from "@preact/signals";
import { drafts } from "../state/drafts.js";
import { scenario } from "../state/scenario.js";
import { embedded, settings } from "../state/view.js";
import { dismiss, warn } from "../ui/notices.js";
import { finishTyping } from "../ui/typing.js";
import { AS_FILE } from "./exports.js";
import { listWork, onWorkChanged } from "./saved.js";

/** Milliseconds between attempts to save what did not fit. */
const RETRY = 3000;

/** How many pieces of work that need no saving are held, for going back to what no link can hold. */
const REMEMBERED = 8;

/** The work that this tab has shown, the latest first. */
export const held = signal(/** @type {Work[]} */ ([]));

/** The work in hand, once there is any. */
export const work = computed(() => held.value.at(0));

/** The records in the database, the newest first. */
export const records = signal(/** @type {Saved[]} */ ([]));

export const listRecords = async () => (records.value = await listWork().catch(() => []));

/** Turns to another piece of work. Call it in one batch with replacing the scenario. @param {Work} next */
export function turnTo(next) {
  const others = held.peek().filter((other) => other.id.peek() !== next.id.peek());
  held.value = [next, ...others.filter((other, index) => index < REMEMBERED || other.isUnsaved)];
}

/** Lets go of work that the user has deleted, and returns what takes it up again. @param {string} id */
export function forget(id) {
  const gone = held.peek().filter((other, index) => index > 0 && other.id.peek() === id);
  held.value = held.peek().filter((other) => !gone.includes(other));
  return () => (held.value = [...held.peek(), ...gone]);
}

/** @type {(current: Work) => Partial<Record<import("./work.js").Standing, Parameters<typeof warn>>>} */
const warningsFor = (current) => ({
  full: ["This browser's storage is full, so your changes are not saved. They will be once there is room.", AS_FILE],
  blocked: ["This browser blocks storage, so your changes are not being saved.", AS_FILE],
  deleted: ["This work was deleted in another tab.", { label: "Save it again", run: () => current.keep() }],
  outdated: [
    "Another tab has changed this work. Reload to see that, or go on here with a copy.",
    { label: "Keep a copy", run: () => current.keepAsCopy() },
  ],
});

export function startSaving() {
  effect(() => {
    const { tour: _, ...view } = settings.value;
    const [current, ...now] = /** @type {const} */ ([work.value, scenario.value, drafts.value, view]);
    if (!embedded.value) untracked(() => current?.update(...now));
  });
  effect(() => {
    const warning = work.value && warningsFor(work.value)[work.value.standing.value];
    const notice = warning && warn(...warning);
    return () => notice && dismiss(notice);
  });
  effect(() => {
    const failed = held.value.filter((other) => other.hasFailed);
    const timer = failed.length > 0 ? setInterval(() => failed.map((other) => other.save()), RETRY) : undefined;
    return () => clearInterval(timer);
  });
  onWorkChanged((id) => {
    if (id === work.peek()?.id.peek()) work.peek()?.check();
  });
  addEventListener("pageshow", () => work.peek()?.check());

  /** Whether nothing would be lost if the page went now. */
  function parkAll() {
    finishTyping();
    return held
      .peek()
      .map((other) => other.park())
      .every(Boolean);
  }
  addEventListener("beforeunload", (event) => parkAll() || event.preventDefault());
  addEventListener("pagehide", parkAll);
  // A phone may end a hidden page without a word.
  document.addEventListener("visibilitychange", () => document.hidden && parkAll());
}
