//! The loop's tuned numbers. They decide how fast it ends, and whether it does. No bound depends on any of them.

/// The share of a limit by which rounding may make a mix miss it.
pub const LIMIT_ROUNDING: f64 = 1e-11;
/// The share by which rounding may make a mix seem worse than its equal.
pub const VALUE_ROUNDING: f64 = 1e-15;
/// The smallest number to divide by, and the smallest value that a relative gap is measured against.
pub const SMALLEST: f64 = 1e-290;
pub const LEAST_SCALE: f64 = 1e-280;
/// The most rounds of policy iteration for a ray or for a proof. Both take about a tenth of that.
pub const MOST_ITERATIONS: usize = 60;
/// A limit on the floats that the master's spare atoms, a Newton step or the barrier's blocks may hold: 160 MB.
pub const MOST_FLOATS: usize = 20_000_000;
/// About how many multiplications lie between two pauses of a long sum.
pub const WORK_IN_A_STEP: usize = 50_000_000;

/// How the tolerance is spent. The first three shares leave a quarter of it for evaluating the policy afresh.
pub mod tolerance {
    /// On the price that breaks ties.
    pub const FOR_TIES: f64 = 0.05;
    /// The most that it adds to a mix, which may be far longer than the atoms for which it was set.
    pub const MOST_FOR_TIES: f64 = 0.25;
    /// On the distance between the best mix and the Lagrangian.
    pub const FOR_PRICES: f64 = 0.4;
    /// On the certificate's relative violation.
    pub const FOR_VIOLATION: f64 = 0.3;
    /// On keeping the prices clear of those at which a ray breaks even.
    pub const FOR_RAYS: f64 = 0.03;
    /// On keeping a coupling term's prices clear of invalid ones. That is less where the priced limits are worth over
    /// the second number of times the cost, since they pass the margin on.
    pub const FOR_VALID_PRICES: (f64, f64) = (0.05, 4.0);
    /// A gap is closed at this share, since the fresh evaluation moves it a little.
    pub const CLOSED: f64 = 0.95;
    /// A proof drops a price that is worth less than this share.
    pub const IDLE_PRICE: f64 = 0.2;
    /// The master tells mixes apart down to this share.
    pub const RESOLUTION: f64 = 0.05;
    /// A mix that misses a limit within rounding is charged this many times what that gains it.
    pub const FINE: f64 = 3.0;
}

/// One state's problem.
pub mod mixer {
    /// The most passes over one state, and the most of them in a row without progress.
    pub const MOST_PASSES: usize = 100;
    pub const MOST_IDLE_PASSES: usize = 6;
    /// A gap below this share of the least so far is progress.
    pub const PROGRESS: f64 = 0.99;
    /// The share of a state's gap that may be left for the next round, by which its successors' values will have moved.
    pub const LEFT: f64 = 0.1;
    /// An action with a smaller share is left out of the Hessian, or it would respond as if it could fall below 0.
    pub const LEAST_RESPONDING: f64 = 1e-9;
}

/// Policy iteration.
pub mod oracle {
    /// The share of the last policy that is kept where the new one would never end its runs.
    pub const ESCAPE: f64 = 1.0 / 16.0;
    /// The share of the way back to the last policy, where the new one cannot be used.
    pub const RETREAT: f64 = 0.5;
    /// The share of an interior atom's choices that are made at random.
    pub const RANDOMNESS: f64 = 0.25;
    /// An atom whose visits lose more probability than the first number is made worse by the second times that.
    pub const ROUGH: (f64, f64) = (1e-11, 3.0);
    /// A value that falls by less than this share of itself may do so by rounding alone.
    pub const LEAST_FALL: f64 = 1e-14;
    /// A gain is chased to the states that lead to it if it is this share of the sweep's largest, and of the tolerance.
    pub const CHASED: (f64, f64) = (0.02, 0.01);
    /// Gains are widespread at more states than this many, plus one in so many.
    pub const WIDESPREAD: (usize, usize) = (20, 10);
    /// The states' worth of work that a chase or a sweep may spend beyond the size of the model.
    pub const EXTRA_WORK: usize = 100;
    /// A sweep is cut into a power of two of parts: of at least so many states, and at most so many of them.
    pub const PARTS: (usize, usize) = (20_000, 8);
    /// A state with fewer visits adds nothing to the dual's curvature.
    pub const LEAST_VISITS: f64 = 1e-12;
}

