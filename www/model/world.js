/** @import { Model, Scenario } from "../engine/types.js" */
import { shortValuation } from "../engine/rules.js";

/** @typedef {{ row: number, column: number }} Cell */

/** The action that the core adds where the agent may hide. */
export const HIDE = "(hide)";

/** @type {(cell: Cell) => string} */
export const cellName = ({ row, column }) => `r${row}c${column}`;

/** @type {(name: string) => Cell | undefined} */
export function cellNamed(name) {
  const match = /^r(\d+)c(\d+)$/.exec(name);
  return match ? { row: Number(match[1]), column: Number(match[2]) } : undefined;
}

/** @type {(from: number, to: number) => number[]} */
export const range = (from, to) => Array.from({ length: to - from }, (_, index) => from + index);

/** @type {(scenario: Scenario) => string[] | undefined} */
export const maskOf = ({ observed }) =>
  typeof observed === "object" && "mask" in observed ? observed.mask : undefined;

/**
 * A scenario together with the model that the core built from it. Names outlive edits; numbers do not.
 *
 * Under a mission the model is the product. Its states go by the names that they have in the world, and such a name
 * finds the state at its first stage.
 */
export class World {
  /** @type {Map<string, number> | undefined} */
  #numbers;
  /** @type {{ name: string, states: number[] | Uint32Array }[] | undefined} */
  #labels;
  /** @type {Set<number> | undefined} */
  #reachable;
  /** The one stage at which names find their states, if there is one. @type {number | undefined} */
  stage;

  /**
   * @param {Scenario} scenario
   * @param {Model} model
   */
  constructor(scenario, model) {
    this.scenario = scenario;
    this.model = model;
    /** The number of the user's states, which leaves out the one that hiding leads to. */
    this.size = model.hidden_state ?? model.terminal.length;
    /** The world without stages, which is what the user edits. @type {World} */
    this.plain = model.mission ? new World(scenario, model.mission.world) : this;
  }

  /** @type {(state: number) => string} */
  name(state) {
    const { grid, state_names, mission } = this.model;
    if (state >= this.size) return "(hidden)";
    if (mission) return this.plain.name(mission.origin[state]);
    if (!grid) return state_names[state];
    const cell = grid.cell_of_state[state];
    return cellName({ row: Math.floor(cell / grid.columns), column: cell % grid.columns });
  }

  /** A state's name in policies and results: under a mission, `state@stage`. @param {number} state */
  fullName(state) {
    const stage = this.model.mission?.stage[state];
    return stage === undefined ? this.name(state) : `${this.name(state)}@${stage}`;
  }

  /** A name for a small space. @param {number} state */
  shortName(state) {
    return this.scenario.prism ? shortValuation(this.name(state), this.plain.name(0)) : this.name(state);
  }

  /** The state with a name or a full name, or -1. @param {string} name */
  find(name) {
    const cell = this.model.grid && cellNamed(name);
    if (cell) return this.stateAt(cell.row, cell.column);
    if (this.model.grid && !this.model.mission) return -1;
    if (!this.#numbers) {
      this.#numbers = new Map();
      for (let state = this.size - 1; state >= 0; state--)
        this.#numbers.set(this.name(state), state).set(this.fullName(state), state);
    }
    return this.#numbers.get(name) ?? -1;
  }

  /** The state in a cell, or -1. @type {(row: number, column: number) => number} */
  stateAt(row, column) {
    const { grid } = this.model;
    return grid && row < grid.rows && column < grid.columns ? grid.state_of_cell[row * grid.columns + column] : -1;
  }

  /** A state's chance of being watched during a run. @param {number} state */
  coverage(state) {
    const { terminal, coverage, observed } = this.model;
    return terminal[state] ? 0 : (coverage ?? observed)[state];
  }

  /** A number for each state, with NaN where runs end, so that a map leaves those states blank. @param {Float64Array} values */
  blankAtEnds(values) {
    return values.map((value, state) => (this.model.terminal[state] ? Number.NaN : value));
  }

  /** @param {number} state */
  actions(state) {
    return range(this.model.first_action[state], this.model.first_action[state + 1]);
  }

  /** @param {number} action */
  actionName(action) {
    return this.model.action_names[this.model.name_of_action[action]];
  }

  /** An action's name for people. Gymnasium's are numbers, which stand for directions. @param {string} name */
  actionTitle(name) {
    const { directions = {} } = this.scenario.map ?? {};
    return Object.hasOwn(directions, name) ? directions[name] : name;
  }

  /** Where a policy leads from a state: p = Σ π(a) P(a, ·). @type {(state: number, policy: ArrayLike<number>) => { state: number, probability: number }[]} */
  moves(state, policy) {
    const { first_action, first_edge, successors, probabilities } = this.model;
    /** @type {Map<number, number>} */
    const sums = new Map();
    for (let action = first_action[state]; action < first_action[state + 1]; action++) {
      for (let edge = first_edge[action]; policy[action] > 0 && edge < first_edge[action + 1]; edge++)
        sums.set(successors[edge], (sums.get(successors[edge]) ?? 0) + policy[action] * probabilities[edge]);
    }
    return Array.from(sums, ([next, probability]) => ({ state: next, probability }));
  }

  /** The states that some run can get to. */
  get reachable() {
    if (this.#reachable) return this.#reachable;
    const { initial, terminal, first_action, first_edge, successors } = this.model;
    const found = new Set(range(0, this.size).filter((state) => initial[state] > 0));
    for (const state of found) {
      if (terminal[state]) continue;
      for (let edge = first_edge[first_action[state]]; edge < first_edge[first_action[state + 1]]; edge++)
        found.add(successors[edge]);
    }
    this.#reachable = found;
    return found;
  }

  /** @param {number} action */
  outcomes(action) {
    const { first_edge, successors, probabilities } = this.model;
    return range(first_edge[action], first_edge[action + 1]).map((edge) => ({
      state: successors[edge],
      probability: probabilities[edge],
    }));
  }

  /** The scenario's labels and its PRISM model's, each with its states of the plain world. */
  get labels() {
    const own = () => Object.entries(this.scenario.labels ?? {});
    this.#labels ??=
      this.model.prism?.labels ?? own().map(([name, all]) => ({ name, states: all.map((s) => this.plain.find(s)) }));
    return this.#labels;
  }

  /** The names of the model's variables. */
  get variables() {
    return this.model.prism?.variables ?? this.scenario.variables?.names ?? [];
  }

  /** The scenario's `observed`, or what the core took for it where it is not given. */
  get observed() {
    return this.scenario.observed ?? this.plain.model.default_observed;
  }

  /** The first state where runs start, or else state 0. */
  get start() {
    const state = this.model.initial.findIndex((probability) => probability > 0);
    return Math.max(0, state);
  }
}
