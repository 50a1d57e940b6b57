/** Changes that may lead out of a dead end. Each is solved before it is offered. This module is loaded at the first one. */
/** @import { Outcome, Scenario } from "../engine/types.js" */
import { breach } from "../edit/breach.js";
import { budgetsOf, setBudget } from "../edit/costs.js";
import { connect, setObserved } from "../edit/graph.js";
import { cellOf, paint, paintObserved, rowsOf, withGrid } from "../edit/grid.js";
import { setStop } from "../edit/missions.js";
import { setSafe } from "../edit/safety.js";
import { describe, InputError, solveAside } from "../engine/index.js";
import { spellInFormula } from "../engine/rules.js";
import { World } from "../model/world.js";
import { count, listed, rounded, shorten } from "../ui/format.js";
import { budgetRange } from "./budget-range.js";
import { failingPart, toAMission } from "./mission-ways.js";

/** @typedef {{ label: string, change: (scenario: Scenario) => Scenario, cause?: string }} Way `cause` is what was wrong, if it helps. */

/** Only whether there is an answer matters, so the solver may stop early. */
const TOLERANCE = 1e-2;

/** The most ways that are offered, and the most changes in one. */
const [MOST_WAYS, MOST_CHANGES] = [3, 6];

/** @type {(label: string, keys: Partial<Scenario>) => Way} */
const setting = (label, keys) => ({ label, change: (scenario) => ({ ...scenario, ...keys }) });

/** @type {(max_steps: number) => Way} */
const allowing = (max_steps) => setting(`Allow ${count(max_steps, "step")}`, { max_steps });

const UNLIMITED = setting("Remove the step limit", { max_steps: undefined });

const UNCAPPED = setting("Remove the cap", { max_ambush: undefined });

const MOST_REACH = setting("Use that", { reach: "max" });

/** @type {(cost: string) => Way} */
const withoutBudget = (cost) => ({
  label: `Remove the budget on ${shorten(cost, 16)}`,
  change: (old) => setBudget(setBudget(old, cost, "at_most"), cost, "at_least"),
});

/** A formula takes the place of stops, so there the stop is one more thing that it asks for. @type {(name: string) => Way} */
const stoppingAt = (name) => ({
  label: `Add a stop at ${shorten(name, 16)}`,
  change: (old) =>
    old.mission
      ? { ...old, mission: `(${old.mission}) & F ${spellInFormula(name)}` }
      : setStop(old, old.stops?.length ?? 0, [name]),
});

/** It gives up secrecy, so it is never a later part of another way. */
const SHORTEST = setting("Show a shortest route", { objective: "steps" });

/** @type {(world: World) => (Way | false)[]} */
function toATarget(world) {
  const { scenario, model } = world;
  if (!model.target.includes(1) || scenario.prism) return [];
  if (!scenario.grid) {
    const [from, to] = [world.name(world.start), world.name(model.target.indexOf(1))];
    return [
      {
        label: `Add an action from ${shorten(from, 12)} to ${shorten(to, 12)}`,
        change: (old) => connect(old, from, to),
      },
    ];
  }
  const cells = breach(rowsOf(scenario));
  const label = `Open a way through ${count(cells.length, "cell")}`;
  return [cells.length > 0 && { label, change: (old) => paint(old, cells, ".") }];
}

/** Each budget loosened a tenth of the way from the best that can be achieved, and then each removed. @type {(scenario: Scenario, signal: AbortSignal) => Promise<(Way | false)[]>} */
async function toLooserBudgets(scenario, signal) {
  const budgets = budgetsOf(scenario);
  const loosened = budgets.map(async ({ cost, side, limit }) => {
    const to = (await budgetRange(scenario, cost, side, signal))?.at(0.1);
    const isLooser = to !== undefined && (side === "at_most" ? to > limit : to < limit);
    const label = `${side === "at_most" ? "Allow" : "Ask for"} ${rounded(to ?? 0, 9)} ${shorten(cost, 16)}`;
    return isLooser && { label, change: (/** @type {Scenario} */ old) => setBudget(old, cost, side, to) };
  });
  const removed = [...new Set(budgets.map(({ cost }) => cost))].map(withoutBudget);
  const all = removed.length > 1 && setting("Remove all budgets", { budgets: undefined });
  return [...(await Promise.all(loosened)), ...removed, all];
}

