// Generated from the Rust types by `./build.sh types`. Do not edit.

/**
 * A number that may be infinite. JSON has no infinity, so that is written as the string `"inf"` or `"-inf"`.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "ExtendedReal".
 */
export type ExtendedReal = ("inf" | "-inf") | number;
/**
 * The order of a transition array's indices.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "ArrayOrder".
 */
export type ArrayOrder = "action_state_next" | "state_next_action" | "state_action_next";
/**
 * Which totals of a cost are the better ones.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Better".
 */
export type Better = "lower" | "higher";
/**
 * The most that a cost's expected total may be, or a limit on either side.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Budget".
 */
export type Budget = number | BudgetSides;
/**
 * A colour as red, green and blue.
 *
 * @minItems 3
 * @maxItems 3
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Rgb".
 */
export type Rgb = [number, number, number];
/**
 * How a series is drawn.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Mark".
 */
export type Mark = ("line" | "dashed" | "dot" | "ring" | "diamond") | "beads";
/**
 * A note or an explanation with its sentence, as `{ kind, text, … }`.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "WordedNote".
 */
export type WordedNote = {
  /**
   * Its sentence, which names no key of a scenario.
   */
  text: string;
} & WordedNote1;
export type WordedNote1 =
  | {
      kind: "remark";
      remark: string;
    }
  | {
      kind: "start_at_zero";
    }
  | {
      kind: "grey_is_floor";
    }
  | {
      kind: "several_starts";
      states: SomeStates;
    }
  | {
      kind: "no_actions";
      states: SomeStates;
    }
  | {
      kind: "closed_class";
      states: SomeStates;
    }
  | {
      kind: "observed_where_runs_end";
      states: SomeStates;
    }
  | {
      key: string;
      kind: "already_observed";
    }
  | {
      group: number;
      kind: "too_few_gates";
    }
  | {
      kind: "own_even_policy";
    }
  | {
      kind: "avoided_target";
      states: SomeStates;
    }
  | {
      kind: "mission_contradicts_itself";
    }
  | {
      bracketed: string;
      kind: "mission_brackets";
    }
  | {
      kind: "no_route";
    }
  | {
      kind: "reach_taken_as_max";
      most: number;
      reach: number;
      wanted: number;
    }
  | {
      fewest: number;
      kind: "default_step_limit";
      limit: number;
    }
  | {
      constraint: Constraint;
      kind: "no_slack";
    }
  | {
      kind: "slack_taken_for_rounding";
    }
  | {
      kind: "could_hide";
      states: SomeStates;
    }
  | {
      kind: "blame_not_minimal";
    }
  | {
      brisk: Brisk | null;
      fewest: number;
      kind: "dawdles";
      /**
       * What the objective measures, unless that is the leak.
       */
      measure: string | null;
      taken: number;
      value: number;
    }
  | {
      kind: "steep_in_reach";
    }
  | {
      kind: "last_digit_of_step_limit";
      share: number;
    }
  | {
      kind: "gives_up_runs";
      most_from: SomeStates;
      share: number;
    }
  | {
      expected_steps: number;
      kind: "rare_loop";
      states: SomeStates;
      steps_there: number;
    }
  | {
      kind: "certain_move";
      states: SomeStates;
    }
  | {
      kind: "one_gate_only";
    }
  | {
      kind: "never_ends";
      states: SomeStates;
    }
  | {
      kind: "misses_reach";
      reached: number;
      required: number;
    }
  | {
      kind: "over_step_limit";
      limit: number;
      taken: ExtendedReal;
    }
  | {
      budget: NamedBudget;
      kind: "over_budget";
      total: ExtendedReal;
    }
  | {
      cap: number;
      entries: ExtendedReal;
      kind: "over_ambush_cap";
      state: string;
    }
  | {
      budget: NamedBudget;
      cancelled: ExtendedReal;
      kind: "budget_unproved";
    }
  | {
      kind: "hides";
    };
/**
 * One of the limits that make a policy admissible.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Constraint".
 */
export type Constraint =
  | "reach"
  | "steps"
  | "ambush"
  | {
      budget: NamedBudget;
    };
/**
 * Which side of a cost's total a budget limits.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Side".
 */
export type Side = "at_least" | "at_most";
/**
 * Least information, most entropy, fewest steps, or `cost:NAME` for the best total of a cost.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Objective".
 */
export type Objective = ("information" | "entropy" | "steps") | string;
/**
 * A note or an explanation with its sentence, as `{ kind, text, … }`.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "WordedReason".
 */
export type WordedReason = {
  /**
   * Its sentence, which names no key of a scenario.
   */
  text: string;
} & WordedReason1;
export type WordedReason1 =
  | {
      has_mission: boolean;
      kind: "no_route";
    }
  | {
      kind: "out_of_reach";
      most: number;
      wanted: number;
    }
  | {
      fewest: number;
      kind: "over_step_limit";
      limit: number;
      reach: number;
    }
  | {
      best: number;
      budget: NamedBudget;
      clashes_with: Constraint[];
      kind: "over_budget";
    }
  | {
      achievable: number;
      bottleneck: SomeStates;
      cap: number;
      kind: "over_ambush_cap";
      least: number;
    }
  | {
      cause: InfiniteCause;
      kind: "infinite";
      states: SomeStates;
    }
  | {
      kind: "endless_entropy";
      states: SomeStates;
    }
  | {
      cost: string;
      kind: "endless_gain";
      states: SomeStates;
    }
  | {
      budget: NamedBudget;
      kind: "rare_loop";
      states: SomeStates;
      value: number;
    }
  | {
      kind: "unproved_reach";
    }
  | {
      gap: ExtendedReal | null;
      horizon_bound: HorizonBound | null;
      kind: "stopped";
      remedy: Remedy | null;
      was_interrupted: boolean;
    }
  | {
      bound: ExtendedReal;
      kind: "too_many_rows";
      rows: number;
    }
  | {
      kind: "search_stopped";
      why: string;
    };
/**
 * What the observer sees that tells it infinitely much.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "InfiniteCause".
 */
export type InfiniteCause = "certain_move" | "one_gate_only" | "unexpected_move";
/**
 * What would let a stopped solve finish.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Remedy".
 */
export type Remedy = "looser_step_limit" | "step_limit";
/**
 * What a problem turned out to be.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Status".
 */
export type Status = "optimal" | "stopped" | "infeasible" | "infinite" | "unbounded";
/**
 * Where a row's policy comes from. The table has them in this order.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "RivalKind".
 */
export type RivalKind = "least_inferable" | "shortest" | "entropy" | "noisy" | "best_by_cost" | "own" | "decoy";
/**
 * How the least inferable policy does by one measure.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Rank".
 */
export type Rank = "better" | "tie" | "worse";
/**
 * A type of the PRISM language.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "ConstantType".
 */
export type ConstantType = "int" | "double" | "bool";
/**
 * What a graph's `x` and `y` are.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Coordinates".
 */
export type Coordinates = "degrees" | "plane";
/**
 * The limit that a curve varies.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Vary".
 */
export type Vary = "reach" | "max_steps" | "ambush" | string;
/**
 * A move on a grid.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Direction".
 */
export type Direction = "left" | "right" | "up" | "down";
/**
 * A camera that the observer may place.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Spot".
 */
export type Spot =
  | {
      /**
       * The cell or the state that it stands in.
       */
      cell: string;
      /**
       * How wide it sees, in degrees, unless it sees all round.
       */
      field_of_view?: number;
      /**
       * Where it points, in degrees, unless it sees all round.
       */
      heading?: number;
      /**
       * How far it sees: in cells, or in the unit of the positions.
       */
      range: number;
    }
  | string;
/**
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "End".
 */
export type End = "start" | "target";
/**
 * How a run ended.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Ending".
 */
export type Ending = "target" | "trap" | "hidden" | "cut";
/**
 * A state, or a probability for each of several states.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Initial".
 */
export type Initial =
  | string
  | {
      [k: string]: Probability;
    };
/**
 * A number, or text such as "1/3" or "25%".
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Probability".
 */
export type Probability = number | string;
/**
 * What the user can supply so that reading succeeds.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Question".
 */
export type Question =
  | {
      kind: "array_order";
      /**
       * The orders that fit.
       */
      orders: ArrayOrder[];
    }
  | {
      kind: "file";
      /**
       * Its likely name, relative to the file given.
       */
      name: string;
    }
  | {
      /**
       * Those that have none yet.
       */
      constants: Constant[];
      kind: "constants";
    };
/**
 * A format that Veilwalk writes.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Format".
 */
export type Format = "scenario" | "drn" | "prism" | "pexp" | "csv" | "dot";
/**
 * Evenly to the three `"others"`, or `"sideways"` to the two directions at right angles.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "SlipTo".
 */
export type SlipTo = "others" | "sideways";
/**
 * Follow the scenario's `"optimum"`, take every action with an `"even"` chance, or head for a `"decoy"`.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "PolicyBase".
 */
export type PolicyBase = "optimum" | "even" | "decoy";
/**
 * A rule, a list of states, or on a grid a mask.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Observed".
 */
export type Observed = ObservedRule | string[] | ObservedMask;
/**
 * `"all"` states, or the `"choices"`: states with two actions whose distributions differ.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "ObservedRule".
 */
export type ObservedRule = "all" | "choices";
/**
 * The value of a variable in a state.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "VariableValue".
 */
export type VariableValue = boolean | number;
/**
 * Stops are made as `"listed"`, or in `"any"` order.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "StopOrder".
 */
export type StopOrder = "listed" | "any";
/**
 * A limit, or `none` to remove one. An infinite limit that every number meets is none too.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Limit".
 */
export type Limit = number | string;
/**
 * States, labels or expressions such as `x+y=3 & !done`, separated by commas.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Selection".
 */
export type Selection = string;
/**
 * Which study to plan.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "PlanOptions".
 */
export type PlanOptions =
  | {
      compare: {
        entropy_steps: number[];
        trial?: Trial;
      };
    }
  | {
      sweep: Vary;
    }
  | {
      place: PlaceOptions;
    }
  | {
      rank_spots: PlaceOptions;
    };
/**
 * What a plan wants. A request is text that only an `Answerer` reads.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "PlanStep".
 */
