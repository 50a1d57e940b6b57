/** Every way of having no answer, each with its reason and its ways out. */
/** @import { Answer, Setback } from "../state/answer.js" */
/** @import { Offer } from "../ui/notices.js" */
import { withoutFormula } from "../edit/missions.js";
import { isLarge } from "../model/places.js";
import { answer, setback, solveAgain, solved, world } from "../state/answer.js";
import { remote } from "../state/remote.js";
import { canUndo, edit, scenario, undo } from "../state/scenario.js";
import { sheetOpen, showPanel } from "../state/sheet.js";
import { apart, count, percent, rounded, shorten } from "../ui/format.js";
import { toolName } from "./tool.js";

/** @typedef {{ text: string, offers?: Offer[] }} DeadEnd It has no offers while they are being checked. */

const undoing = () => (canUndo.value ? [{ label: "Undo", run: undo }] : []);

const AGAIN = { label: "Solve again", run: solveAgain };

/** @param {Answer} answer */
const isStuck = ({ outcome }) => !outcome.evaluation || outcome.summary.max_reach === 0;

const checked = remote((signal) => {
  const current = solved.value;
  if (!current || !isStuck(current)) return undefined;
  return import("./ways-out.js").then(({ checkedWaysOut }) => checkedWaysOut(current.world, current.outcome, signal));
});

/** A model too large for the picture has its ends chosen by name. @param {string} end */
function pick(end) {
  if (world.value && isLarge(world.value, scenario.value)) {
    showPanel("task");
    requestAnimationFrame(() => document.getElementById(end === "start" ? "choose-initial" : "choose-target")?.focus());
  } else [toolName.value, sheetOpen.value] = [end === "start" ? "Start" : "Target", false];
}

/** @type {(end: string) => Offer} */
const picking = (end) => ({ label: `Pick the ${end}`, run: () => pick(end) });

/** @type {(label: string, change: Parameters<typeof edit>[0]) => Offer} */
const editing = (label, change) => ({ label, run: () => edit(change) });

/** The core's mend takes out what is faulty. The stops that a formula replaced come back. @type {(fault: Setback) => Offer[]} */
function mendsOf({ path = [], mend }) {
  const { expects, gate_groups } = scenario.value;
  const { label, change } = (path[0] === "mission" ? withoutFormula(scenario.value) : mend) ?? {};
  return [
    ...(label && change ? [editing(label, change)] : []),
    ...(expects && gate_groups?.length
      ? [editing("Remove the gates", (old) => ({ ...old, gate_groups: undefined }))]
      : []),
    path[0] === "mission"
      ? { label: "Edit the formula", run: showFormula }
      : { label: "Show it in the text", run: () => showPanel("text") },
  ];
}

function showFormula() {
  showPanel("task");
  requestAnimationFrame(() =>
    /** @type {HTMLElement | null} */ (document.querySelector(".formula-box textarea"))?.focus(),
  );
}

/** @returns {DeadEnd | undefined} */
export function deadEnd() {
  if (setback.value) {
    const { kind, message } = setback.value;
    if (kind === "unfinished") return { text: message, offers: (world.value?.model.lacks ?? []).map(picking) };
    return { text: message, offers: [...(kind === "faulty" ? mendsOf(setback.value) : [AGAIN]), ...undoing()] };
  }
  if (!answer.value || !isStuck(answer.value)) return undefined;
  const { result, stale, error } = checked.value;
  const ways = result?.ways.map(({ label, change }) => editing(label, change)) ?? [];
  const others = [
    ...(answer.value.world.plain.model.target.includes(1) || answer.value.world.scenario.mission
      ? []
      : [picking("target")]),
    ...(error || answer.value.outcome.summary.status === "stopped" ? [AGAIN] : []),
    ...(ways.length < 2 ? undoing() : []),
  ];
  const cause = !stale && result?.cause ? ` ${result.cause}` : "";
  return { text: whyStuck(answer.value) + cause, offers: stale && !error ? undefined : [...ways, ...others] };
}

/**
 * The core's reason, in fewer words where the map shows the rest. The best that can be achieved is rounded so that it
 * can be asked for.
 * @param {Answer} answer
 */
function whyStuck({ world, outcome: { summary, blamed } }) {
  const { reason, max_reach, note_details } = summary;
  const { mission } = world.model;
  if (max_reach === 0) {
    const contradiction = note_details.find(({ kind }) => kind === "mission_contradicts_itself");
    return (
      contradiction?.text ??
      (mission ? "No run can complete the mission." : "No route leads from the start to a target.")
    );
  }
  const others = blamed.length > 1 ? ` or ${count(blamed.length - 1, "other ringed state")}` : "";
  const where = () => shorten(world.name(blamed[0]), 20) + others;
  switch (reason?.kind) {
    case "endless_entropy":
      return "The entropy has no maximum: with no limit on steps, a policy can wander for ever.";
    case "endless_gain":
      return `The total of "${reason.cost}" has no best value: with no limit on steps, a policy can gain for ever.`;
    case "over_ambush_cap": {
      const least =
        reason.least > 1 + 1e-9 ? "No cap can be met." : `A cap of ${rounded(reason.achievable, 3, "up")} can be met.`;
      return `No policy keeps an ambush to ${percent(reason.cap)} of the runs: too many must pass ${where()}. ${least}`;
    }
    case "rare_loop":
      return `The budget on "${reason.budget.cost}" is best met by a loop that all but no run enters, and that lasts very long.`;
    case "infinite":
      if (reason.cause === "unexpected_move" || blamed.length === 0) return reason.text;
      return `Every policy leaks infinitely much: its ${reason.cause === "certain_move" ? "move" : "gate"} is certain at ${where()}.`;
    case "out_of_reach": {
      const [wanted, best] = apart(reason.wanted, reason.most, percent, 4, "down");
      return `No policy ${mission ? "completes the mission" : "reaches the target"} ${wanted} of the time. The best any policy can do is ${best}.`;
    }
    case "over_step_limit": {
      const [allowed, needed] = apart(reason.limit, reason.fewest, rounded, 4, "up");
      return `No policy manages with ${allowed} ${reason.limit === 1 ? "step" : "steps"}. The fewest that will do is ${needed} on average.`;
    }
    default:
      return reason?.text ?? "";
  }
}
