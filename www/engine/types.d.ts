// Provisional: `./build.sh types` replaces this file with types generated from the Rust ones.

export type Scenario = any;
export type Imported = any;
export type ReadOptions = any;
/** The keys of `veilwalk solve --json`, without `policy` and `states`. */
export type Summary = any;
/** A built scenario in flat arrays. States are 0..n, and actions are counted through the whole model. */
export interface Model {
  state_names: string[];
  /** State s has the actions first_action[s] up to first_action[s + 1]. */
  first_action: Uint32Array;
  /** Action a is called action_names[name_of_action[a]]. */
  action_names: string[];
  name_of_action: Uint32Array;
  /** Action a has the entries first_edge[a] up to first_edge[a + 1] of successors and probabilities. */
  first_edge: Uint32Array;
  successors: Uint32Array;
  probabilities: Float64Array;
  initial: Float64Array;
  target: Uint8Array;
  terminal: Uint8Array;
  /** Cameras included. */
  observed: Uint8Array;
  /** With may_hide, the extra last state that (hide) leads to. */
  hidden_state: number | null;
  gate_groups: { weight: number; gates: number[][] }[];
  /** state_of_cell[row * columns + column] is -1 at a wall. */
  grid: { rows: number; columns: number; state_of_cell: Int32Array; cell_of_state: Uint32Array } | null;
  notes: string[];
}
export interface Figures {
  /** For each action. */
  policy: Float64Array;
  /** For each state. These two may hold Infinity. */
  visits: Float64Array;
  transition_information: Float64Array;
  /** For each group and gate, the expected entries. */
  gate_entries: number[][];
  never_ends: Uint32Array;
}
export interface Outcome {
  summary: Summary;
  /** null when there is no policy. */
  figures: Figures | null;
  /** The states that force `infinite`. */
  blamed: Uint32Array;
}
export interface Progress { round: number; value: number; bound: number }
export interface Bounds { states: Float64Array; error_bound: number; information_bound: number; corollary_bound: number }
export interface Run {
  /** One more than actions. */
  states: Uint32Array;
  actions: Uint32Array;
  /** For each entry of states, the information leaked on arrival there. */
  leaked: Float64Array;
  /** false if the run was cut at max_steps. */
  ended: boolean;
}
export type Export =
  | { kind: "result" | "policy_csv" | "chain_drn"; policy: Float64Array }
  | { kind: "runs_csv"; policy: Float64Array; seed: number; count: number }
  | { kind: "model"; format: "scenario" | "drn" | "prism" | "csv" | "dot" };