export type PlanStep =
  | ("working" | "idle")
  | {
      ask: {
        id: number;
        request: string;
      };
    };
/**
 * What the unknown space of a ROS map is taken to be.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "UnknownSpace".
 */
export type UnknownSpace = "free" | "wall";

export interface Boundary {}
/**
 * An action is a dot near its state.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "ActionNode".
 */
export interface ActionNode {
  action: number;
  angle: number;
  dot: MapPoint;
  edges: OutcomeEdge[];
  state: number;
  taken?: number;
}
/**
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "MapPoint".
 */
export interface MapPoint {
  x: number;
  y: number;
}
/**
 * A quadratic curve from an action's dot to one of its outcomes.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "OutcomeEdge".
 */
export interface OutcomeEdge {
  bend: MapPoint;
  end: MapPoint;
  probability: number;
  to: number;
}
/**
 * What an observer who expects a policy makes of the simulated runs. Evidence is the sum of `log₂(p / expected p)` over
 * the transitions that it sees.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Alarms".
 */
export interface Alarms {
  /**
   * The share of the runs whose own evidence reaches the threshold at some step.
   */
  alarm_share: number;
  /**
   * The standard error of `alarm_share`.
   */
  alarm_share_standard_error: number | null;
  /**
   * The share of the repeats in which the evidence, carried on from run to run, has reached the threshold.
   */
  caught_share: number;
  /**
   * The mean evidence of a run. Its expectation is the divergence.
   */
  evidence_per_run: ExtendedReal;
  /**
   * The standard error of `evidence_per_run`, where that is finite.
   */
  evidence_per_run_standard_error: number | null;
  /**
   * The most that the chance of an alarm is for an agent who does as expected.
   */
  false_alarm: number;
  /**
   * The evidence, in bits, at which it raises an alarm.
   */
  threshold: number;
}
/**
 * How each attack fares against a policy.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Attacked".
 */
export interface Attacked {
  /**
   * The share of runs that an adversary meets by waiting at the best exposed state.
   */
  ambush?: number;
  /**
   * That state.
   */
  ambush_state?: string;
  /**
   * For each state, the share of runs that an ambush at its place meets, or 0 if that is not exposed.
   */
  ambushes: Float64Array;
  /**
   * The share of watched steps that an observer who has learnt the policy calls right.
   */
  next_move?: number;
  /**
   * How many runs an observer needs before its squared error at a watched step is 0.01. It is infinite if nothing is
   * ever seen.
   */
  runs_to_learn?: ExtendedReal;
  /**
   * With destinations, about the number of watched steps at which the observer names the right one.
   */
  suspicion?: number;
}
/**
 * An axis. An end that is not given follows the data.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Axis".
 */
export interface Axis {
  label: string;
  /**
   * With a `min` of 0, it follows log(1 + value), and so has a place for 0.
   */
  log?: boolean;
  /**
   * Whether a y axis turns logarithmic, and says so in its label, where the first series is steep.
   */
  log_if_steep?: boolean;
  max?: number;
  min?: number;
  /**
   * Whether only whole numbers get a tick.
   */
  whole?: boolean;
}
/**
 * What the observer has learnt.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Beliefs".
 */
export interface Beliefs {
  /**
   * For each state, the squared error as a mean over the repeats; NaN where there is nothing to estimate.
   */
  errors: Float64Array;
  /**
   * For each of the `Moves`, the first repeat's estimate of its probability; NaN at a state that it has not seen.
   */
  estimates: Float64Array;
}
/**
 * The least error of an unbiased observer.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Bounds".
 */
export interface Bounds {
  /**
   * `(|W| · min R)² / (N · information)`, never above `information_bound`.
   */
  corollary_bound: number;
  /**
   * The sum of the observed states' own bounds.
   */
  error_bound: number;
  /**
   * `(Σ R)² / (N · information)`, never above `error_bound`.
   */
  information_bound: number;
  /**
   * Each state's own bound, or 0 if it is not observed or never visited.
   */
  states: Float64Array;
}
/**
 * The optimum under a step limit.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Brisk".
 */
export interface Brisk {
  /**
   * The limit.
   */
  max_steps: number;
  /**
   * The objective's value under it.
   */
  value: number;
}
/**
 * Limits on a cost's expected total.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "BudgetSides".
 */
export interface BudgetSides {
  /**
   * The least that it may be.
   */
  at_least?: number;
  /**
   * The most that it may be.
   */
  at_most?: number;
}
/**
 * A camera sees a state that is in range, in its field of view, and not behind a grid's wall.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Camera".
 */
export interface Camera {
  /**
   * The cell it stands in, such as `"r2c3"`. That may be a wall. In a model with positions it is a state.
   */
  cell: string;
  /**
   * Its chance, from 0 to 1, of being on during a run. The default is 1.
   */
  duty?: number;
  /**
   * How wide it sees, in degrees.
   */
  field_of_view?: number;
  /**
   * Where it points, in degrees: 0 is right and 90 is up.
   */
  heading?: number;
  /**
   * How far it sees: in cells, or in the unit of the positions.
   */
  range: number;
}
/**
 * A camera's field of view, where a cell is one unit wide, or in the unit of a model's positions.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "CameraOutline".
 */
export interface CameraOutline {
  /**
   * Where it points, in radians and clockwise.
   */
  angle: number;
  corners: MapPoint[];
  eye: MapPoint;
}
/**
 * A scenario's text after a change, and what the user should know about it.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Changed".
 */
export interface Changed {
  notes: string[];
  scenario: string;
}
/**
 * Curves, marked points and a heat map over two axes.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Chart".
 */
export interface Chart {
  heat?: Heat;
  series?: Series[];
  /**
   * Lines of text above the chart. The first is bold.
   */
  title?: string[];
  x: Axis;
  y: Axis;
}
/**
 * Values on an even grid that fills the axes, row by row from the bottom.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Heat".
 */
export interface Heat {
  columns: number;
  /**
   * What the values are.
   */
  label: string;
  max: number;
  /**
   * The colours from 0 to `max`.
   */
  palette: Rgb[];
  values: number[];
}
/**
 * Points drawn alike. Those that an axis cannot show, such as infinity, are left out.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Series".
 */
export interface Series {
  color: Rgb;
  /**
   * Its name in the legend, if it has one there.
   */
  label?: string;
  mark?: Mark;
  /**
   * Its name in the data, if not its label.
   */
  name?: string;
  points: [number, number][];
  /**
   * For each point, how far a shaded band reaches above and below it.
   */
  spread?: number[];
}
/**
 * What the colours stand for.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "ColourScale".
 */
export interface ColourScale {
  /**
   * Whether the numbers are shares.
   */
  percent: boolean;
  span: Span;
  title: string;
  warm: boolean;
}
/**
 * The values that a scale covers. Colour follows their square root if `least` is 0, and otherwise their logarithm.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Span".
 */
export interface Span {
  least: number;
  most: number;
}
/**
 * A comparison so far.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Compared".
 */
export interface Compared {
  /**
   * It is false if the comparison was stopped.
   */
  complete: boolean;
  csv: string;
  /**
   * What concerns no single row.
   */
  notes: string[];
  rivals: ComparedRow[];
  /**
   * How the least inferable policy does against each rival.
   */
  standings: Standing[];
  /**
   * The same in a few sentences.
   */
  verdict: string;
}
/**
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "ComparedRow".
 */
export interface ComparedRow {
  outcome: Outcome;
  /**
   * The notes that not every solve has.
   */
  remarks: string[];
  row: Row;
}
/**
 * What a solve or an evaluation found.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Outcome".
 */
export interface Outcome {
  /**
   * The states that make the information infinite or the entropy unbounded.
   */
  blamed: Uint32Array;
  /**
   * Null when there is no policy.
   */
  evaluation: Evaluation | null;
  summary: Summary;
  /**
   * What a saved map or chart calls its policy.
   */
  title: string;
}
/**
 * A policy and its numbers by state, which may be `Infinity`.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Evaluation".
 */
export interface Evaluation {
  /**
   * For each state, `KL(p ‖ expected p)` in bits. It is empty if the observer expects no policy.
   */
  departure: Float64Array;
  /**
   * For each gate of each group, the expected number of transitions into it.
   */
  gate_entries: number[][];
  /**
   * For each state, its part of the information or of the divergence. All are 0 if the solver cannot tell their sum
   * from that.
   */
  leaks: Float64Array;
  /**
   * The states that a run can reach and then never leaves.
   */
  never_ends: Uint32Array;
  /**
   * For each action, its probability.
   */
  policy: Float64Array;
  transition_information: Float64Array;
  visits: Float64Array;
}
/**
 * A result without its per-state parts.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Summary".
 */
