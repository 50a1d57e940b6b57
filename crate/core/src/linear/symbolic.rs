//! Plans an elimination: its order, and the dense fronts in which it takes place.

use std::ops::Range;

use super::{EliminationOrder, Matrix};
use crate::model::graph;

/// The most entries that one triangle of the factors may have: 1.2 GB for both natively, half that in a browser.
const MOST_FILL: usize = if cfg!(target_pointer_width = "32") { 37_500_000 } else { 75_000_000 };

/// A branch has at most one part in so many of the work, unless that is less than is worth handing to another thread.
const BRANCH: (u64, u64) = (4, 2_000_000);

const ROOT: u32 = u32::MAX;

/// Consecutive pivots that share the later states they touch. All numbers are places in the order of elimination.
#[derive(Clone, Debug)]
pub(super) struct Front {
    pub pivots: Range<usize>,
    /// Where in [`Plan::later`] and [`Plan::in_parent`] its later states are.
    pub later: Range<usize>,
    /// How many fronts pass their remainders to this one.
    pub children: usize,
    /// Where in [`Plan::entries`] the matrix entries that it takes in are.
    pub entries: Range<usize>,
    /// Where its part of the factors begins: a row for each pivot, then the later states' multipliers.
    pub offset: usize,
}

impl Front {
    pub fn size(&self) -> usize {
        self.pivots.len() + self.later.len()
    }

    pub fn factor_size(&self) -> usize {
        self.pivots.len() * (self.size() + self.later.len())
    }

    /// About its multiplications. Gathering and passing on its flows costs as much as a few more pivots.
    fn work(&self) -> u64 {
        (self.pivots.len() as u64 + 8) * (self.size() as u64).pow(2)
    }
}

/// Consecutive fronts.
#[derive(Debug)]
pub(super) struct Stretch {
    pub fronts: Range<usize>,
    /// Whether they include all their children, so that another thread can eliminate them.
    pub is_branch: bool,
}

/// How to eliminate any matrix with one pattern. Each strongly connected component is a tree of fronts of its own.
#[derive(Debug, Default)]
pub(super) struct Plan {
    /// The state at each place. A component comes after those it leads to.
    pub order: Vec<u32>,
    /// Children before their parent.
    pub fronts: Vec<Front>,
    pub stretches: Vec<Stretch>,
    pub later: Vec<u32>,
    pub in_parent: Vec<u32>,
    /// A matrix entry, and its position in its front.
    pub entries: Vec<(u32, u32)>,
    /// The entries that leave their component, as (row's place, column's place, entry), by row.
    pub crossings: Vec<(u32, u32, u32)>,
    pub factor_size: usize,
    pub multiplications: f64,
    /// What a similar plan can follow.
    pub passed_on: EliminationOrder,
}

impl Plan {
    /// Follows an earlier order, unless that needs a fifth more room than it did. `None` if the factors would not fit in memory.
    pub fn new(matrix: &Matrix, earlier: Option<&EliminationOrder>) -> Option<Self> {
        let n = matrix.size();
        let component = graph::components(n, 0..n, |row| matrix.row(row).map(|(next, _)| next)).of;
        let links = Links::new(matrix, &component);
        let followed = earlier.and_then(|earlier| {
            let mut order: Vec<u32> = (0..n as u32).collect();
            order.sort_by_key(|&state| earlier.turns[state as usize]);
            let mut plan = Self::in_order(matrix, &component, &links, order, MOST_FILL.min(earlier.fill / 5 * 6))?;
            plan.passed_on.fill = earlier.fill;
            Some(plan)
        });
        followed.or_else(|| Self::in_order(matrix, &component, &links, links.fill_reducing_order()?, MOST_FILL))
    }

    fn in_order(matrix: &Matrix, component: &[u32], links: &Links, mut order: Vec<u32>, most: usize) -> Option<Self> {
        order.sort_by_key(|&state| component[state as usize]);
        let tree = links.elimination_tree(&order);
        let nodes = postorder(&tree);
        let (order, moved): (Vec<u32>, _) = (nodes.iter().map(|&node| order[node as usize]).collect(), inverse(&nodes));
        let parent: Vec<u32> =
            nodes.iter().map(|&node| *moved.get(tree[node as usize] as usize).unwrap_or(&ROOT)).collect();
        let place = inverse(&order);
        let counts = links.column_counts(&order, &place, &parent, most)?;
        let fill = counts.iter().map(|&count| count as usize).sum();
        let mut plan = Self { order, passed_on: EliminationOrder { turns: place[..].into(), fill }, ..Self::default() };
        plan.form_fronts(links, &place, supernodes(&parent, &counts));
        plan.assign_entries(matrix, component, &place);
        plan.find_branches();
        Some(plan)
    }