/// A warm start after a local change.
pub mod warm {
    /// A value that is off by this many tolerances no longer fits.
    pub const MISFIT: f64 = 1e3;
    /// A gain below this share of the price on ties is an error in the old values.
    pub const NOISE: f64 = 0.1;
    /// Values are refitted if at most one state in so many needs it, with at most so many sweeps' work.
    pub const REFIT: (usize, f64) = (50, 0.25);
    /// The same for settling them after the first round, to this share of the tolerance.
    pub const SETTLE: (usize, f64) = (5, 1.5);
    pub const SETTLED: f64 = 0.2;
    /// Passing over this many states costs as much as improving one.
    pub const PASSED_OVER: usize = 256;
    /// The largest and the expected gain that a refit is taken to leave, so that the first round can be the last.
    pub const GAIN: (f64, f64) = (1e-3, 1e-9);
}

/// How exactly a round is taken.
pub mod precision {
    /// After a proof that falls short, the linear solves and the oracle become this much more exact.
    pub const REFINEMENT: f64 = 0.1;
    /// A residual may be this share of the price on ties.
    pub const OF_TIE: f64 = 1e-2;
    /// An error may be this share of what is left to gain: the square of the last gain, or else the tolerance.
    pub const OF_GAIN: f64 = 1e-3;
    /// The probability that visits may lose: what a gain is taken to be at least, as a share of the master's gap.
    pub const OF_GAP: f64 = 0.01;
    /// It need not be below the first share of the tolerance, which is held between the other two numbers.
    pub const LEAST_LOST: (f64, f64, f64) = (1e-6, 1e-14, 1e-12);
    pub const MOST_LOST: f64 = 1e-5;
    /// It is less where the priced rows are worth over this many times the cost.
    pub const HIGH_STAKE: f64 = 100.0;
}

/// The price on every step that breaks ties.
pub mod ties {
    /// A failed proof cuts it to this share, as it may have hidden a real gain: gently where the user sees the policy.
    pub const CUT: f64 = 0.03;
    pub const CUT_UNSEEN: f64 = 1e-6;
    /// It is left alone while it is within these multiples of what it should be.
    pub const KEPT: (f64, f64) = (0.2, 2.0);
    /// Ties are broken once less than the first share of the steps can be saved, and the second of the tolerance gained.
    pub const BROKEN: (f64, f64) = (1e-4, 0.01);
    /// The most rounds that the oracle spends on ties alone, and that the master does.
    pub const MOST_ROUNDS: (usize, usize) = (4, 20);
}

/// The restricted master.
pub mod master {
    /// For each row it keeps the first number of atoms, and the second more if memory allows.
    pub const ATOMS_PER_ROW: (usize, usize) = (3, 8);
    pub const PATTERNS_PER_ROW: usize = 10;
    /// The most LPs for one set of atoms with more patterns each time, and the share of the gap that calls for one.
    pub const MOST_PATTERNS: usize = 12;
    pub const PATTERN_GAIN: f64 = 0.2;
    /// Prices that are too high by less than this share of the tolerance call for none.
    pub const LEAST_EXCESS: f64 = 0.01;
    /// The most tries at the LP's unit, the factor by which that may differ from the gap, and its growth after a failure.
    pub const MOST_UNITS: usize = 4;
    pub const UNIT_RANGE: f64 = 1e3;
    pub const UNIT_GROWTH: f64 = 1e4;
    /// A scaled entry below this is taken as 0, and a scaled cost above that as infinite.
    pub const NEGLIGIBLE: f64 = 1e-13;
    pub const PROHIBITIVE: f64 = 1e9;
    /// The shares of the interior atom that are tried where a coupling term is steep: these powers of this base.
    pub const INTERIOR_SHARES: (std::ops::Range<i32>, f64) = (2..120, 0.25);
    /// A coupled row's box is opened if the best mix is this many resolutions above the master's.
    pub const UNPAID: f64 = 4.0;
}