export interface Summary {
  /**
   * Whether the user's own policy ends its runs and meets the limits.
   */
  admissible?: boolean;
  /**
   * About how much better the optimum gets for each unit more of `max_ambush`.
   */
  ambush_price?: number;
  /**
   * The states that make the information infinite or the problem unbounded, or the bottleneck of a cap on ambush.
   */
  blamed_states?: string[];
  /**
   * No admissible policy is better than this.
   */
  bound?: ExtendedReal;
  /**
   * Where the optimum dawdles: what a sensible `max_steps` would cost.
   */
  brisk?: Brisk;
  /**
   * For each cost with a budget, about how much better the optimum gets for each unit by which that is loosened.
   */
  budget_prices?: {
    [k: string]: number;
  };
  /**
   * The standard deviation of a run's total of each cost.
   */
  cost_standard_deviations?: {
    [k: string]: ExtendedReal;
  };
  /**
   * The expected total of each cost.
   */
  costs?: {
    [k: string]: ExtendedReal;
  };
  /**
   * Where the observer expects a policy: the expected total divergence from it in bits.
   */
  divergence?: ExtendedReal;
  /**
   * The path entropy in bits.
   */
  entropy?: ExtendedReal;
  /**
   * The expected number of steps.
   */
  expected_steps?: ExtendedReal;
  /**
   * Why, unless the status is `optimal`.
   */
  explanation?: string;
  /**
   * `|value − bound| / max(1, |value|)`.
   */
  gap?: ExtendedReal;
  /**
   * For each gate of each group, the expected number of transitions into it.
   */
  gate_entries?: ExtendedReal[][];
  /**
   * The sum of the gate terms.
   */
  gate_information?: ExtendedReal;
  /**
   * Where the search was cut short before `bound` said anything: a bound for the policies that do not dawdle.
   */
  horizon_bound?: HorizonBound;
  /**
   * The expected total information, without the gate terms.
   */
  information?: ExtendedReal;
  /**
   * The cap on ambush.
   */
  max_ambush?: number;
  /**
   * The highest probability of reaching a target, whatever `max_steps` is.
   */
  max_reach?: number;
  /**
   * The most expected steps: the task's own limit, or under a decoy its default.
   */
  max_steps?: number;
  /**
   * Whether more of it is better, so that `bound` is an upper one.
   */
  maximised?: boolean;
  /**
   * Whether the agent may hide.
   */
  may_hide: boolean;
  /**
   * The fewest expected steps that meet `reach`, where the solve had to find them.
   */
  min_steps?: number;
  /**
   * Under a cap on ambush, the most expected entries into any one exposed state.
   */
  most_entries?: ExtendedReal;
  /**
   * The states that the user's own policy can reach and then never leaves.
   */
  never_ends?: string[];
  /**
   * The same notes, each with its kind and its data.
   */
  note_details: WordedNote[];
  /**
   * What the user should know.
   */
  notes: string[];
  /**
   * What was optimised. The divergence is called `information` here, as it is in a scenario.
   */
  objective: Objective;
  /**
   * How many states are observed.
   */
  observed_states: number;
  /**
   * The least probability of reaching a target, as a number.
   */
  reach?: number;
  /**
   * About how much worse the optimum gets for each unit more of `reach`.
   */
  reach_price?: number;
  /**
   * The probability of reaching a target.
   */
  reach_probability?: number;
  /**
   * The same, with its kind and its data.
   */
  reason?: WordedReason;
  /**
   * The rounds of the Frank-Wolfe loop.
   */
  rounds?: number;
  /**
   * The time from the built model to the evaluated result.
   */
  seconds: number;
  /**
   * What the problem turned out to be. An evaluation of the user's own policy has none.
   */
  status?: Status;
  /**
   * About how much better the optimum gets for each step more of `max_steps`.
   */
  step_price?: number;
  /**
   * The standard deviation of a run's steps.
   */
  steps_standard_deviation?: ExtendedReal;
  /**
   * The largest gap that counts as `optimal`.
   */
  tolerance?: number;
  /**
   * The objective's value under the policy.
   */
  value?: ExtendedReal;
  /**
   * The version of Veilwalk.
   */
  version: string;
}
/**
 * A bound that holds only for policies whose runs are not too long.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "HorizonBound".
 */
export interface HorizonBound {
  /**
   * None of them that is admissible is better than this.
   */
  bound: number;
  /**
   * The most expected steps of the policies that it holds for.
   */
  steps: number;
}
/**
 * The first few of some states, for a sentence: `"a", "b" and 3 more`.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "SomeStates".
 */
export interface SomeStates {
  /**
   * How many there are in all.
   */
  count: number;
  /**
   * The names of the first five.
   */
  first: string[];
}
/**
 * One side of a cost's budget.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "NamedBudget".
 */
export interface NamedBudget {
  /**
   * The cost's name.
   */
  cost: string;
  /**
   * The limit on the expected total.
   */
  limit: number;
  /**
   * The side.
   */
  side: Side;
}
/**
 * One line of the table.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Row".
 */
export interface Row {
  /**
   * Whether the user's own policy ends its runs and meets the limits.
   */
  admissible?: boolean;
  /**
   * The share of runs that an adversary meets by waiting at the best exposed state.
   */
  ambush?: number;
  /**
   * About how much better the optimum gets for each unit more of `max_ambush`.
   */
  ambush_price?: number;
  /**
   * That state.
   */
  ambush_state?: string;
  /**
   * The states that make the information infinite or the problem unbounded, or the bottleneck of a cap on ambush.
   */
  blamed_states?: string[];
  /**
   * No admissible policy is better than this.
   */
  bound?: ExtendedReal;
  /**
   * Where the optimum dawdles: what a sensible `max_steps` would cost.
   */
  brisk?: Brisk;
  /**
   * For each cost with a budget, about how much better the optimum gets for each unit by which that is loosened.
   */
  budget_prices?: {
    [k: string]: number;
  };
  /**
   * The standard deviation of a run's total of each cost.
   */
  cost_standard_deviations?: {
    [k: string]: ExtendedReal;
  };
  /**
   * The expected total of each cost.
   */
  costs?: {
    [k: string]: ExtendedReal;
  };
  /**
   * Where the observer expects a policy: the expected total divergence from it in bits.
   */
  divergence?: ExtendedReal;
  /**
   * The path entropy in bits.
   */
  entropy?: ExtendedReal;
  /**
   * For the noisy shortest route, the probability of choosing an action evenly.
   */
  even_share?: number;
  /**
   * The expected number of steps.
   */
  expected_steps?: ExtendedReal;
  /**
   * Why, unless the status is `optimal`.
   */
  explanation?: string;
  /**
   * `|value − bound| / max(1, |value|)`.
   */
  gap?: ExtendedReal;
  /**
   * For each gate of each group, the expected number of transitions into it.
   */
  gate_entries?: ExtendedReal[][];
  /**
   * The sum of the gate terms.
   */
  gate_information?: ExtendedReal;
  /**
   * Where the search was cut short before `bound` said anything: a bound for the policies that do not dawdle.
   */
  horizon_bound?: HorizonBound;
  /**
   * The expected total information, without the gate terms.
   */
  information?: ExtendedReal;
  /**
   * Where its policy comes from.
   */
  kind: RivalKind;
  /**
   * Whether it is held to the least inferable policy's expected steps.
   */
  matched: boolean;
  /**
   * The cap on ambush.
   */
  max_ambush?: number;
  /**
   * The highest probability of reaching a target, whatever `max_steps` is.
   */
  max_reach?: number;
  /**
   * The most expected steps: the task's own limit, or under a decoy its default.
   */
  max_steps?: number;
  /**
   * Whether more of it is better, so that `bound` is an upper one.
   */
  maximised?: boolean;
  /**
   * Whether the agent may hide.
   */
  may_hide: boolean;
  /**
   * The fewest expected steps that meet `reach`, where the solve had to find them.
   */
  min_steps?: number;
  /**
   * Under a cap on ambush, the most expected entries into any one exposed state.
   */
  most_entries?: ExtendedReal;
  /**
   * What the table calls it.
   */
  name: string;
  /**
   * The states that the user's own policy can reach and then never leaves.
   */
  never_ends?: string[];
  /**
   * The share of watched steps that an observer who has learnt the policy calls right.
   */
  next_move?: number;
  /**
   * The same notes, each with its kind and its data.
   */
  note_details: WordedNote[];
  /**
   * What the user should know.
   */
  notes: string[];
  /**
   * What was optimised. The divergence is called `information` here, as it is in a scenario.
   */
  objective: Objective;
  /**
   * How many states are observed.
   */
  observed_states: number;
  /**
   * How well the simulated observer learns it.
   */
  observer?: Observation;
  /**
   * The least probability of reaching a target, as a number.
   */
  reach?: number;
  /**
   * About how much worse the optimum gets for each unit more of `reach`.
   */
  reach_price?: number;
  /**
   * The probability of reaching a target.
   */
  reach_probability?: number;
  /**
   * The same, with its kind and its data.
   */
  reason?: WordedReason;
  /**
   * The rounds of the Frank-Wolfe loop.
   */
  rounds?: number;
  /**
   * How many runs an observer needs before its squared error at a watched step is 0.01. It is infinite if nothing is
   * ever seen.
   */
  runs_to_learn?: ExtendedReal;
  /**
   * The time from the built model to the evaluated result.
   */
  seconds: number;
  /**
   * What the problem turned out to be. An evaluation of the user's own policy has none.
   */
  status?: Status;
  /**
   * About how much better the optimum gets for each step more of `max_steps`.
   */
  step_price?: number;
  /**
   * The standard deviation of a run's steps.
   */
  steps_standard_deviation?: ExtendedReal;
  /**
   * With destinations, about the number of watched steps at which the observer names the right one.
   */
  suspicion?: number;
  /**
   * The largest gap that counts as `optimal`.
   */
  tolerance?: number;
  /**
   * The information with the gate terms.
   */
  total_information?: ExtendedReal;
  /**
   * The objective's value under the policy.
   */
  value?: ExtendedReal;
  /**
   * The version of Veilwalk.
   */
  version: string;
}
/**
 * The simulated observer's squared errors, as means over the repeats, beside the Cramér-Rao bounds.
 *
 * The estimator is biased, so its error can fall below the bounds.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Observation".
 */
export interface Observation {
  /**
   * Where the observer expects a policy: its evidence and its alarms.
   */
  alarms?: Alarms;
  /**
   * `(|W| · min R)² / (N · information)`, never above `information_bound`.
   */
  corollary_bound: number;
  /**
   * The squared error summed over the observed states that the policy can reach.
   */
  error: number;
  /**
   * The sum of the observed states' own bounds.
   */
  error_bound: number;
  /**
   * The standard error of `error`.
   */
  error_standard_error: number | null;
  /**
   * `(Σ R)² / (N · information)`, never above `error_bound`.
   */
  information_bound: number;
  /**
   * The squared error at a watched step of a fresh run, where a state never seen counts as the worst for an even guess.
   */
  learning_error: number;
  /**
   * The formula for `learning_error`, by which `runs_to_learn` is defined.
   */
  learning_error_formula: number;
  /**
   * The standard error of `learning_error`. One repeat has none.
   */
  learning_error_standard_error: number | null;
  /**
   * Half of the simulated runs took at most this many steps.
   */
  median_steps: number;
  /**
   * The expected number of transitions that the observer sees in one run.
   */
  observations_per_run: number;
  /**
   * How many runs the observer sees.
   */
  paths: number;
  /**
   * How often the experiment is repeated.
   */
  repeats: number;
  /**
   * For each cost with a budget, the share of the simulated runs whose own total broke it.
   */
  runs_over_budget?: {
    [k: string]: number;
  };
  /**
   * The share of the simulated runs that took more steps than the step limit, which holds only on average.
   */
  runs_over_step_limit?: number;
  /**
   * The seed of all its randomness.
   */
  seed: number;
  /**
   * 95% of the simulated runs took at most this many steps.
   */
  steps_95th_percentile: number;
  /**
   * The part of `error` that comes from guesses at states never seen.
   */
  unseen_error: number;
  /**
   * The standard error of `unseen_error`.
   */
  unseen_error_standard_error: number | null;
  /**
   * How many of those states were never seen, on average.
   */
  unseen_states: number;
  /**
   * How many observed states the policy can reach.
   */
  watched_states: number;
  /**
   * The squared error with each state weighted by its share of the observations. It is 0 if there are none.
   */
  weighted_error: number;
  /**
   * The standard error of `weighted_error`.
   */
  weighted_error_standard_error: number | null;
}
/**
 * The least inferable policy against one rival. A measure that either of them lacks has no rank.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Standing".
 */