    fn form_fronts(&mut self, links: &Links, place: &[u32], supernodes: Vec<Range<usize>>) {
        let (mut seen_by, mut position) = (vec![ROOT; place.len()], vec![0u32; place.len()]);
        let mut waiting: Vec<usize> = Vec::new();
        for pivots in supernodes {
            let is_child = |&&front: &&usize| (self.later[self.fronts[front].later.start] as usize) < pivots.end;
            let children = waiting.split_off(waiting.len() - waiting.iter().rev().take_while(is_child).count());
            let own = pivots.clone().flat_map(|pivot| links.of(self.order[pivot])).map(|&state| place[state as usize]);
            let inherited = children.iter().flat_map(|&child| &self.later[self.fronts[child].later.clone()]).copied();
            let id = self.fronts.len() as u32;
            let mut later: Vec<u32> = own
                .chain(inherited)
                .filter(|&q| q as usize >= pivots.end && std::mem::replace(&mut seen_by[q as usize], id) != id)
                .collect();
            later.sort_unstable();
            pivots.clone().chain(later.iter().map(|&q| q as usize)).zip(0..).for_each(|(q, i)| position[q] = i);
            for index in children.iter().flat_map(|&child| self.fronts[child].later.clone()) {
                self.in_parent[index] = position[self.later[index] as usize];
            }
            let (k, rest) = (pivots.len(), later.len());
            waiting.extend((rest > 0).then_some(self.fronts.len()));
            let span = self.later.len()..self.later.len() + rest;
            self.later.extend(later);
            self.in_parent.resize(self.later.len(), 0);
            let offset = self.factor_size;
            let front = Front { pivots, later: span, children: children.len(), entries: 0..0, offset };
            self.factor_size += front.factor_size();
            self.fronts.push(front);
            self.multiplications += (rest..rest + k).map(|width| (width * width) as f64).sum::<f64>();
        }
    }

    /// Cuts the fronts into branches of bounded work, and the trunk above those.
    fn find_branches(&mut self) {
        let total = self.fronts.iter().map(Front::work).sum::<u64>();
        let most = (total / BRANCH.0).max(BRANCH.1);
        // For each front, the first front and the work of its subtree.
        let (mut subtrees, mut waiting) = (Vec::new(), Vec::new());
        for (index, front) in self.fronts.iter().enumerate() {
            let children = waiting.drain(waiting.len() - front.children..);
            let subtree =
                children.fold((index, front.work()), |own, child: (usize, u64)| (own.0.min(child.0), own.1 + child.1));
            waiting.extend((!front.later.is_empty()).then_some(subtree));
            subtrees.push(subtree);
        }
        let (mut end, mut taken) = (self.fronts.len(), 0);
        while end > 0 {
            let (first, work) = subtrees[end - 1];
            let (start, is_branch) = if work <= most { (first, true) } else { (end - 1, false) };
            match self.stretches.last_mut() {
                Some(last) if last.is_branch == is_branch && (!is_branch || taken + work <= most) => {
                    (last.fronts.start, taken) = (start, taken + work);
                }
                _ => {
                    self.stretches.push(Stretch { fronts: start..end, is_branch });
                    taken = work;
                }
            }
            end = start;
        }
        self.stretches.reverse();
    }

    /// An entry within a component goes to the front of whichever of its two states is eliminated first.
    fn assign_entries(&mut self, matrix: &Matrix, component: &[u32], place: &[u32]) {
        let mut inner = Vec::with_capacity(matrix.column.len());
        for (row, &state) in (0..).zip(&self.order) {
            for entry in matrix.span(state as usize) {
                let next = matrix.column[entry] as usize;
                let list = if component[next] == component[state as usize] { &mut inner } else { &mut self.crossings };
                list.push((row, place[next], entry as u32));
            }
        }
        let by_pivot = graph::Lists::new(place.len(), |add| inner.iter().for_each(|&e| add(e.0.min(e.1) as usize, e)));
        let mut position = vec![0u32; place.len()];
        for front in &mut self.fronts {
            let later = self.later[front.later.clone()].iter().map(|&q| q as usize);
            front.pivots.clone().chain(later).zip(0..).for_each(|(q, i)| position[q] = i);
            let (width, begin) = (front.size() as u32 + 1, self.entries.len());
            let entries = front.pivots.clone().flat_map(|pivot| by_pivot.of(pivot));
            self.entries.extend(entries.map(|&(i, j, e)| (e, position[i as usize] * width + position[j as usize])));
            front.entries = begin..self.entries.len();
        }
    }
}