/// The moves of the prices.
pub mod step {
    /// A box's first radius as a share of the price: if that is guessed from the first atom, given by its row, an
    /// earlier solve's, or one that it has jumped to.
    pub const GUESSED_RADIUS: f64 = 0.6;
    pub const COLD_RADIUS: f64 = 0.1;
    pub const WARM_RADIUS: f64 = 0.004;
    pub const JUMPED_RADIUS: f64 = 0.2;
    /// With no price to go by, the radius at which the atom's usage is worth this share of its cost.
    pub const FIRST_RADIUS: f64 = 0.25;
    /// The least share by which a price or the Lagrangian can move, and the range of a radius.
    pub const LEAST_MOVE: f64 = 1e-9;
    pub const RADIUS_RANGE: (f64, f64) = (1e-100, 1e150);
    /// A move of this share of the radius has ended on the edge.
    pub const EDGE: f64 = 0.9;
    /// A box grows by this factor while moves end on its edge, and more slowly towards where there may be a ray.
    pub const GROWTH: f64 = 4.0;
    pub const WARY_GROWTH: f64 = 1.7;
    /// After a shorter move the radius is this many times the move, and shrinks by at most this factor.
    pub const FIT: f64 = 2.0;
    /// A box this many times as wide makes the master meet the limits if it can.
    pub const WIDE: f64 = 1e3;
    /// The prices move once the master's gap is this share of what the oracle expects to gain. It is more where a move
    /// too far can find a ray.
    pub const DUE: f64 = 0.01;
    pub const WARILY_DUE: f64 = 0.1;
    /// A secant step needs atoms made within the first share of the duals, and a gap that fell to the second share.
    pub const SECANT_NEEDS: (f64, f64) = (0.6, 0.2);
    /// The share of the duals that it keeps.
    pub const SECANT_KEEPS: f64 = 0.02;
    /// A Newton step is dropped if the atoms so far show that it gains less than this share of its first-order gain. On a
    /// parabola it gains a half.
    pub const NEWTON_GAIN: f64 = 0.25;
    /// The shares of the box in which it is tried. Only coupling terms, whose LP is slow, go past the first.
    pub const NEWTON_BOXES: [f64; 4] = [1.0, 0.3, 0.1, 0.03];
    /// The most linear solves for one step, and the share of the step below which a further one ends it.
    pub const NEWTON_PASSES: (usize, f64) = (8, 1e-4);
    /// A limit without curvature gets this share of what would keep it in the box, so that the box stops it.
    pub const LEAST_CURVATURE: f64 = 1e-6;
    /// A coupled row is damped by at least this share of its term's mean misfit.
    pub const LEAST_DAMPING: f64 = 0.1;
    /// A pass keeps at least this share of a coupling term's totals.
    pub const TOTALS_KEPT: f64 = 0.1;
    /// The most changes of a bundle step's active set for each row. One or two are usual.
    pub const BUNDLE_CHANGES: usize = 8;
}

/// Cycles that cost less than nothing.
pub mod ray {
    /// An atom suggests one if it is this many times longer than any that is trusted, and that many than the last.
    pub const RUNAWAY: f64 = 100.0;
    pub const LEAST_GROWTH: f64 = 2.0;
    /// Where there may be one, an atom may be this many times longer than the last. Beyond that its totals mean nothing.
    pub const LONGEST_LEAP: f64 = 1e6;
    /// The share of the price on ties that a ray pays, and the multiple of that below which its cycle is all but free.
    pub const TIE_SHARE: f64 = 0.5;
    pub const ALL_BUT_FREE: f64 = 20.0;
    /// The discount is such that the way to the cycle and back costs each step round it this share of the price on ties.
    pub const DISCOUNT: f64 = 0.1;
    /// A cycle counts if it earns this share of the price on ties at each step.
    pub const LEAST_EARNED: f64 = 0.2;
    /// A ray is cut off once it keeps the first share of its margin. A price moves for it if that adds the second.
    pub const CUT_OFF: (f64, f64) = (0.5, 1e-3);
}

/// When and how a certificate is sought.
pub mod proof {
    /// The oracle has settled once no value falls by the first number of tolerances, nor the Lagrangian by the second.
    pub const SETTLED: (f64, f64) = (0.25, 10.0);
    /// Exact policy iteration takes a round's place, so the first one starts while a fall of this many is left.
    pub const EARLY: f64 = 300.0;
    /// A failed proof's policy is dropped if it is worse than the last atom by this many tolerances.
    pub const HARM: f64 = 1e3;
    /// A rough bound is found in each round up to the first number of transitions, and beyond that in one of so many.
    pub const ESTIMATES: (usize, usize) = (4000, 6);
    /// Its δ is this many times the oracle's largest gain.
    pub const ESTIMATE_ALLOWS: f64 = 2.0;
    /// A tangent is taken this many times further towards the rare actions than δ calls for.
    pub const TILT: f64 = 1.25;
    /// The sweeps' worth of work between two linear solves. It is about what one solve costs.
    pub const SWEEPS: usize = 4;
    /// Values are solved to this share of the largest, and merged if they agree to that: 6 digits above their noise.
    pub const PRECISION: f64 = 1e-27;
    pub const MERGED: f64 = 1e-26;
    /// After the first number of iterations, what is left is noise going round a cycle, and each multiplies that share.
    pub const MERGE_MORE: (usize, f64) = (12, 10.0);
    /// The share that ends all noise. The best reach is merged so from the start: other programs' costs are made of its
    /// differences, which must be either 0 or far larger than those programs' own noise.
    pub const MERGED_AT_MOST: f64 = 1e-16;
    /// The share of a fall that is its rounding.
    pub const FALL_ROUNDING: f64 = 1e-15;
    /// The slack left in a free state's inequality, as a share of the price on ties.
    pub const SLACK: f64 = 0.05;
    /// Under a cost that can be 0 it is at most the first share of the cost, and at least the second of the weight.
    pub const SLACK_NEAR_ZERO: (f64, f64) = (0.01, 1e-13);
    /// A step leaks if it has a probability below the first number. Its slack is the second share of the state's value.
    pub const LEAK: (f64, f64) = (1e-20, 1e-29);
    /// The linear solves cut runs short at this many times the atom's steps. Refinement converges up to 1e30 steps.
    pub const LONGEST_RUN: f64 = 1e18;
}