export interface Standing {
  /**
   * Where the observer expects a policy: by the share of runs that raise an alarm.
   */
  alarms?: Rank;
  /**
   * By the share of runs that the best ambush meets.
   */
  ambush: Rank | null;
  /**
   * By the information with the gate terms, or by the divergence where the observer expects a policy.
   */
  information: Rank | null;
  /**
   * Whether the verdict ranks it: it is admissible, and owes no steps to a loop that almost no run enters.
   */
  is_ranked: boolean;
  /**
   * Whether it also takes equal steps.
   */
  like_for_like: boolean;
  /**
   * By the share of next moves that it then calls right.
   */
  next_move: Rank | null;
  /**
   * The name of the rival's row.
   */
  rival: string;
  /**
   * By the runs that an observer needs to learn the moves.
   */
  runs_to_learn: Rank | null;
  /**
   * With destinations: by the suspicion.
   */
  suspicion?: Rank;
}
/**
 * The table of policies.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Comparison".
 */
export interface Comparison {
  /**
   * It is false if the comparison was stopped.
   */
  complete: boolean;
  /**
   * What concerns no single row.
   */
  notes: string[];
  /**
   * Least inferable, shortest route, maximum entropy at each step limit and at equal steps, the noisy shortest route at
   * equal steps, the best policy by each cost, and the user's own policies.
   */
  policies: Row[];
  /**
   * How the least inferable policy does against each rival.
   */
  standings: Standing[];
  /**
   * The same in a few sentences.
   */
  verdict: string;
}
/**
 * A constant that a PRISM model's source gives no value.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Constant".
 */
export interface Constant {
  /**
   * Its type.
   */
  kind: ConstantType;
  /**
   * Its name.
   */
  name: string;
}
/**
 * A step from a state by an action costs the state's amount plus the action's. Either may be negative.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "CostTable".
 */
export interface CostTable {
  /**
   * State to action to what that action adds.
   */
  actions?: {
    [k: string]: {
      [k: string]: number;
    };
  };
  /**
   * Whether `"lower"` or `"higher"` totals are better. Without it the cost has no direction.
   */
  better?: Better;
  /**
   * The amount of every state that `states` leaves out. The default is 0.
   */
  default?: number;
  /**
   * State to its amount.
   */
  states?: {
    [k: string]: number;
  };
}
/**
 * A trade-off curve.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Curve".
 */
export interface Curve {
  /**
   * Whether that is a lower limit, which tightens as it rises.
   */
  at_least: boolean;
  /**
   * Why, unless the status is `optimal`.
   */
  explanation?: string;
  /**
   * What the user should know.
   */
  notes: string[];
  /**
   * By ascending limit.
   */
  points: Point[];
  /**
   * The same, with its kind and its data.
   */
  reason?: WordedReason;
  /**
   * The limit that varies.
   */
  vary: Vary;
  /**
   * The curve in one sentence, once it is complete.
   */
  verdict?: string;
}
/**
 * One solve on a curve.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Point".
 */
export interface Point {
  /**
   * Whether the user's own policy ends its runs and meets the limits.
   */
  admissible?: boolean;
  /**
   * About how much better the optimum gets for each unit more of `max_ambush`.
   */
  ambush_price?: number;
  /**
   * The states that make the information infinite or the problem unbounded, or the bottleneck of a cap on ambush.
   */
  blamed_states?: string[];
  /**
   * No admissible policy is better than this.
   */
  bound?: ExtendedReal;
  /**
   * Where the optimum dawdles: what a sensible `max_steps` would cost.
   */
  brisk?: Brisk;
  /**
   * For each cost with a budget, about how much better the optimum gets for each unit by which that is loosened.
   */
  budget_prices?: {
    [k: string]: number;
  };
  /**
   * The standard deviation of a run's total of each cost.
   */
  cost_standard_deviations?: {
    [k: string]: ExtendedReal;
  };
  /**
   * The expected total of each cost.
   */
  costs?: {
    [k: string]: ExtendedReal;
  };
  /**
   * Where the observer expects a policy: the expected total divergence from it in bits.
   */
  divergence?: ExtendedReal;
  /**
   * The path entropy in bits.
   */
  entropy?: ExtendedReal;
  /**
   * The expected number of steps.
   */
  expected_steps?: ExtendedReal;
  /**
   * Why, unless the status is `optimal`.
   */
  explanation?: string;
  /**
   * `|value − bound| / max(1, |value|)`.
   */
  gap?: ExtendedReal;
  /**
   * For each gate of each group, the expected number of transitions into it.
   */
  gate_entries?: ExtendedReal[][];
  /**
   * The sum of the gate terms.
   */
  gate_information?: ExtendedReal;
  /**
   * Where the search was cut short before `bound` said anything: a bound for the policies that do not dawdle.
   */
  horizon_bound?: HorizonBound;
  /**
   * The expected total information, without the gate terms.
   */
  information?: ExtendedReal;
  /**
   * The value of the varied limit.
   */
  limit: number;
  /**
   * The cap on ambush.
   */
  max_ambush?: number;
  /**
   * The highest probability of reaching a target, whatever `max_steps` is.
   */
  max_reach?: number;
  /**
   * The most expected steps: the task's own limit, or under a decoy its default.
   */
  max_steps?: number;
  /**
   * Whether more of it is better, so that `bound` is an upper one.
   */
  maximised?: boolean;
  /**
   * Whether the agent may hide.
   */
  may_hide: boolean;
  /**
   * The fewest expected steps that meet `reach`, where the solve had to find them.
   */
  min_steps?: number;
  /**
   * Under a cap on ambush, the most expected entries into any one exposed state.
   */
  most_entries?: ExtendedReal;
  /**
   * The states that the user's own policy can reach and then never leaves.
   */
  never_ends?: string[];
  /**
   * The same notes, each with its kind and its data.
   */
  note_details: WordedNote[];
  /**
   * What the user should know.
   */
  notes: string[];
  /**
   * What was optimised. The divergence is called `information` here, as it is in a scenario.
   */
  objective: Objective;
  /**
   * How many states are observed.
   */
  observed_states: number;
  /**
   * The least probability of reaching a target, as a number.
   */
  reach?: number;
  /**
   * About how much worse the optimum gets for each unit more of `reach`.
   */
  reach_price?: number;
  /**
   * The probability of reaching a target.
   */
  reach_probability?: number;
  /**
   * The same, with its kind and its data.
   */
  reason?: WordedReason;
  /**
   * The rounds of the Frank-Wolfe loop.
   */
  rounds?: number;
  /**
   * The time from the built model to the evaluated result.
   */
  seconds: number;
  /**
   * What the problem turned out to be. An evaluation of the user's own policy has none.
   */
  status?: Status;
  /**
   * About how much better the optimum gets for each step more of `max_steps`.
   */
  step_price?: number;
  /**
   * The standard deviation of a run's steps.
   */
  steps_standard_deviation?: ExtendedReal;
  /**
   * The largest gap that counts as `optimal`.
   */
  tolerance?: number;
  /**
   * The objective's value under the policy.
   */
  value?: ExtendedReal;
  /**
   * The version of Veilwalk.
   */
  version: string;
}
/**
 * Where else than to the targets the observer thinks that the agent may be bound.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Destinations".
 */
export interface Destinations {
  /**
   * The other destinations, each a list of states.
   */
  others: string[][];
  /**
   * The steps of progress that multiply the odds of a destination by e. The default is 1.
   */
  temperature?: number;
}
/**
 * One of the placements that odds are on.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Draw".
 */
export interface Draw {
  /**
   * The cameras.
   */
  cameras: Spot[];
  /**
   * The chance that a run meets these cameras.
   */
  probability: number;
}
/**
 * Maps of one world, with a title above and one legend below.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Drawing".
 */
export interface Drawing {
  /**
   * Of the other states, only the actions and outcomes that lead to this one are drawn.
   */
  centre?: number;
  /**
   * The cost to write on the states, if there are several.
   */
  cost?: string;
  /**
   * A label to mark, though a graph would not.
   */
  label?: string;
  /**
   * They are set side by side.
   */
  panels?: MapPanel[];
  /**
   * For a graph, the states of the world to draw, each with its x and y. A map has its own.
   */
  places?: [number, number, number][];
  /**
   * The one that all panels share.
   */
  scale?: ColourScale;
  /**
   * Lines of text. The first is bold.
   */
  title?: string[];
}
/**
 * One map. Any of its lists may be empty.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "MapPanel".
 */
export interface MapPanel {
  /**
   * States to ring.
   */
  blamed?: number[];
  /**
   * The same as the observer estimates it.
   */
  estimates?: [number, number][][];
  /**
   * For each group that counts, and each of its gates.
   */
  gate_entries?: number[][];
  /**
   * For each state, its successors with their probabilities.
   */
  moves?: [number, number][][];
  /**
   * A probability for each action.
   */
  policy?: number[];
  /**
   * The state whose estimates are listed, in a graph without room for all.
   */
  spotlight?: string;
  /**
   * The stage of a mission to show. With it, states and actions are numbered as in the product.
   */
  stage?: number;
  /**
   * For a map, the expected number of moves from one state of the world to another.
   */
  traffic?: [number, number, number][];
  /**
   * For each state. NaN leaves it blank.
   */
  values?: number[];
  /**
   * Where these are next to nothing, the policy is drawn faintly.
   */
  visits?: number[];
}
/**
 * An MDP given by its transitions.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "ExplicitMdp".
 */
