//! Graph algorithms: they look at which transitions exist, never at how likely they are.

use super::{Action, Mdp, State};

/// The component of a node that the search left out.
pub(crate) const NO_COMPONENT: u32 = u32::MAX;

/// Strongly connected components, numbered so that every edge leads to the same or a lower number.
pub(crate) struct Components {
    pub of: Vec<u32>,
    pub count: usize,
}

/// The strongly connected components that `roots` can reach (Tarjan's algorithm, without recursion).
pub(crate) fn components<I: Iterator<Item = usize>>(
    nodes: usize,
    roots: impl Iterator<Item = usize>,
    successors: impl Fn(usize) -> I,
) -> Components {
    let mut found = Components { of: vec![NO_COMPONENT; nodes], count: 0 };
    let mut low = vec![0u32; nodes];
    let (mut open, mut path, mut clock) = (Vec::new(), Vec::new(), 0);
    for root in roots {
        let mut entering = (low[root] == 0).then_some(root);
        loop {
            if let Some(node) = entering.take() {
                clock += 1;
                low[node] = clock;
                path.push((node, clock, open.len(), successors(node)));
                open.push(node);
            }
            let Some((node, entered, base, rest)) = path.last_mut() else { break };
            for next in rest {
                if low[next] == 0 {
                    entering = Some(next);
                    break;
                }
                low[*node] = low[*node].min(low[next]);
            }
            if entering.is_some() {
                continue;
            }
            let lowest = low[*node];
            if lowest == *entered {
                for member in open.drain(*base..) {
                    found.of[member] = found.count as u32;
                    low[member] = u32::MAX;
                }
                found.count += 1;
            }
            path.pop();
            if let Some((parent, ..)) = path.last() {
                low[*parent] = low[*parent].min(lowest);
            }
        }
    }
    found
}

/// The maximal end components among some actions: sets of states in which an agent can stay for ever.
pub(crate) struct EndComponents {
    /// Each state's component, or [`NO_COMPONENT`].
    pub of: Vec<u32>,
    /// For each action, whether it is sure to stay in its state's component.
    pub stays: Vec<bool>,
}

/// The maximal end components that use only the actions `usable` allows.
pub(crate) fn end_components(mdp: &Mdp, usable: impl Fn(State, Action) -> bool) -> EndComponents {
    let mut stays = vec![false; mdp.action_count()];
    let mut left = vec![0u32; mdp.state_count()];
    for state in mdp.states() {
        for action in mdp.actions(state).filter(|&action| usable(state, action)) {
            stays[action] = true;
            left[state] += 1;
        }
    }
    let incoming = Incoming::new(mdp, |_, action| stays[action]);
    let mut emptied: Vec<State> = mdp.states().filter(|&state| left[state] == 0).collect();
    loop {
        while let Some(state) = emptied.pop() {
            for (source, action) in incoming.of(state) {
                if std::mem::take(&mut stays[action]) {
                    left[source] -= 1;
                    emptied.extend((left[source] == 0).then_some(source));
                }
            }
        }
        let roots = mdp.states().filter(|&state| left[state] > 0);
        let inner = |state| mdp.actions(state).filter(|&a| stays[a]).flat_map(|a| mdp.transitions(a).map(|(q, _)| q));
        let of = components(mdp.state_count(), roots, inner).of;
        let mut changed = false;
        for state in mdp.states() {
            for action in mdp.actions(state) {
                if stays[action] && mdp.transitions(action).any(|(next, _)| of[next] != of[state]) {
                    (stays[action], changed) = (false, true);
                    left[state] -= 1;
                    emptied.extend((left[state] == 0).then_some(state));
                }
            }
        }
        if !changed {
            return EndComponents { of, stays };
        }
    }
}

/// For each state, the actions that may enter it.
pub(crate) struct Incoming {
    first: Vec<u32>,
    entries: Vec<(u32, u32)>,
}

impl Incoming {
    pub fn new(mdp: &Mdp, usable: impl Fn(State, Action) -> bool) -> Self {
        let each_edge = |visit: &mut dyn FnMut(State, Action, &[u32])| {
            for state in mdp.states() {
                for action in mdp.actions(state).filter(|&action| usable(state, action)) {
                    visit(state, action, mdp.successors(action..action + 1));
                }
            }
        };
        let mut first = vec![0u32; mdp.state_count() + 2];
        each_edge(&mut |_, _, successors| successors.iter().for_each(|&next| first[next as usize + 2] += 1));
        (2..first.len()).for_each(|i| first[i] += first[i - 1]);
        let mut entries = vec![(0, 0); first[first.len() - 1] as usize];
        each_edge(&mut |state, action, successors| {
            for &next in successors {
                let slot = &mut first[next as usize + 1];
                entries[*slot as usize] = (state as u32, action as u32);
                *slot += 1;
            }
        });
        Self { first, entries }
    }

    /// The actions that may enter `state`, each with its own state.
    pub fn of(&self, state: State) -> impl Iterator<Item = (State, Action)> + '_ {
        let entries = &self.entries[self.first[state] as usize..self.first[state + 1] as usize];
        entries.iter().map(|&(source, action)| (source as State, action as Action))
    }
}

/// For each node, whether `roots` can reach it.
pub(crate) fn reachable<I: Iterator<Item = usize>>(
    nodes: usize,
    roots: impl Iterator<Item = usize>,
    successors: impl Fn(usize) -> I,
) -> Vec<bool> {
    let mut seen = vec![false; nodes];
    let mut open: Vec<usize> = roots.filter(|&root| !std::mem::replace(&mut seen[root], true)).collect();
    while let Some(node) = open.pop() {
        successors(node).for_each(|next| open.extend((!std::mem::replace(&mut seen[next], true)).then_some(next)));
    }
    seen
}