/// Which states touch, in either direction, within a component.
struct Links(graph::Lists<u32>);

impl Links {
    fn new(matrix: &Matrix, component: &[u32]) -> Self {
        let mut lists = graph::Lists::new(matrix.size(), |add| {
            for row in 0..matrix.size() {
                // The ordering expects the diagonal: with fewer entries than states, its debug checks overflow.
                add(row, row as u32);
                for (next, _) in matrix.row(row).filter(|&(next, _)| component[next] == component[row]) {
                    add(row, next as u32);
                    add(next, row as u32);
                }
            }
        });
        lists.sort_and_dedup();
        Self(lists)
    }

    fn of(&self, state: u32) -> &[u32] {
        self.0.of(state as usize)
    }

    /// Approximate minimum degree.
    fn fill_reducing_order(&self) -> Option<Vec<u32>> {
        let (first, items) = self.0.parts();
        let n = first.len() as u32 - 1;
        if items.len() == n as usize {
            return Some((0..n).collect());
        }
        let (order, _, info) = amd::order(n, first, items, &amd::Control::default()).ok()?;
        (info.lnz <= MOST_FILL).then_some(order)
    }

    /// For each place, the first later place that its elimination touches (Liu's algorithm).
    fn elimination_tree(&self, order: &[u32]) -> Vec<u32> {
        let place = inverse(order);
        let (mut parent, mut ancestor) = (vec![ROOT; order.len()], vec![ROOT; order.len()]);
        for (current, &state) in (0..).zip(order) {
            for &neighbour in self.of(state) {
                let mut node = place[neighbour as usize];
                while node < current {
                    let next = std::mem::replace(&mut ancestor[node as usize], current);
                    if next == ROOT {
                        parent[node as usize] = current;
                    }
                    node = next;
                }
            }
        }
        parent
    }

    /// For each place, how many later places its elimination touches. `None` if that is over `most` in all.
    fn column_counts(&self, order: &[u32], place: &[u32], parent: &[u32], mut most: usize) -> Option<Vec<u32>> {
        let (mut counts, mut seen_by) = (vec![0; order.len()], vec![ROOT; order.len()]);
        for (current, &state) in (0..).zip(order) {
            for &neighbour in self.of(state) {
                let mut node = place[neighbour as usize];
                while node < current && std::mem::replace(&mut seen_by[node as usize], current) != current {
                    counts[node as usize] += 1;
                    most = most.checked_sub(1)?;
                    node = parent[node as usize];
                }
            }
        }
        Some(counts)
    }
}

fn inverse(order: &[u32]) -> Vec<u32> {
    let mut place = vec![0; order.len()];
    (0..).zip(order).for_each(|(i, &state)| place[state as usize] = i);
    place
}

/// The nodes of a forest with every subtree in one run, children first. Roots and siblings keep their order.
fn postorder(parent: &[u32]) -> Vec<u32> {
    let n = parent.len();
    let mut size = vec![1u32; n];
    (0..n).filter(|&node| parent[node] != ROOT).for_each(|node| size[parent[node] as usize] += size[node]);
    let (mut order, mut free_below, mut free_for_roots) = (vec![0; n], vec![0u32; n], n as u32);
    for node in (0..n).rev() {
        let free = if parent[node] == ROOT { &mut free_for_roots } else { &mut free_below[parent[node] as usize] };
        let place = *free - 1;
        *free -= size[node];
        free_below[node] = place;
        order[place as usize] = node as u32;
    }
    order
}

/// Runs of places, each the parent of the one before, that can share a front at the price of few stored zeros.
fn supernodes(parent: &[u32], counts: &[u32]) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    let mut zeros = 0;
    for place in 0..parent.len() {
        if let Some(run) = runs.last_mut().filter(|_| parent[place - 1] as usize == place) {
            let count = counts[place] as usize;
            zeros += run.len() * (count + 1 - counts[place - 1] as usize);
            if zeros <= 4 + run.len() * (count + run.len() / 2) / 16 {
                run.end += 1;
                continue;
            }
        }
        runs.push(place..place + 1);
        zeros = 0;
    }
    runs
}