export interface ExplicitMdp {
  /**
   * Where runs start.
   */
  initial?: Initial;
  /**
   * State to action to successor to probability. A successor with no entry has no actions.
   */
  transitions: {
    [k: string]: {
      [k: string]: {
        [k: string]: Probability;
      };
    };
  };
}
/**
 * The files that an export makes.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Exported".
 */
export interface Exported {
  /**
   * One file, or several that belong under the same name.
   */
  files: TextFile[];
  /**
   * What the format could not hold, and what was renamed.
   */
  notes: string[];
}
/**
 * A file to save.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "TextFile".
 */
export interface TextFile {
  /**
   * The end of its name, without a leading dot: `tra`, or `2.srew` for the second of several rewards.
   */
  extension: string;
  /**
   * What to put after the model's name so that the other tool finds it: `.tra`, but `2.srew`.
   */
  suffix: string;
  /**
   * Its content.
   */
  text: string;
}
/**
 * Bad input. It is thrown as a plain object, which tells it apart from a trap.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Fault".
 */
export interface Fault {
  /**
   * From 1.
   */
  column: number | null;
  file: string | null;
  /**
   * From 1.
   */
  line: number | null;
  message: string;
  /**
   * The keys and indices that lead to the fault in a scenario, from the outermost.
   */
  path: string[];
  /**
   * What must be answered before the files can be read.
   */
  question: Question | null;
}
/**
 * Where the plot lies, in CSS pixels, and the values at its edges: what it takes to read a click.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Frame".
 */
export interface Frame {
  /**
   * Where each point of the first series is drawn.
   */
  dots: [number, number][];
  /**
   * The left and right edges.
   *
   * @minItems 2
   * @maxItems 2
   */
  x_pixels: [number, number];
  /**
   * @minItems 2
   * @maxItems 2
   */
  x_values: [number, number];
  /**
   * The bottom and top edges.
   *
   * @minItems 2
   * @maxItems 2
   */
  y_pixels: [number, number];
  /**
   * @minItems 2
   * @maxItems 2
   */
  y_values: [number, number];
}
/**
 * A group of gates. It counts once two of its gates have states.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "GateGroup".
 */
export interface GateGroup {
  /**
   * The gates, each a list of states.
   */
  gates: string[][];
  /**
   * The positive factor on the group's term.
   */
  weight?: number;
}
/**
 * A grid world. Its states are named `r{row}c{column}`, from 0 at the top left.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Grid".
 */
export interface Grid {
  /**
   * Whether the agent may aim at a wall or the edge. The default is true.
   */
  bump?: boolean;
  /**
   * The bottom left corner of the grid as `[x, y, yaw]`, in metres and radians.
   *
   * @minItems 3
   * @maxItems 3
   */
  origin?: [number, number, number];
  /**
   * The side of a cell in metres.
   */
  resolution?: number;
  /**
   * Rows of equal length: `.` floor, `#` wall, `S` start, `G` target, `X` trap.
   */
  rows: string[];
  /**
   * The probability of not moving as intended.
   */
  slip?: number;
  /**
   * Where a slip goes. The default is `"others"`.
   */
  slip_to?: SlipTo;
  /**
   * Whether there is an action `stay`, which never slips.
   */
  stay?: boolean;
}
/**
 * Cells are numbered row by row.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "GridCells".
 */
export interface GridCells {
  cell_of_state: Uint32Array;
  columns: number;
  rows: number;
  /**
   * -1 at a wall. In a product it is the cell's state at its first stage, or -1 if no run gets there.
   */
  state_of_cell: Int32Array;
}
/**
 * A policy made by hand. It may give only a few states.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "HandMadePolicy".
 */
export interface HandMadePolicy {
  /**
   * What the agent does in the states that are not given. The default is `"optimum"`.
   */
  base?: PolicyBase;
  /**
   * With the base `"decoy"`, the states that it heads for.
   */
  decoy?: string[];
  /**
   * A name that no other policy of the scenario has.
   */
  name: string;
  /**
   * The probabilities of the actions in some states.
   */
  states?: PolicyTable;
  /**
   * With the base `"decoy"`, how noisy the route is: an action that loses this many steps is e times less likely.
   * The default is 1.
   */
  temperature?: number;
}
/**
 * State to action to probability. An action that is left out has probability 0.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "PolicyTable".
 */
export interface PolicyTable {
  [k: string]: {
    [k: string]: Probability;
  };
}
/**
 * A scenario read from files.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Imported".
 */
export interface Imported {
  /**
   * The name of the format, for people.
   */
  format: string;
  /**
   * Whether a start must be chosen before solving.
   */
  needs_start: boolean;
  /**
   * Whether a target must be chosen before solving.
   */
  needs_target: boolean;
  /**
   * The same notes, each with its kind and its data.
   */
  note_details: WordedNote[];
  /**
   * What the user should know.
   */
  notes: string[];
  /**
   * For a ROS map, the side of a pixel in metres. The cell size is a multiple of it.
   */
  pixel_size: number | null;
  /**
   * The scenario.
   */
  scenario: Scenario;
}
/**
 * A world, a task in it and an observer. It has exactly one of `grid`, `mdp` and `prism`.
 *
 * A scenario may lack a start or a target: it can be saved and drawn, but not solved.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Scenario".
 */
export interface Scenario {
  /**
   * The address of the JSON Schema, for editors.
   */
  $schema?: string;
  /**
   * States that end a run as a failure, as traps do.
   */
  avoid?: string[];
  /**
   * Limits on the expected totals of costs.
   */
  budgets?: {
    [k: string]: Budget;
  };
  /**
   * Cameras, on a grid or on a model with positions. The states that they see add to `observed`.
   */
  cameras?: Camera[];
  /**
   * What steps cost, by name. A PRISM model's rewards are costs too.
   */
  costs?: {
    [k: string]: CostTable;
  };
  /**
   * State to its chance, from 0 to 1, of being watched during a run. It adds to `observed` and the cameras.
   */
  coverage?: {
    [k: string]: number;
  };
  /**
   * What to notice and what to try.
   */
  description?: string;
  /**
   * Where else the observer thinks that the agent may be bound. That adds the cost `suspicion`.
   */
  destinations?: Destinations;
  /**
   * The policy that the observer expects: `"even"`, or the name of one of `policies`. The objective `information`
   * is then the divergence from it.
   */
  expects?: string;
  /**
   * Groups of gates. The observer learns which gate of a group the agent takes.
   */
  gate_groups?: GateGroup[];
  /**
   * A grid world.
   */
  grid?: Grid;
  /**
   * Named sets of states.
   */
  labels?: {
    [k: string]: string[];
  };
  /**
   * Says that the positions are real places, so that the model is drawn as a map however small it is.
   */
  map?: MapKind;
  /**
   * The most expected entries into any one exposed state, above 0 and at most 1. No ambush meets a larger share of runs.
   */
  max_ambush?: number;
  /**
   * The most expected steps.
   */
  max_steps?: number;
  /**
   * Whether the agent may stay for ever among unobserved states.
   */
  may_hide?: boolean;
  /**
   * A general MDP.
   */
  mdp?: ExplicitMdp;
  /**
   * In place of `stops`, a formula of linear temporal logic on finite traces, such as `!yard U (bank & F target)`.
   */
  mission?: string;
  /**
   * A title.
   */
  name?: string;
  /**
   * What to optimise. The default is `"information"`.
   */
  objective?: Objective;
  /**
   * The states whose transitions the observer sees in every run. Without it, cameras, coverage or a placement alone
   * say what is watched, and where there are none, `observed_by_default` does.
   */
  observed?: Observed;
  /**
   * What is watched while nothing else says so. The default is `"all"`, and an imported model has `"choices"`.
   */
  observed_by_default?: ObservedRule;
  /**
   * Policies made by hand.
   */
  policies?: HandMadePolicy[];
  /**
   * Where states are drawn: state to `[x, y]`, with y downwards.
   */
  positions?: {
    /**
     * @minItems 2
     * @maxItems 2
     */
    [k: string]: [number, number];
  };
  /**
   * A model in the PRISM language.
   */
  prism?: PrismModel;
  /**
   * The least probability of reaching a target. The default is `"max"`.
   */
  reach?: number | "max";
  /**
   * The states where nobody can lie in wait.
   */
  safe?: string[];
  /**
   * In which order the stops are made. The default is `"listed"`.
   */
  stop_order?: StopOrder;
  /**
   * Stops to make before a target counts. Each is a list of states, of which any one will do.
   */
  stops?: string[][];
  /**
   * The target states. On a grid they add to the `G` cells.
   */
  targets?: string[];
  /**
   * The values of a model's variables in its states.
   */
  variables?: Variables;
  /**
   * The version of the format, 1.
   */
  version?: number;
}
/**
 * What kind of places the positions are.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "MapKind".
 */
export interface MapKind {
  /**
   * Whether the variables `x` and `y` are longitude and latitude. The positions are then in metres.
   */
  degrees?: boolean;
  /**
   * Where the positions are a grid's columns and rows: action to the way in which it aims.
   */
  directions?: {
    [k: string]: Direction;
  };
}
/**
 * The observed cells of a grid, as a picture.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "ObservedMask".
 */
export interface ObservedMask {
  /**
   * Rows as long as the grid's, with `o` for an observed cell and `.` for any other.
   */
  mask: string[];
}
/**
 * A model in the PRISM language. Wherever its scenario lists states, an item may be an expression.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "PrismModel".
 */
export interface PrismModel {
  /**
   * Values for the constants that have none in the source.
   */
  constants?: {
    [k: string]: VariableValue;
  };
  /**
   * Where runs start, evenly. The default is the model's own initial states.
   */
  initial?: string[];
  /**
   * The model's text.
   */
  source: string;
}
/**
 * The variables of a model, by which conditions such as `t=1` pick states.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Variables".
 */
