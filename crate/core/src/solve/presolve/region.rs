//! The actions that a policy may use, reduced on the graph alone.

use std::sync::{Arc, OnceLock};

use crate::measure::Chain;
use crate::measure::gates::Gates;
use crate::model::graph::{FAR, Incoming, Search};
use crate::solve::program::Polytope;
use crate::{Action, Problem, State};

/// Added to the distance of a state that leads to no target, so that any state that does counts as nearer.
const NO_TARGET: u32 = 1 << 30;

/// Where a run may end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ends {
    AtTargets,
    Anywhere,
}

/// A set of actions with which a run can always be ended as required.
#[derive(Clone, Debug)]
pub struct Region {
    pub allowed: Vec<bool>,
    pub ends: Ends,
    /// The fewest moves to a target; [`NO_TARGET`] more than those to another end if there is none; [`FAR`] if dropped.
    distance: Vec<u32>,
    /// The states that are left, by ascending distance.
    pub order: Vec<u32>,
    /// The observed states at which actions were dropped because they leak infinite information.
    pub revealing: Vec<State>,
    /// The states of gates that were closed because no other gate of their group can be entered.
    pub lone_gates: Vec<State>,
    /// The actions of [`Self::route`], once it has been asked for.
    onward: OnceLock<Vec<Action>>,
    /// Likewise [`Self::polytope`].
    polytope: OnceLock<Arc<Polytope>>,
}

impl Region {
    /// Every action that the objective allows, and that no other dominates.
    pub fn new(problem: &Problem, incoming: &Incoming) -> Self {
        let (mdp, hides) = (problem.mdp(), problem.task().objective.is_leak());
        let mut allowed = vec![false; mdp.action_count()];
        for action in mdp.states().filter(|&state| !problem.is_terminal(state)).flat_map(|state| mdp.actions(state)) {
            allowed[action] = hides || !problem.is_hide(action);
        }
        problem.dominated_actions().into_iter().for_each(|(action, _)| allowed[action] = false);
        let mut region = Self {
            allowed,
            ends: Ends::Anywhere,
            distance: vec![],
            order: vec![],
            revealing: vec![],
            lone_gates: vec![],
            onward: OnceLock::new(),
            polytope: OnceLock::new(),
        };
        region.measure(problem, incoming);
        region
    }

    pub fn contains(&self, state: State) -> bool {
        self.distance[state] != FAR
    }

    pub fn leads_to_target(&self, state: State) -> bool {
        self.distance[state] < NO_TARGET
    }

    /// The fewest moves to a target, and a huge number if there is no way.
    pub fn distance_to_target(&self, state: State) -> u32 {
        self.distance[state]
    }

    pub fn holds_start(&self, problem: &Problem) -> bool {
        problem.task().initial.iter().all(|&(state, _)| self.contains(state))
    }

