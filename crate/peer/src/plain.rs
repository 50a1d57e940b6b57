//! A policy's figures by the shortest honest route: a map for each row, and one state eliminated after another.

use std::collections::{BTreeMap, BTreeSet};

use veilwalk::{Objective, Problem};

type Row = BTreeMap<usize, f64>;

/// The figures of a policy whose runs end.
#[derive(Clone, Debug, Default)]
pub struct Figures {
    /// For each state.
    pub visits: Vec<f64>,
    /// Without the gate terms.
    pub information: f64,
    /// The gate terms.
    pub gates: f64,
    /// In bits.
    pub entropy: f64,
    /// The probability of reaching a target.
    pub reach: f64,
    /// The probability of ending elsewhere.
    pub failure: f64,
    /// The expected steps.
    pub steps: f64,
}

impl Figures {
    /// The objective as a cost: entropy counts negatively.
    pub fn cost(&self, objective: Objective) -> f64 {
        match objective {
            Objective::Information => self.information + self.gates,
            Objective::Entropy => -self.entropy,
            Objective::Steps => self.steps,
        }
    }
}

/// Each state's successor distribution under a probability for each action. Terminal states have none.
pub fn chain(problem: &Problem, policy: &[f64]) -> Vec<Row> {
    let mdp = problem.mdp();
    let mut rows = vec![Row::new(); mdp.state_count()];
    for state in mdp.states().filter(|&state| !problem.is_terminal(state)) {
        for action in mdp.actions(state).filter(|&action| policy[action] > 0.0) {
            mdp.transitions(action).for_each(|(next, p)| *rows[state].entry(next).or_default() += policy[action] * p);
        }
    }
    rows
}

/// The expected arrivals at each state from the given start, or `None` if some run never ends.
pub fn arrivals(rows: &[Row], start: &[(usize, f64)]) -> Option<Vec<f64>> {
    let (mut open, mut visited): (Vec<usize>, BTreeSet<usize>) = (start.iter().map(|s| s.0).collect(), BTreeSet::new());
    while let Some(state) = open.pop() {
        if visited.insert(state) {
            open.extend(rows[state].keys());
        }
    }
    let (mut rows, mut sources, mut x) = (rows.to_vec(), vec![BTreeSet::new(); rows.len()], vec![0.0; rows.len()]);
    visited.iter().for_each(|&state| rows[state].keys().for_each(|&next| _ = sources[next].insert(state)));
    start.iter().for_each(|&(state, p)| x[state] += p);
    let mut eliminated = Vec::new();
    for state in visited {
        let mut row = std::mem::take(&mut rows[state]);
        if row.is_empty() {
            continue;
        }
        row.remove(&state);
        let (leave, mut inflows) = (row.values().sum::<f64>(), Vec::new());
        if leave == 0.0 {
            return None;
        }
        for source in std::mem::take(&mut sources[state]) {
            let Some(flow) = rows[source].remove(&state) else { continue };
            inflows.push((source, flow));
            for (&next, p) in &row {
                *rows[source].entry(next).or_default() += flow * (p / leave);
                sources[next].insert(source);
            }
        }
        row.iter().for_each(|(&next, p)| x[next] += x[state] * (p / leave));
        eliminated.push((state, leave, inflows));
    }
    for (state, leave, inflows) in eliminated.into_iter().rev() {
        x[state] = (x[state] + inflows.iter().map(|&(source, flow)| x[source] * flow).sum::<f64>()) / leave;
    }
    Some(x)
}

/// `(Σy)³ / Σ_{i≠j} y_i y_j`, and 0 without flow.
fn information(flows: &[f64]) -> f64 {
    let total: f64 = flows.iter().sum();
    let rest = |i: usize| flows.iter().enumerate().filter(|&(j, _)| j != i).fold(0.0, |sum, (_, y)| sum + y / total);
    if total == 0.0 { 0.0 } else { total / (0..flows.len()).map(|i| flows[i] / total * rest(i)).sum::<f64>() }
}

/// `None` if some run never ends.
pub fn evaluate(problem: &Problem, policy: &[f64]) -> Option<Figures> {
    let (task, rows) = (problem.task(), chain(problem, policy));
    let mut figures = Figures { visits: arrivals(&rows, &task.initial)?, ..Figures::default() };
    for (state, row) in rows.iter().enumerate() {
        let (x, p) = (figures.visits[state], row.values().copied().collect::<Vec<_>>());
        if problem.is_terminal(state) {
            *if task.target[state] { &mut figures.reach } else { &mut figures.failure } += x;
            figures.visits[state] = 0.0;
        } else if x > 0.0 {
            let rest = |own: f64| p.iter().filter(|&&other| other != own).sum::<f64>();
            let log = |own: f64| if own > 0.9 { (-rest(own)).ln_1p() / 2f64.ln() } else { own.log2() };
            figures.steps += x;
            figures.entropy -= x * p.iter().filter(|&&p| p > 0.0).map(|&p| p * log(p)).sum::<f64>();
            figures.information += if task.observed[state] { x * information(&p) } else { 0.0 };
        }
    }
    for group in &task.gate_groups {
        let entries = |gate: &Vec<usize>| -> f64 {
            let outside = (0..rows.len()).filter(|state| !gate.contains(state));
            outside.map(|s| figures.visits[s] * gate.iter().filter_map(|q| rows[s].get(q)).sum::<f64>()).sum()
        };
        figures.gates += group.weight * information(&group.gates.iter().map(entries).collect::<Vec<_>>());
    }
    Some(figures)
}