export interface Variables {
  /**
   * The variables' names.
   */
  names: string[];
  /**
   * State to its values, in the order of `names`.
   */
  values: {
    [k: string]: VariableValue[];
  };
}
/**
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Label".
 */
export interface Label {
  name: string;
  states: Uint32Array;
}
/**
 * A chart's size in CSS pixels, and its colours.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Look".
 */
export interface Look {
  background: Rgb;
  font: string;
  height: number;
  text: Rgb;
  width: number;
}
/**
 * Where the states of a mission's product come from. A state's actions are those of its origin, in the same order.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Mission".
 */
export interface Mission {
  /**
   * A few words on each stage. The last two are success and failure.
   */
  descriptions: string[];
  /**
   * For each state of the product but the hidden one, its state in `world`.
   */
  origin: Uint32Array;
  /**
   * For each of those states, its stage. They come in ascending order.
   */
  stage: Uint32Array;
  /**
   * The world without stages, whose states are the user's.
   */
  world: Model;
}
/**
 * A built scenario in flat arrays. States are numbered from 0, and actions are counted through all states.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Model".
 */
export interface Model {
  /**
   * Action `a` is called `action_names[name_of_action[a]]`.
   */
  action_names: string[];
  /**
   * Whether `observed`, or its default, covers a state by itself, though runs may end there. It is empty in a product.
   */
  always_observed: Uint8Array;
  /**
   * For the targets and then each other destination, the observer's belief in it at each state.
   */
  beliefs: Float64Array[];
  /**
   * For each state, its chance of being watched during a run. It is left out if `observed` says it all.
   */
  coverage?: Float64Array;
  /**
   * What is taken for `observed`, if the scenario does not give it.
   */
  default_observed?: Observed;
  /**
   * For each action, its probability under the policy that the observer expects, if it expects one.
   */
  expected?: Float64Array;
  /**
   * For each state, its chance of being seen by a camera. It is empty without cameras, and in a product.
   */
  filmed: Float64Array;
  /**
   * State `s` has the actions from `first_action[s]` up to `first_action[s + 1]`.
   */
  first_action: Uint32Array;
  /**
   * Action `a` has the `successors` and `probabilities` from `first_edge[a]` up to `first_edge[a + 1]`.
   */
  first_edge: Uint32Array;
  grid: GridCells | null;
  /**
   * With `may_hide`, the extra last state that `(hide)` leads to.
   */
  hidden_state: number | null;
  /**
   * For each state, the probability that a run starts there.
   */
  initial: Float64Array;
  /**
   * What must be chosen before it can be solved.
   */
  lacks: End[];
  /**
   * Under a mission this model is the product, and its states are named `state@stage`.
   */
  mission?: Mission;
  name_of_action: Uint32Array;
  /**
   * The cells that cameras see are included.
   */
  observed: Uint8Array;
  /**
   * For a PRISM model, what its states can be picked by.
   */
  prism: Vocabulary | null;
  probabilities: Float64Array;
  /**
   * Empty on a grid, where a state is named after its cell.
   */
  state_names: string[];
  successors: Uint32Array;
  target: Uint8Array;
  terminal: Uint8Array;
}
/**
 * The names that only the core can find in a PRISM model's source.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Vocabulary".
 */
export interface Vocabulary {
  /**
   * The scenario's own labels are among them.
   */
  labels: Label[];
  variables: string[];
}
/**
 * The moves out of the observed states that a policy can reach.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Moves".
 */
export interface Moves {
  /**
   * State `s` has the moves from `first[s]` up to `first[s + 1]`.
   */
  first: Uint32Array;
  probabilities: Float64Array;
  successors: Uint32Array;
}
/**
 * Settings that replace a scenario's own, or add to its maps and lists. Each has the name of its key.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Overrides".
 */
export interface Overrides {
  /**
   * The least that a cost's expected total may be, or `none`.
   */
  at_least?: {
    [k: string]: Limit;
  };
  /**
   * The most that a cost's expected total may be, or `none`. A model's rewards are costs too.
   */
  at_most?: {
    [k: string]: Limit;
  };
  /**
   * The states that end a run as a failure, or `none`.
   */
  avoid?: Selection;
  /**
   * More budgets, in the scenario's own form.
   */
  budgets?: {
    [k: string]: Budget;
  };
  /**
   * Lets a grid's agent aim at a wall or the edge.
   */
  bump?: boolean;
  /**
   * Cameras to add to a grid or a model with positions, such as `r2c5:4` or in metres `x=1.5&y=2:3m`. The range is
   * in cells or the positions' unit, the heading and the field of view are in degrees, and the duty is the chance
   * of being on. The defaults are 4 on a grid, 0, 360 and 1.
   *
   * Items: A value that has a short form, and a long one as in a scenario.
   */
  cameras?: (string | Camera)[];
  /**
   * More costs, by name.
   */
  costs?: {
    [k: string]: CostTable;
  };
  /**
   * The chance that some states are watched during a run.
   */
  coverage?: {
    [k: string]: number;
  };
  /**
   * Lets the observer expect a noisy route to these states.
   */
  decoy?: Selection;
  /**
   * Where else the observer thinks that the agent may be bound, or `none`. A flag gives one destination. They add the
   * cost `suspicion`, which the objective `cost:suspicion` minimises.
   */
  destinations?: Selection[];
  /**
   * The policy that the observer expects: `even`, one of the scenario's, or `none`.
   */
  expects?: string;
  /**
   * More groups of gates.
   */
  gate_groups?: GateGroup[];
  /**
   * Where runs start. Several states are equally likely.
   */
  initial?:
    | Selection
    | {
        [k: string]: Probability;
      };
  /**
   * More named sets of states.
   */
  labels?: {
    [k: string]: Selection;
  };
  /**
   * The most expected entries into any one exposed state, or `none`. No ambush meets a larger share of runs.
   */
  max_ambush?: Limit;
  /**
   * The most expected steps, or `none`.
   */
  max_steps?: Limit;
  /**
   * Lets the agent stay for ever among unobserved states.
   */
  may_hide?: boolean;
  /**
   * In place of stops, a formula over labels such as `!yard U (bank & F target)`, or `none`.
   */
  mission?: string;
  /**
   * What to optimise: `information`, `entropy`, `steps`, or `cost:NAME` for the best total of a cost.
   */
  objective?: Objective;
  /**
   * The states that are watched in every run, or `all`, `choices` or `none`. Cameras and coverage add to them.
   */
  observed?: Selection | ObservedMask;
  /**
   * More policies made by hand.
   */
  policies?: HandMadePolicy[];
  /**
   * Where states are drawn.
   */
  positions?: {
    /**
     * @minItems 2
     * @maxItems 2
     */
    [k: string]: [number, number];
  };
  /**
   * The least probability of reaching a target, or `max`.
   */
  reach?: number | string;
  /**
   * The states where nobody can lie in wait, or `none`.
   */
  safe?: Selection;
  /**
   * The probability of not moving as intended on a grid, or of staying put on a graph.
   */
  slip?: number;
  /**
   * The order of the stops.
   */
  stop_order?: StopOrder;
  /**
   * Stops to make before a target counts, or `none`. Any one state of a stop will do. A flag gives one stop.
   */
  stops?: Selection[];
  /**
   * The states to reach.
   */
  targets?: Selection;
  /**
   * How noisy the observer takes a route to the decoy or to a destination to be, in steps. The default is 1.
   */
  temperature?: number;
}
/**
 * What the observer should do.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "PlaceChoice".
 */
export interface PlaceChoice {
  /**
   * The placement, unless it is random.
   */
  cameras?: Spot[];
  /**
   * How many different cameras there were to choose from.
   */
  candidates: number;
  /**
   * A random placement's chance of seeing each state that is not always observed.
   */
  coverage?: {
    [k: string]: number;
  };
  /**
   * A random placement's draws, the likeliest first.
   */
  placements?: Draw[];
  /**
   * How many replies have been solved.
   */
  solves: number;
}
/**
 * What to place.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "PlaceOptions".
 */
export interface PlaceOptions {
  /**
   * How many cameras to add.
   */
  cameras?: number;
  /**
   * The states, labels or expressions where they may stand. The default is every state that is not terminal.
   */
  candidates?: string;
  /**
   * How wide each sees, in degrees. Below the default of 360, its heading is chosen too.
   */
  field_of_view?: number;
  /**
   * Draws a placement anew for each run, at odds that the agent knows.
   */
  random?: boolean;
  /**
   * How far each sees: in cells with a default of 4, or in the unit of a model's positions.
   */
  range?: number;
}
/**
 * The best placement so far.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Placed".
 */
export interface Placed {
  /**
   * Whether all that new cameras could see is observed already.
   */
  adds_nothing: boolean;
  choice: PlaceChoice;
  /**
   * Those that concern the search.
   */
  notes: string[];
  /**
   * The agent's reply, with the search's status, value, bound and gap.
   */
  outcome: Outcome;
}
/**
 * The observer's best choice, and the agent's reply to it.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Placement".
 */