/// Giving up. Each event without progress adds to an idleness, which progress sets back to 0.
pub mod stall {
    pub const BUSY_ROUND: f64 = 0.15;
    pub const EMPTY_ROUND: f64 = 0.5;
    pub const FAILURE: f64 = 5.0;
    /// The idleness at which Newton steps end, coupled prices jump, the master restarts, a proof is tried with what
    /// there is, and all ends.
    pub const NO_NEWTON: f64 = 1.2;
    pub const JUMP: f64 = 3.0;
    pub const RESTART: f64 = 10.0;
    pub const LAST_TRIES: f64 = 30.0;
    pub const END: f64 = 60.0;
    /// Progress is a fall of the value by this share of the tolerance, or a rise of the Lagrangian by that of the gap.
    pub const PROGRESS: (f64, f64) = (0.01, 0.02);
    /// The fall of the value must also be this share of the gap.
    pub const CREEP: f64 = 0.003;
}

/// The rows of a cap on ambush.
pub mod ambush {
    /// A mix shows which rows are needed once it is within this share of the Lagrangian, and of the last round's mix.
    pub const NEAR: f64 = 0.01;
    /// A pass adds the first number of rows, or the second share of those that there are.
    pub const NEW_ROWS: (usize, f64) = (4, 0.5);
    /// After so many rounds of one pass without a mix, it is time to ask whether the cap can be met at all.
    pub const PATIENCE: usize = 25;
    /// The most replies in the search for the least cap.
    pub const MOST_REPLIES: usize = 300;
    /// Every other reply is to odds that give the first share to the places that are all but the busiest: to each by its
    /// entries, raised to the second number.
    pub const CROWDING: (f64, i32) = (0.5, 8);
}

/// The barrier method.
pub mod barrier {
    /// It has its turn after the work of this many rounds, or of as many as its factorisations take. A round counts once
    /// more for each row of a cap on ambush.
    pub const DUE: usize = 100;
    /// Its cost in rounds is the multiplications of one factorisation, over this many times the transitions.
    pub const PER_ROUND: f64 = 20.0;
    /// It takes 15 to 40 steps where there is an optimum, and gives up where the gap is this many times its least.
    pub const MOST_STEPS: usize = 80;
    pub const RELAPSE: f64 = 100.0;
    /// Each variable times its reduced cost is at first this many times what a variable pays, or times 1.
    pub const FIRST_GAP: f64 = 10.0;
    /// A step goes this share of the way to where a variable or a reduced cost is 0.
    pub const TO_BOUNDARY: f64 = 0.95;
    /// It aims at a gap of at least the first share of the error in the gradient, or else the second of the last gap.
    pub const BEHIND_RESIDUAL: (f64, f64) = (0.1, 0.5);
    /// The shares of the tolerance that the price on ties takes, and at which the path ends: far less, so that it counts.
    pub const FOR_TIES: f64 = 0.1;
    pub const LAST_GAP: f64 = 0.003;
    /// The shares of its steps by which a point may miss the equations: to be worth measuring, and to end the path.
    pub const MISSING: (f64, f64) = (1e-9, 1e-13);
    /// A state's variables get this much more curvature, over its visits. That bounds the digits that a solve loses.
    pub const PROXIMAL: f64 = 1e-8;
    /// Diagonals are raised by this share, so that rounding leaves the pivots positive.
    pub const RAISED: f64 = 1e-13;
    /// The most conjugate gradients for one step.
    pub const MOST_PASSES: usize = 20;
    /// The loop that proves a guess has this share of the tolerance.
    pub const FOR_PROOF: f64 = 0.5;
}