/** A doorway is several states deep, so one bottleneck leads to the next. More than this many are no doorway. */
const MOST_BOTTLENECKS = 12;

/** @type {(world: World, outcome: Outcome, signal: AbortSignal) => Promise<Way | false>} */
async function toSafety(world, outcome, signal) {
  /** @type {string[]} */
  let names = [];
  for (let last = outcome, tries = 0; last.summary.reason?.kind === "over_ambush_cap"; tries++) {
    if (tries === MOST_BOTTLENECKS) return false;
    names = [...new Set([...names, ...Array.from(last.blamed, (state) => world.name(state))])];
    last = await solveAside(setSafe(world.scenario, names, true), { tolerance: TOLERANCE, signal });
  }
  const which = names.length === 1 ? shorten(names[0], 16) : count(names.length, "state");
  return { label: `Call ${which} safe`, change: (old) => setSafe(old, names, true) };
}

/** @type {(world: World, outcome: Outcome) => (Way | false)[]} */
function toAFiniteLeak(world, { blamed }) {
  const names = Array.from(blamed)
    .filter((state) => world.model.observed[state])
    .map((state) => world.name(state));
  const { grid, gate_groups, max_steps } = world.scenario;
  /** @type {Way["change"]} */
  const unwatched = (scenario) =>
    grid ? paintObserved(scenario, names.map(cellOf), 0) : setObserved(scenario, world.plain, names, 0);
  return [
    grid?.slip === 0 && { label: "Add some slip", change: (scenario) => withGrid(scenario, { slip: 0.1 }) },
    !!world.scenario.expects && setting("Expect nothing", { expects: undefined }),
    names.length > 0 && { label: "Stop observing them", change: unwatched },
    max_steps !== undefined && UNLIMITED,
    world.scenario.max_ambush !== undefined && UNCAPPED,
    !!gate_groups?.length && setting("Remove the gates", { gate_groups: undefined }),
    SHORTEST,
  ];
}

/** @type {(world: World, outcome: Outcome, signal: AbortSignal) => Promise<(Way | false)[]>} */
async function candidates(world, outcome, signal) {
  const { reason, max_reach, min_steps } = outcome.summary;
  const { scenario } = world;
  if (max_reach === 0) return [...toAMission(world), ...toATarget(world.plain)];
  switch (reason?.kind) {
    case "infinite":
      return [...(await toLooserBudgets(scenario, signal)), ...toAFiniteLeak(world, outcome)];
    case "over_ambush_cap": {
      const max_ambush = Math.ceil(100 * reason.achievable + 0.5) / 100;
      const raised = max_ambush <= 1 && setting(`Raise the cap to ${max_ambush}`, { max_ambush });
      return [raised, await toSafety(world, outcome, signal), UNCAPPED];
    }
    case "too_many_rows":
      return [UNCAPPED];
    case "endless_gain":
    case "endless_entropy":
      return [allowing(Math.ceil(2 * (min_steps ?? world.size)))];
    case "rare_loop":
      return [stoppingAt(world.name(outcome.blamed[0])), withoutBudget(reason.budget.cost)];
    case "out_of_reach":
      return [MOST_REACH];
    // At the very fewest steps some moves may be forced, and a forced move leaks infinitely much.
    case "over_step_limit":
      return [allowing(Math.ceil(1.1 * reason.fewest)), UNLIMITED];
    case "over_budget":
      return [...(await toLooserBudgets(scenario, signal)), scenario.max_steps !== undefined && UNLIMITED];
    default:
      return [];
  }
}