export interface Placement {
  /**
   * Whether the user's own policy ends its runs and meets the limits.
   */
  admissible?: boolean;
  /**
   * About how much better the optimum gets for each unit more of `max_ambush`.
   */
  ambush_price?: number;
  /**
   * The states that make the information infinite or the problem unbounded, or the bottleneck of a cap on ambush.
   */
  blamed_states?: string[];
  /**
   * No admissible policy is better than this.
   */
  bound?: ExtendedReal;
  /**
   * Where the optimum dawdles: what a sensible `max_steps` would cost.
   */
  brisk?: Brisk;
  /**
   * For each cost with a budget, about how much better the optimum gets for each unit by which that is loosened.
   */
  budget_prices?: {
    [k: string]: number;
  };
  /**
   * The placement, unless it is random.
   */
  cameras?: Spot[];
  /**
   * How many different cameras there were to choose from.
   */
  candidates: number;
  /**
   * The standard deviation of a run's total of each cost.
   */
  cost_standard_deviations?: {
    [k: string]: ExtendedReal;
  };
  /**
   * The expected total of each cost.
   */
  costs?: {
    [k: string]: ExtendedReal;
  };
  /**
   * A random placement's chance of seeing each state that is not always observed.
   */
  coverage?: {
    [k: string]: number;
  };
  /**
   * Where the observer expects a policy: the expected total divergence from it in bits.
   */
  divergence?: ExtendedReal;
  /**
   * The path entropy in bits.
   */
  entropy?: ExtendedReal;
  /**
   * The expected number of steps.
   */
  expected_steps?: ExtendedReal;
  /**
   * Why, unless the status is `optimal`.
   */
  explanation?: string;
  /**
   * `|value − bound| / max(1, |value|)`.
   */
  gap?: ExtendedReal;
  /**
   * For each gate of each group, the expected number of transitions into it.
   */
  gate_entries?: ExtendedReal[][];
  /**
   * The sum of the gate terms.
   */
  gate_information?: ExtendedReal;
  /**
   * Where the search was cut short before `bound` said anything: a bound for the policies that do not dawdle.
   */
  horizon_bound?: HorizonBound;
  /**
   * The expected total information, without the gate terms.
   */
  information?: ExtendedReal;
  /**
   * The cap on ambush.
   */
  max_ambush?: number;
  /**
   * The highest probability of reaching a target, whatever `max_steps` is.
   */
  max_reach?: number;
  /**
   * The most expected steps: the task's own limit, or under a decoy its default.
   */
  max_steps?: number;
  /**
   * Whether more of it is better, so that `bound` is an upper one.
   */
  maximised?: boolean;
  /**
   * Whether the agent may hide.
   */
  may_hide: boolean;
  /**
   * The fewest expected steps that meet `reach`, where the solve had to find them.
   */
  min_steps?: number;
  /**
   * Under a cap on ambush, the most expected entries into any one exposed state.
   */
  most_entries?: ExtendedReal;
  /**
   * The states that the user's own policy can reach and then never leaves.
   */
  never_ends?: string[];
  /**
   * The same notes, each with its kind and its data.
   */
  note_details: WordedNote[];
  /**
   * What the user should know.
   */
  notes: string[];
  /**
   * What was optimised. The divergence is called `information` here, as it is in a scenario.
   */
  objective: Objective;
  /**
   * How many states are observed.
   */
  observed_states: number;
  /**
   * A random placement's draws, the likeliest first.
   */
  placements?: Draw[];
  /**
   * State → action → probability, at every state that is not terminal.
   */
  policy?: {
    [k: string]: {
      [k: string]: number;
    };
  };
  /**
   * The least probability of reaching a target, as a number.
   */
  reach?: number;
  /**
   * About how much worse the optimum gets for each unit more of `reach`.
   */
  reach_price?: number;
  /**
   * The probability of reaching a target.
   */
  reach_probability?: number;
  /**
   * The same, with its kind and its data.
   */
  reason?: WordedReason;
  /**
   * The rounds of the Frank-Wolfe loop.
   */
  rounds?: number;
  /**
   * The time from the built model to the evaluated result.
   */
  seconds: number;
  /**
   * How many replies have been solved.
   */
  solves: number;
  /**
   * Under a mission, a few words on each stage. States are then named `state@stage`.
   */
  stages?: string[];
  /**
   * The numbers of every state that is not terminal.
   */
  states?: {
    [k: string]: StateNumbers;
  };
  /**
   * What the problem turned out to be. An evaluation of the user's own policy has none.
   */
  status?: Status;
  /**
   * About how much better the optimum gets for each step more of `max_steps`.
   */
  step_price?: number;
  /**
   * The standard deviation of a run's steps.
   */
  steps_standard_deviation?: ExtendedReal;
  /**
   * The largest gap that counts as `optimal`.
   */
  tolerance?: number;
  /**
   * The objective's value under the policy.
   */
  value?: ExtendedReal;
  /**
   * The version of Veilwalk.
   */
  version: string;
}
/**
 * What a policy does at one state.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "StateNumbers".
 */
export interface StateNumbers {
  /**
   * With destinations: the observer's belief there that the agent is bound for the targets.
   */
  belief?: number;
  /**
   * Where the observer expects a policy: `KL(p ‖ expected p)` over its successors, in bits.
   */
  departure?: ExtendedReal;
  /**
   * `ι = 1 / Σ p(1 − p)` over its successors.
   */
  transition_information: ExtendedReal;
  /**
   * The expected number of steps taken from the state.
   */
  visits: ExtendedReal;
}
/**
 * The size of an experiment.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Trial".
 */
export interface Trial {
  /**
   * How many runs the observer sees.
   */
  paths?: number;
  /**
   * How often the experiment is repeated.
   */
  repeats?: number;
  /**
   * The seed of all its randomness.
   */
  seed?: number;
}
/**
 * How far a solve has come.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Progress".
 */
export interface Progress {
  /**
   * No admissible policy is better than this.
   */
  bound: number | null;
  /**
   * The rounds of the Frank-Wolfe loop so far. It is 0 while the limits are being checked.
   */
  round: number;
  /**
   * The best admissible mix of policies is at least this good.
   */
  value: number | null;
}
/**
 * A camera, and the least leak against it.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "RankedSpot".
 */
export interface RankedSpot {
  /**
   * The camera.
   */
  spot: Spot;
  /**
   * The least leak.
   */
  value: ExtendedReal;
}
/**
 * The spots for one camera, by the leak that they force.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "RankedSpots".
 */
export interface RankedSpots {
  /**
   * The best heading at each state where a camera may stand, the highest value first.
   */
  ranked: RankedSpot[];
  /**
   * How many solves ended without a proof. They are left out.
   */
  unproved: number;
}
/**
 * What a file cannot say for itself.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "ReadOptions".
 */
export interface ReadOptions {
  /**
   * The order of a transition array's indices. It is needed only when the shape and the sums leave it open.
   */
  array_order?: ArrayOrder;
  /**
   * The side of a ROS map's cells in metres. The default is the finest that gives about 65,000 states at most.
   */
  cell_size?: number;
  /**
   * Values for a PRISM model's constants, as in `A=1,B=2`.
   */
  constants?: string;
  /**
   * What a graph's x and y are. The default follows its `crs`, or else how the numbers look.
   */
  coordinates?: Coordinates;
  /**
   * The number of an array's first state and action. The default is 1 in MATLAB's order, and otherwise 0.
   */
  number_from?: number;
  /**
   * A robot's radius in metres, by which a map's walls are grown.
   */
  robot_radius?: number;
  /**
   * Lets every edge of a graph be taken both ways.
   */
  undirected?: boolean;
  /**
   * What a ROS map's unknown space is. The default is wall, but for grey 205 where `free_thresh` makes that floor.
   */
  unknown_space?: UnknownSpace;
}
/**
 * A policy read from a file, and what the user should know about it.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "ReadPolicy".
 */
export interface ReadPolicy {
  notes: string[];
  policy: Float64Array;
}
/**
 * A result's JSON: the summary, `policy` and `states`.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Report".
 */
export interface Report {
  /**
   * Whether the user's own policy ends its runs and meets the limits.
   */
  admissible?: boolean;
  /**
   * About how much better the optimum gets for each unit more of `max_ambush`.
   */
  ambush_price?: number;
  /**
   * The states that make the information infinite or the problem unbounded, or the bottleneck of a cap on ambush.
   */
  blamed_states?: string[];
  /**
   * No admissible policy is better than this.
   */
  bound?: ExtendedReal;
  /**
   * Where the optimum dawdles: what a sensible `max_steps` would cost.
   */
  brisk?: Brisk;
  /**
   * For each cost with a budget, about how much better the optimum gets for each unit by which that is loosened.
   */
  budget_prices?: {
    [k: string]: number;
  };
  /**
   * The standard deviation of a run's total of each cost.
   */
  cost_standard_deviations?: {
    [k: string]: ExtendedReal;
  };
  /**
   * The expected total of each cost.
   */
  costs?: {
    [k: string]: ExtendedReal;
  };
  /**
   * Where the observer expects a policy: the expected total divergence from it in bits.
   */
  divergence?: ExtendedReal;
  /**
   * The path entropy in bits.
   */
  entropy?: ExtendedReal;
  /**
   * The expected number of steps.
   */
  expected_steps?: ExtendedReal;
  /**
   * Why, unless the status is `optimal`.
   */
  explanation?: string;
  /**
   * `|value − bound| / max(1, |value|)`.
   */
  gap?: ExtendedReal;
  /**
   * For each gate of each group, the expected number of transitions into it.
   */
  gate_entries?: ExtendedReal[][];
  /**
   * The sum of the gate terms.
   */
  gate_information?: ExtendedReal;
  /**
   * Where the search was cut short before `bound` said anything: a bound for the policies that do not dawdle.
   */
  horizon_bound?: HorizonBound;
  /**
   * The expected total information, without the gate terms.
   */
  information?: ExtendedReal;
  /**
   * The cap on ambush.
   */
  max_ambush?: number;
  /**
   * The highest probability of reaching a target, whatever `max_steps` is.
   */
  max_reach?: number;
  /**
   * The most expected steps: the task's own limit, or under a decoy its default.
   */
  max_steps?: number;
  /**
   * Whether more of it is better, so that `bound` is an upper one.
   */
  maximised?: boolean;
  /**
   * Whether the agent may hide.
   */
  may_hide: boolean;
  /**
   * The fewest expected steps that meet `reach`, where the solve had to find them.
   */
  min_steps?: number;
  /**
   * Under a cap on ambush, the most expected entries into any one exposed state.
   */
  most_entries?: ExtendedReal;
  /**
   * The states that the user's own policy can reach and then never leaves.
   */
  never_ends?: string[];
  /**
   * The same notes, each with its kind and its data.
   */
  note_details: WordedNote[];
  /**
   * What the user should know.
   */
  notes: string[];
  /**
   * What was optimised. The divergence is called `information` here, as it is in a scenario.
   */
  objective: Objective;
  /**
   * How many states are observed.
   */
  observed_states: number;
  /**
   * State → action → probability, at every state that is not terminal.
   */
  policy?: {
    [k: string]: {
      [k: string]: number;
    };
  };
  /**
   * The least probability of reaching a target, as a number.
   */
  reach?: number;
  /**
   * About how much worse the optimum gets for each unit more of `reach`.
   */
  reach_price?: number;
  /**
   * The probability of reaching a target.
   */
  reach_probability?: number;
  /**
   * The same, with its kind and its data.
   */
  reason?: WordedReason;
  /**
   * The rounds of the Frank-Wolfe loop.
   */
  rounds?: number;
  /**
   * The time from the built model to the evaluated result.
   */
  seconds: number;
  /**
   * Under a mission, a few words on each stage. States are then named `state@stage`.
   */
  stages?: string[];
  /**
   * The numbers of every state that is not terminal.
   */
  states?: {
    [k: string]: StateNumbers;
  };
  /**
   * What the problem turned out to be. An evaluation of the user's own policy has none.
   */
  status?: Status;
  /**
   * About how much better the optimum gets for each step more of `max_steps`.
   */
  step_price?: number;
  /**
   * The standard deviation of a run's steps.
   */
  steps_standard_deviation?: ExtendedReal;
  /**
   * The largest gap that counts as `optimal`.
   */
  tolerance?: number;
  /**
   * The objective's value under the policy.
   */
  value?: ExtendedReal;
  /**
   * The version of Veilwalk.
   */
  version: string;
}
/**
 * A sampled run.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Run".
 */