    pub fn actions<'a>(&'a self, problem: &Problem, state: State) -> impl Iterator<Item = Action> + Clone + 'a {
        problem.mdp().actions(state).filter(|&action| self.allowed[action])
    }

    /// The states that some policy of the region can visit.
    pub fn reachable(&self, problem: &Problem) -> Search {
        let mdp = problem.mdp();
        let successors = |s| self.actions(problem, s).flat_map(|a| mdp.successors(a..a + 1)).map(|&q| q as State);
        Search::new(mdp.state_count(), problem.task().initial.iter().map(|&(state, _)| state), successors)
    }

    /// The occupancy polytope of its policies.
    pub fn polytope(&self, problem: &Problem) -> &Arc<Polytope> {
        self.polytope.get_or_init(|| Arc::new(Polytope::new(problem, &self.allowed, self.open(problem).collect())))
    }

    /// The same, where runs also end at the states for which `settled` holds. Its systems share no plan with the other's.
    pub fn polytope_until(&self, problem: &Problem, settled: impl Fn(State) -> bool) -> Arc<Polytope> {
        let open: Vec<u32> = self.open(problem).filter(|&state| !settled(state as State)).collect();
        let is_whole = open.len() == self.open(problem).count();
        Arc::new(if is_whole {
            self.polytope(problem).unplanned()
        } else {
            Polytope::new(problem, &self.allowed, open)
        })
    }

    /// The states from which a run goes on, nearest the end first.
    fn open(&self, problem: &Problem) -> impl Iterator<Item = u32> {
        self.order.iter().copied().filter(|&state| !problem.is_terminal(state as State))
    }

    /// The part from which a target can be reached with probability 1.
    pub fn sure(&self, problem: &Problem, incoming: &Incoming) -> Self {
        let mut sure = Self { ends: Ends::AtTargets, ..self.clone() };
        let cut_off = problem.mdp().states().filter(|&state| self.contains(state) && !self.leads_to_target(state));
        sure.drop(problem, incoming, cut_off.collect(), None);
        sure
    }

    /// Takes some actions out, and with them whatever can then no longer end a run.
    pub fn forbid(&mut self, problem: &Problem, incoming: &Incoming, forbidden: impl IntoIterator<Item = Action>) {
        forbidden.into_iter().for_each(|action| self.allowed[action] = false);
        let stranded = self.measure(problem, incoming);
        self.drop(problem, incoming, stranded, None);
    }

    /// Takes out what only policies of infinite information use. Returns whether there was any.
    pub fn keep_finite(&mut self, problem: &Problem, incoming: &Incoming, observed: &[bool]) -> bool {
        if let Some(expected) = problem.expected() {
            return self.keep_expected(problem, incoming, observed, &Chain::new(problem, expected));
        }
        let mut changed = false;
        loop {
            let certain: Vec<State> =
                problem.mdp().states().filter(|&state| self.is_certain(problem, observed, state)).collect();
            changed |= !certain.is_empty();
            self.revealing.extend(&certain);
            self.drop(problem, incoming, certain, Some(observed));
            let (entrances, gates) = self.lone_entrances(problem);
            if entrances.is_empty() {
                return changed;
            }
            changed = true;
            self.lone_gates.extend(gates);
            self.forbid(problem, incoming, entrances);
        }
    }

    /// Takes out the observed actions that may lead where the expected policy never does. Returns whether there were any.
    fn keep_expected(&mut self, problem: &Problem, incoming: &Incoming, observed: &[bool], expected: &Chain) -> bool {
        let pairs =
            problem.mdp().states().filter(|&s| observed[s]).flat_map(|s| self.actions(problem, s).map(move |a| (s, a)));
        let is_unforeseen =
            |&(s, a): &(State, Action)| expected.cross_entropy(s, problem.mdp().transitions(a)).is_infinite();
        let (states, actions): (Vec<State>, Vec<Action>) = pairs.filter(is_unforeseen).unzip();
        self.revealing.extend(&states);
        self.forbid(problem, incoming, actions);
        !states.is_empty()
    }

    /// Gives weight 1, at each state of the region, to the action that brings the end nearest on average.
    pub fn route(&self, problem: &Problem, weights: &mut [f64]) {
        let states = || problem.mdp().states().filter(|&state| self.contains(state) && !problem.is_terminal(state));
        states().for_each(|state| weights[problem.mdp().actions(state)].fill(0.0));
        let onward = self.onward.get_or_init(|| states().filter_map(|state| self.onward(problem, state)).collect());
        onward.iter().for_each(|&action| weights[action] = 1.0);
    }

    /// Of the actions that may bring the end nearer, the one that does so most.
    fn onward(&self, problem: &Problem, state: State) -> Option<Action> {
        let nearer = |a: &Action| problem.mdp().transitions(*a).any(|(q, _)| self.distance[q] < self.distance[state]);
        let drifts = self.actions(problem, state).filter(nearer).map(|a| (a, self.drift(problem, state, a)));
        drifts.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(action, _)| action)
    }

    /// The expected change of distance. Losing the way to every target counts as a few moves back.
    pub fn drift(&self, problem: &Problem, state: State, action: Action) -> f64 {
        let change = |next: State| match self.leads_to_target(state) && !self.leads_to_target(next) {
            true => 10.0,
            false => f64::from(self.distance[next]) - f64::from(self.distance[state]),
        };
        problem.mdp().transitions(action).map(|(next, p)| p * change(next)).sum()
    }

    /// Finds the distances anew, and returns the states that have just lost theirs.
    fn measure(&mut self, problem: &Problem, incoming: &Incoming) -> Vec<State> {
        let (states, target) = (problem.mdp().states(), &problem.task().target);
        let sources = |state| incoming.of(state).filter(|&(_, action)| self.allowed[action]).map(|(source, _)| source);
        let Search { mut order, mut distance } =
            Search::new(states.len(), states.clone().filter(|&s| target[s]), sources);
        if self.ends == Ends::Anywhere && order.len() < states.len() {
            let lost = |state: &State| distance[*state] == FAR;
            let traps = states.clone().filter(|&state| problem.is_terminal(state)).filter(lost);
            let cut_off = Search::new(states.len(), traps, |state| sources(state).filter(lost));
            cut_off.order.iter().for_each(|&s| distance[s as usize] = NO_TARGET + cut_off.distance[s as usize]);
            order.extend(cut_off.order);
        }
        let before = std::mem::replace(&mut self.distance, distance);
        (self.order, self.onward, self.polytope) = (order, OnceLock::new(), OnceLock::new());
        (0..before.len()).filter(|&state| before[state] != FAR && !self.contains(state)).collect()
    }

    /// Drops states, the actions that may enter them, and so on until nothing changes. That includes any `observed`
    /// state whose move becomes certain.
    fn drop(&mut self, problem: &Problem, incoming: &Incoming, mut doomed: Vec<State>, observed: Option<&[bool]>) {
        while !doomed.is_empty() {
            doomed.iter().for_each(|&state| self.distance[state] = FAR);
            while let Some(state) = doomed.pop() {
                self.allowed[problem.mdp().actions(state)].fill(false);
                for (source, action) in incoming.of(state) {
                    if !std::mem::take(&mut self.allowed[action]) || !self.contains(source) {
                        continue;
                    }
                    let certain = observed.is_some_and(|observed| self.is_certain(problem, observed, source));
                    if certain || self.successors(problem, source).all(|next| next == source) {
                        self.revealing.extend(certain.then_some(source));
                        self.distance[source] = FAR;
                        doomed.push(source);
                    }
                }
            }
            doomed = self.measure(problem, incoming);
        }
    }

    fn successors<'a>(&'a self, problem: &'a Problem, state: State) -> impl Iterator<Item = State> + 'a {
        self.actions(problem, state).flat_map(|a| problem.mdp().successors(a..a + 1)).map(|&next| next as State)
    }

    /// Whether a state is observed and has exactly one successor left, and the observer is one who learns.
    pub fn is_certain(&self, problem: &Problem, observed: &[bool], state: State) -> bool {
        let mut successors = self.successors(problem, state);
        observed[state]
            && problem.expected().is_none()
            && successors.next().is_some_and(|first| successors.all(|next| next == first))
    }

    /// The actions that enter a gate which is the only one of its group that can be entered, and the states they enter.
    fn lone_entrances(&self, problem: &Problem) -> (Vec<Action>, Vec<State>) {
        if problem.task().gate_groups.is_empty() {
            return Default::default();
        }
        let gates = Gates::new(problem.task());
        let mut entrances = vec![Vec::new(); gates.count];
        for state in self.reachable(problem).order.iter().map(|&state| state as State) {
            for action in self.actions(problem, state) {
                for (next, _) in problem.mdp().transitions(action) {
                    gates.entered(state, next).for_each(|gate| entrances[gate].push((action, next)));
                }
            }
        }
        let groups = Gates::by_group(problem.task(), &entrances.iter().collect::<Vec<_>>());
        let lone = groups.iter().filter(|group| group.iter().filter(|gate| !gate.is_empty()).count() == 1);
        lone.flatten().flat_map(|gate| gate.iter().copied()).unzip()
    }
}
