//! Graph algorithms: they look at which transitions exist, never at how likely they are.
#![allow(missing_docs, reason = "only the other crates of Veilwalk see these names, and a plain one needs no comment")]

use super::{Action, Mdp, State, Task};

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

/// Each state's maximal end component, or [`NO_COMPONENT`]. An end component is a set of states in which an agent can
/// stay for ever, here with only the actions that `usable` allows.
pub(crate) fn end_components(mdp: &Mdp, usable: impl Fn(State, Action) -> bool) -> Vec<u32> {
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
            return of;
        }
    }
}

/// A list for each node, all in one array.
#[derive(Clone, Debug)]
pub struct Lists<T> {
    first: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy + Default> Lists<T> {
    /// Calls `fill` twice, to count and to store. It hands each node and item to its argument.
    pub fn new(nodes: usize, fill: impl Fn(&mut dyn FnMut(usize, T))) -> Self {
        let mut first = vec![0u32; nodes + 2];
        fill(&mut |node, _| first[node + 2] += 1);
        (2..first.len()).for_each(|i| first[i] += first[i - 1]);
        let mut items = vec![T::default(); first[nodes + 1] as usize];
        fill(&mut |node, item| {
            items[first[node + 1] as usize] = item;
            first[node + 1] += 1;
        });
        first.pop();
        Self { first, items }
    }

    /// Has `append` add each node's items in turn.
    pub fn in_order(nodes: usize, mut append: impl FnMut(usize, &mut Vec<T>)) -> Self {
        let mut lists = Self { first: vec![0], items: Vec::new() };
        for node in 0..nodes {
            append(node, &mut lists.items);
            lists.first.push(lists.items.len() as u32);
        }
        lists
    }

    #[inline]
    pub fn of(&self, node: usize) -> &[T] {
        &self.items[self.first[node] as usize..self.first[node + 1] as usize]
    }

    /// Where each list begins, and all their items.
    pub fn parts(&self) -> (&[u32], &[T]) {
        (&self.first, &self.items)
    }

    pub fn sort_and_dedup(&mut self)
    where
        T: Ord,
    {
        let (mut begin, mut kept) = (0, 0);
        for node in 1..self.first.len() {
            let (end, own) = (self.first[node] as usize, kept);
            self.items[begin..end].sort_unstable();
            for index in begin..end {
                if kept == own || self.items[kept - 1] != self.items[index] {
                    self.items[kept] = self.items[index];
                    kept += 1;
                }
            }
            (self.first[node], begin) = (kept as u32, end);
        }
        self.items.truncate(kept);
    }
}

/// For each state, the actions that may enter it.
pub(crate) struct Incoming(Lists<(u32, u32)>);

impl Incoming {
    pub fn new(mdp: &Mdp, usable: impl Fn(State, Action) -> bool) -> Self {
        Self(Lists::new(mdp.state_count(), |add| {
            for state in mdp.states() {
                for action in mdp.actions(state).filter(|&action| usable(state, action)) {
                    mdp.transitions(action).for_each(|(next, _)| add(next, (state as u32, action as u32)));
                }
            }
        }))
    }

    /// The actions that may enter `state`, each with its own state.
    pub fn of(&self, state: State) -> impl Iterator<Item = (State, Action)> + '_ {
        self.0.of(state).iter().map(|&(source, action)| (source as State, action as Action))
    }
}

/// The distance of a node that the search did not reach.
pub(crate) const FAR: u32 = u32::MAX;

/// A breadth-first search: the nodes in the order found, and each node's distance from the roots.
pub struct Search {
    pub order: Vec<u32>,
    pub distance: Vec<u32>,
}

impl Search {
    pub fn new<I: Iterator<Item = usize>>(
        nodes: usize,
        roots: impl Iterator<Item = usize>,
        successors: impl Fn(usize) -> I,
    ) -> Self {
        let mut search = Self { order: Vec::new(), distance: vec![FAR; nodes] };
        roots.for_each(|root| search.find(root, 0));
        let mut done = 0;
        while let Some(&node) = search.order.get(done) {
            let further = search.distance[node as usize] + 1;
            successors(node as usize).for_each(|next| search.find(next, further));
            done += 1;
        }
        search
    }

    #[inline]
    pub fn reached(&self, node: usize) -> bool {
        self.distance[node] != FAR
    }

    #[inline]
    fn find(&mut self, node: usize, distance: u32) {
        if !self.reached(node) {
            self.distance[node] = distance;
            self.order.push(node as u32);
        }
    }
}

/// The states that lead to `ends`: those that lead to a target first, by their distance from one, and then the others.
pub(crate) fn downhill<I: Iterator<Item = State>>(
    task: &Task<f64>,
    ends: &[State],
    states: usize,
    sources: impl Fn(State) -> I,
) -> Vec<State> {
    let hopeful = Search::new(states, ends.iter().copied().filter(|&end| task.target[end]), &sources);
    let lost = |state: &State| !hopeful.reached(*state);
    let hopeless = Search::new(states, ends.iter().copied().filter(lost), |state| sources(state).filter(lost));
    hopeful.order.iter().chain(&hopeless.order).map(|&state| state as State).collect()
}