/** Changes made in turn, as one. @type {(ways: Way[]) => Way} */
function together(ways) {
  if (ways.length === 1) return ways[0];
  const labels = ways.map((way) => (way === MOST_REACH ? "Reach what is possible" : way.label));
  return {
    label: listed(labels.map((label, index) => (index > 0 ? label[0].toLowerCase() + label.slice(1) : label))),
    change: (old) => ways.reduce((scenario, { change }) => change(scenario), old),
  };
}

/** What stands in the way of an answer, such that any progress changes it. @param {Outcome} outcome */
const obstacleOf = ({ summary }) => (summary.max_reach === 0 ? "no route" : summary.reason?.text);

/**
 * The ways that lead to an answer, and for a mission that no run meets, the part that fails. A change that leads to
 * another dead end is joined with a way out of that, and so on, unless a later change alone would do.
 * @type {(world: World, outcome: Outcome, signal: AbortSignal) => Promise<{ ways: Way[], cause?: string }>}
 */
export async function checkedWaysOut(world, outcome, signal) {
  /** @param {Way[]} changes */
  async function attempt(changes) {
    const scenario = together(changes).change(world.scenario);
    const outcome = await solveAside(scenario, { tolerance: TOLERANCE, signal }).catch((error) =>
      error instanceof InputError ? undefined : Promise.reject(error),
    );
    return { changes, scenario, outcome, works: !!outcome?.evaluation && outcome.summary.max_reach !== 0 };
  }
  const first = (await candidates(world, outcome, signal)).filter((way) => way !== false);
  const attempts = await Promise.all(first.map((way) => attempt([way])));
  const enough = attempts.filter(({ works }) => works).map(({ changes }) => changes[0]);

  /** Goes on by the first change that helps, so that the solves do not multiply. @type {(tried: Awaited<ReturnType<typeof attempt>>) => Promise<Way[] | undefined>} */
  async function completed({ changes, scenario, outcome, works }) {
    if (works) return changes;
    if (!outcome || changes.length === MOST_CHANGES) return undefined;
    const used = [SHORTEST, ...enough, ...changes].map(({ label }) => label);
    const further = await candidates(new World(scenario, await describe(scenario, { signal })), outcome, signal);
    const tried = [];
    for (const next of further.filter((next) => next !== false).filter(({ label }) => !used.includes(label))) {
      const result = await attempt([...changes, next]);
      if (result.works) return result.changes;
      tried.push(result);
    }
    const helped = tried.find((result) => result.outcome && obstacleOf(result.outcome) !== obstacleOf(outcome));
    const best = helped ?? tried.find((result) => result.outcome);
    return best && completed(best);
  }

  /** Leaves out the changes that the others make needless. @type {(changes: Way[]) => Promise<Way[]>} */
  async function fewest(changes) {
    for (const index of changes.length > 1 ? changes.keys() : []) {
      const others = changes.toSpliced(index, 1);
      if ((await attempt(others)).works) return fewest(others);
    }
    return changes;
  }

  const found = new Map(enough.map((way) => [way.label, [way]]));
  for (const tried of attempts.filter(({ works }) => !works)) {
    if ([...found.keys()].filter((label) => label !== SHORTEST.label).length >= MOST_WAYS) break;
    const changes = await completed(tried).then((all) => all && fewest(all));
    const key = changes?.map(({ label }) => label).sort();
    if (changes && !found.has(`${key}`)) found.set(`${key}`, changes);
  }
  const ways = [...found.values()].map(together).sort((a, b) => Number(a === SHORTEST) - Number(b === SHORTEST));
  const helpful = attempts.filter((tried) => tried.outcome?.summary.max_reach);
  const causes = helpful.flatMap(({ changes }) => changes[0].cause ?? []);
  const failsMission = !!world.model.mission && outcome.summary.max_reach === 0;
  return { ways: ways.slice(0, MOST_WAYS), cause: failsMission ? failingPart(world, causes) : causes[0] };
}