export interface Run {
  actions: Uint32Array;
  ending: Ending;
  /**
   * For each of `states`, the evidence in bits on arrival there. It is empty if the observer expects no policy.
   */
  evidence: Float64Array;
  /**
   * For each of `states`, the information leaked on arrival there.
   */
  leaked: Float64Array;
  /**
   * One more than the actions. A run that hides ends with its hiding place twice.
   */
  states: Uint32Array;
}
/**
 * How far a study has come.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "StudyProgress".
 */
export interface StudyProgress {
  /**
   * No admissible policy is better than this.
   */
  bound: number | null;
  /**
   * The rounds of the Frank-Wolfe loop so far. It is 0 while the limits are being checked.
   */
  round: number;
  /**
   * How many solves have begun.
   */
  solves: number;
  /**
   * The best admissible mix of policies is at least this good.
   */
  value: number | null;
}
/**
 * The few numbers of a policy that a lesson plots. The bounds are for one run.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Surveyed".
 */
export interface Surveyed {
  /**
   * `(|W| · min R)² / (N · information)`, never above `information_bound`.
   */
  corollary_bound: number;
  /**
   * The sum of the observed states' own bounds.
   */
  error_bound: number;
  expected_steps: number;
  information: number;
  /**
   * `(Σ R)² / (N · information)`, never above `error_bound`.
   */
  information_bound: number;
}
/**
 * A curve so far.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Swept".
 */
export interface Swept {
  csv: string;
  curve: Curve;
}
/**
 * The observer's numbers, then the policy's own.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "Watched".
 */
export interface Watched {
  /**
   * Whether the user's own policy ends its runs and meets the limits.
   */
  admissible?: boolean;
  /**
   * Where the observer expects a policy: its evidence and its alarms.
   */
  alarms?: Alarms;
  /**
   * The share of runs that an adversary meets by waiting at the best exposed state.
   */
  ambush?: number;
  /**
   * About how much better the optimum gets for each unit more of `max_ambush`.
   */
  ambush_price?: number;
  /**
   * That state.
   */
  ambush_state?: string;
  /**
   * The states that make the information infinite or the problem unbounded, or the bottleneck of a cap on ambush.
   */
  blamed_states?: string[];
  /**
   * No admissible policy is better than this.
   */
  bound?: ExtendedReal;
  /**
   * Where the optimum dawdles: what a sensible `max_steps` would cost.
   */
  brisk?: Brisk;
  /**
   * For each cost with a budget, about how much better the optimum gets for each unit by which that is loosened.
   */
  budget_prices?: {
    [k: string]: number;
  };
  /**
   * `(|W| · min R)² / (N · information)`, never above `information_bound`.
   */
  corollary_bound?: number;
  /**
   * The standard deviation of a run's total of each cost.
   */
  cost_standard_deviations?: {
    [k: string]: ExtendedReal;
  };
  /**
   * The expected total of each cost.
   */
  costs?: {
    [k: string]: ExtendedReal;
  };
  /**
   * Where the observer expects a policy: the expected total divergence from it in bits.
   */
  divergence?: ExtendedReal;
  /**
   * The path entropy in bits.
   */
  entropy?: ExtendedReal;
  /**
   * The squared error summed over the observed states that the policy can reach.
   */
  error?: number;
  /**
   * The sum of the observed states' own bounds.
   */
  error_bound?: number;
  /**
   * The standard error of `error`.
   */
  error_standard_error?: number;
  /**
   * The expected number of steps.
   */
  expected_steps?: ExtendedReal;
  /**
   * Why, unless the status is `optimal`.
   */
  explanation?: string;
  /**
   * `|value − bound| / max(1, |value|)`.
   */
  gap?: ExtendedReal;
  /**
   * For each gate of each group, the expected number of transitions into it.
   */
  gate_entries?: ExtendedReal[][];
  /**
   * The sum of the gate terms.
   */
  gate_information?: ExtendedReal;
  /**
   * Where the search was cut short before `bound` said anything: a bound for the policies that do not dawdle.
   */
  horizon_bound?: HorizonBound;
  /**
   * The expected total information, without the gate terms.
   */
  information?: ExtendedReal;
  /**
   * `(Σ R)² / (N · information)`, never above `error_bound`.
   */
  information_bound?: number;
  /**
   * The squared error at a watched step of a fresh run, where a state never seen counts as the worst for an even guess.
   */
  learning_error?: number;
  /**
   * The formula for `learning_error`, by which `runs_to_learn` is defined.
   */
  learning_error_formula?: number;
  /**
   * The standard error of `learning_error`. One repeat has none.
   */
  learning_error_standard_error?: number;
  /**
   * The cap on ambush.
   */
  max_ambush?: number;
  /**
   * The highest probability of reaching a target, whatever `max_steps` is.
   */
  max_reach?: number;
  /**
   * The most expected steps: the task's own limit, or under a decoy its default.
   */
  max_steps?: number;
  /**
   * Whether more of it is better, so that `bound` is an upper one.
   */
  maximised?: boolean;
  /**
   * Whether the agent may hide.
   */
  may_hide: boolean;
  /**
   * Half of the simulated runs took at most this many steps.
   */
  median_steps?: number;
  /**
   * The fewest expected steps that meet `reach`, where the solve had to find them.
   */
  min_steps?: number;
  /**
   * Under a cap on ambush, the most expected entries into any one exposed state.
   */
  most_entries?: ExtendedReal;
  /**
   * The states that the user's own policy can reach and then never leaves.
   */
  never_ends?: string[];
  /**
   * The share of watched steps that an observer who has learnt the policy calls right.
   */
  next_move?: number;
  /**
   * The same notes, each with its kind and its data.
   */
  note_details: WordedNote[];
  /**
   * What the user should know.
   */
  notes: string[];
  /**
   * What was optimised. The divergence is called `information` here, as it is in a scenario.
   */
  objective: Objective;
  /**
   * The expected number of transitions that the observer sees in one run.
   */
  observations_per_run?: number;
  /**
   * How many states are observed.
   */
  observed_states: number;
  /**
   * How many runs the observer sees.
   */
  paths?: number;
  /**
   * The least probability of reaching a target, as a number.
   */
  reach?: number;
  /**
   * About how much worse the optimum gets for each unit more of `reach`.
   */
  reach_price?: number;
  /**
   * The probability of reaching a target.
   */
  reach_probability?: number;
  /**
   * The same, with its kind and its data.
   */
  reason?: WordedReason;
  /**
   * How often the experiment is repeated.
   */
  repeats?: number;
  /**
   * The rounds of the Frank-Wolfe loop.
   */
  rounds?: number;
  /**
   * For each cost with a budget, the share of the simulated runs whose own total broke it.
   */
  runs_over_budget?: {
    [k: string]: number;
  };
  /**
   * The share of the simulated runs that took more steps than the step limit, which holds only on average.
   */
  runs_over_step_limit?: number;
  /**
   * How many runs an observer needs before its squared error at a watched step is 0.01. It is infinite if nothing is
   * ever seen.
   */
  runs_to_learn?: ExtendedReal;
  /**
   * The time from the built model to the evaluated result.
   */
  seconds: number;
  /**
   * The seed of all its randomness.
   */
  seed?: number;
  /**
   * Each observed state that the policy can reach.
   */
  states?: {
    [k: string]: WatchedState;
  };
  /**
   * What the problem turned out to be. An evaluation of the user's own policy has none.
   */
  status?: Status;
  /**
   * About how much better the optimum gets for each step more of `max_steps`.
   */
  step_price?: number;
  /**
   * 95% of the simulated runs took at most this many steps.
   */
  steps_95th_percentile?: number;
  /**
   * The standard deviation of a run's steps.
   */
  steps_standard_deviation?: ExtendedReal;
  /**
   * With destinations, about the number of watched steps at which the observer names the right one.
   */
  suspicion?: number;
  /**
   * The largest gap that counts as `optimal`.
   */
  tolerance?: number;
  /**
   * The part of `error` that comes from guesses at states never seen.
   */
  unseen_error?: number;
  /**
   * The standard error of `unseen_error`.
   */
  unseen_error_standard_error?: number;
  /**
   * How many of those states were never seen, on average.
   */
  unseen_states?: number;
  /**
   * The objective's value under the policy.
   */
  value?: ExtendedReal;
  /**
   * The version of Veilwalk.
   */
  version: string;
  /**
   * How many observed states the policy can reach.
   */
  watched_states?: number;
  /**
   * The squared error with each state weighted by its share of the observations. It is 0 if there are none.
   */
  weighted_error?: number;
  /**
   * The standard error of `weighted_error`.
   */
  weighted_error_standard_error?: number;
}
/**
 * How well one state can be learnt.
 *
 * This interface was referenced by `Boundary`'s JSON-Schema
 * via the `definition` "WatchedState".
 */
export interface WatchedState {
  /**
   * The least squared error of an unbiased observer there.
   */
  error_bound: number;
  /**
   * The chance that a run gets there.
   */
  visit_probability: number;
}
