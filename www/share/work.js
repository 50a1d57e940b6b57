/** One piece of work as this tab holds it, and how it stands against its record. */
/** @import { Scenario } from "../engine/types.js" */
/** @import { Drafts } from "../state/drafts.js" */
/** @import { Stamp, Stored } from "./saved.js" */
import { signal } from "@preact/signals";
import { textOf } from "../engine/scenario-text.js";
import { titleOf } from "../state/scenario.js";
import { park, unpark } from "./local-records.js";
import { askToPersist, changeWork, freshId, readRecord, sameStamp, writeWork } from "./saved.js";

/**
 * `untouched` is an example or a link before its first edit, which is not work yet. `outdated` and `deleted` are
 * another tab's doing.
 * @typedef {"untouched" | "saving" | "saved" | "full" | "blocked" | "outdated" | "deleted"} Standing
 */

export class Work {
  standing = signal(/** @type {Standing} */ ("untouched"));

  /** Signs its records. It is also the id that its copy would get, if a conflict made one. */
  writer = freshId();

  /** Counts changes of the scenario and the drafts. The record has those up to `#written`. */
  #changes = 0;
  #written = 0;
  #time = 0;
  #isViewWritten = true;
  #queue = Promise.resolve();
  /** @type {Stored | undefined} */
  #parked;

  /** @param {{ scenario: Scenario, view?: Record<string, string>, drafts?: Drafts, id?: string, base?: Stamp }} start */
  constructor({ scenario, view = {}, drafts = {}, id = freshId(), base }) {
    this.id = signal(id);
    this.scenario = scenario;
    this.view = view;
    this.drafts = drafts;
    /** The state of the record that this work goes on from. */
    this.base = base;
    if (base) this.standing.value = "saved";
  }

  /** @type {(stored: Stored, scenario: Scenario) => Work} */
  static from = ({ record: { id, view, drafts, writer, time } }, scenario) =>
    new Work({ scenario, view, drafts, id, base: { writer, time } });

  get title() {
    return titleOf(this.scenario);
  }

  /** Whether it would be lost with this tab. */
  get isUnsaved() {
    return !["untouched", "saved", "outdated"].includes(this.standing.value);
  }

  get hasFailed() {
    return ["full", "blocked"].includes(this.standing.value);
  }

  /** @type {(scenario: Scenario, drafts: Drafts, view: Record<string, string>) => void} */
  update(scenario, drafts, view) {
    const isEdited = scenario !== this.scenario || drafts !== this.drafts;
    if (view !== this.view) this.#isViewWritten = false;
    Object.assign(this, { scenario, drafts, view });
    if (isEdited) this.keep();
    else this.save();
  }

  /** Saves it as it stands, whether or not it has changed. */
  keep() {
    this.#changes++;
    this.#time = Math.max(Date.now(), this.#time + 1, (this.base?.time ?? 0) + 1);
    if (!this.hasFailed) this.standing.value = "saving";
    return this.save();
  }

  /** Writes what the record lacks. One write runs at a time, so a burst of edits costs few. */
  save() {
    this.#queue = this.#queue.then(() => (this.#written < this.#changes ? this.#write() : this.#writeView()));
    return this.#queue;
  }

  /** Looks whether another tab has changed or deleted the record. */
  check() {
    this.#queue = this.#queue.then(async () => {
      const stored = await readRecord(this.id.peek()).catch(() => this.base);
      if (!this.base || this.#written < this.#changes) return;
      this.standing.value = sameStamp(stored, this.base) ? "saved" : stored ? "outdated" : "deleted";
    });
    return this.#queue;
  }

  /** Makes it a piece of work of its own, which leaves the record to the other tab. */
  keepAsCopy() {
    this.id.value = freshId();
    return this.keep();
  }

  /** For a page that is closing. Returns whether the next visit will find the work. */
  park() {
    if (this.standing.peek() !== "saving") return !this.isUnsaved;
    this.#unpark();
    this.#parked = this.#toStored();
    return park(this.#parked, this.base);
  }

  #unpark() {
    if (this.#parked) unpark(this.#parked.record);
    this.#parked = undefined;
  }

  /** @returns {Stored} */
  #toStored() {
    const { id, writer, title, view, drafts, scenario } = this;
    return {
      text: textOf(scenario),
      record: { version: 2, id: id.peek(), writer, time: this.#time, title, view, drafts },
    };
  }

  async #write() {
    const [changes, stored] = [this.#changes, this.#toStored()];
    try {
      const { id, writer, time } = (await writeWork(stored, this.base)) ?? stored.record;
      this.base = { writer, time };
      this.#written = changes;
      askToPersist();
      if (id === writer) this.writer = freshId();
      this.id.value = id;
      if (changes < this.#changes) return;
      this.standing.value = "saved";
      this.#unpark();
    } catch (error) {
      this.standing.value = error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "blocked";
    }
  }

  /** Looking at work is no edit, and so no conflict. */
  async #writeView() {
    if (this.#isViewWritten || !this.base) return;
    this.#isViewWritten = true;
    await changeWork(this.id.peek(), (stored) =>
      stored && sameStamp(stored, this.base) ? { record: { ...stored, view: this.view } } : undefined,
    ).catch(() => (this.#isViewWritten = false));
  }
}
