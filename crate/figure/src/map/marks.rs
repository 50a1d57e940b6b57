//! What a task marks on a grid and on a graph alike: gates, stops, labels, costs, decoys and chances of being watched.

use std::collections::BTreeMap;

use veilwalk::State;
use veilwalk_core::words::rounded;

use super::ground::Shown;
use super::path::Point;
use super::sheet::Sheet;
use super::spec::Drawing;
use super::style::{INKS, STYLE};
use super::symbols::{Symbol, badge, dial};
use crate::text::{percent, shorten};

/// The most texts of one kind on states that are too small for detail.
const MOST_TEXTS: usize = 300;

/// A world as it lies on the sheet.
pub trait Surface {
    /// The side of the square that a state's marks lie on.
    fn side(&self) -> f64;

    /// The state with a name, if it is drawn.
    fn find(&self, name: &str) -> Option<State>;

    fn place(&self, state: State) -> Option<Point>;

    fn mark(&self, sheet: &mut Sheet, symbol: Symbol, states: &[State]) {
        sheet.mark(symbol, &self.places(states), self.side());
    }

    /// Sets the labels that find their own room, once all else is drawn.
    fn label(&self, _: &mut Sheet, _: &Shown) {}

    fn places(&self, states: &[State]) -> Vec<Point> {
        states.iter().filter_map(|&state| self.place(state)).collect()
    }
}

pub fn draw(sheet: &mut Sheet, surface: &dyn Surface, shown: &Shown, drawing: &Drawing) {
    let (ground, scenario) = (shown.ground, shown.ground.scenario);
    draw_costs(sheet, surface, shown, drawing.cost.as_deref());
    // Models come with labels of their own, which would crowd a graph.
    let is_wanted = |label: &str| {
        ground.rows.is_some()
            || drawing.label.as_deref() == Some(label)
            || scenario.mission.as_ref().is_some_and(|f| f.contains(label))
    };
    let labels = scenario.labels.iter().filter(|(label, _)| is_wanted(label));
    let labelled = labels.flat_map(|(label, all)| all.iter().map(move |s| (&**s, label.clone())));
    annotate(sheet, surface, Symbol::Label, labelled);
    annotate(sheet, surface, Symbol::Avoid, scenario.avoid.iter().map(|name| (&**name, String::new())));
    annotate(sheet, surface, Symbol::Safe, scenario.safe.iter().map(|name| (&**name, String::new())));
    let stops = scenario.stops.iter().zip(1..).flat_map(|(all, n)| all.iter().map(move |s| (&**s, n.to_string())));
    annotate(sheet, surface, Symbol::Stop, stops);
    let others = scenario.destinations.iter().flat_map(|destinations| destinations.others.iter().flatten());
    let decoys = others.chain(scenario.policies.iter().flat_map(|policy| &policy.decoy));
    annotate(sheet, surface, Symbol::Decoy, decoys.map(|name| (&**name, String::new())));
    draw_dials(sheet, surface, shown);
    surface.mark(sheet, Symbol::Blamed, &shown.blamed().collect::<Vec<_>>());
    draw_gates(sheet, surface, shown);
    surface.label(sheet, shown);
}

/// Marks named states, each with all its texts. Returns whether any is drawn.
fn annotate<'a>(
    sheet: &mut Sheet,
    surface: &dyn Surface,
    symbol: Symbol,
    named: impl Iterator<Item = (&'a str, String)>,
) -> bool {
    let mut texts: BTreeMap<State, Vec<String>> = BTreeMap::new();
    for (state, text) in named.filter_map(|(name, text)| Some((surface.find(name)?, text))) {
        texts.entry(state).or_default().push(text);
    }
    surface.mark(sheet, symbol, &texts.keys().copied().collect::<Vec<_>>());
    if surface.side() >= STYLE.sizes.detailed_side || texts.len() <= MOST_TEXTS {
        let separator = if symbol == Symbol::Cost { "" } else { "," };
        for (place, texts) in texts.iter().filter_map(|(&state, texts)| Some((surface.place(state)?, texts))) {
            symbol.write(&mut sheet.svg, &texts.join(separator), place, surface.side());
        }
    }
    !texts.is_empty()
}

/// The cost on show is the one asked for, or else the first that differs from state to state. A map's weights differ
/// everywhere, and would cover it.
fn draw_costs(sheet: &mut Sheet, surface: &dyn Surface, shown: &Shown, wanted: Option<&str>) {
    let costs = &shown.ground.scenario.costs;
    let is_map = shown.ground.positions.is_some();
    let varying = || costs.iter().find(|(_, cost)| !is_map && cost.states.len() + cost.actions.len() > 0);
    let Some((name, cost)) = wanted.and_then(|name| costs.get_key_value(name)).or_else(varying) else { return };
    let amounts = cost.states.iter().map(|(state, &amount)| (&**state, rounded(amount, 2)));
    if annotate(sheet, surface, Symbol::Cost, amounts.chain(cost.actions.names().map(|state| (state, "+".into())))) {
        let remark = if cost.actions.is_empty() { "" } else { " (+ by action)" };
        *sheet.key(Symbol::Cost) = format!("Cost: {}{remark}", shorten(name, 24));
    }
}

fn draw_dials(sheet: &mut Sheet, surface: &dyn Surface, Shown { ground, .. }: &Shown) {
    let is_partial = |&state: &State| !ground.terminal[state] && ground.coverage[state].fract() > 0.0;
    let (side, states) = (surface.side(), (0..ground.size()).filter(is_partial));
    if side < STYLE.sizes.detailed_side {
        return surface.mark(sheet, Symbol::Share, &states.collect::<Vec<_>>());
    }
    let radius = (0.19 * side).min(7.0);
    let inset = radius + 1.0 - side / 2.0;
    for (place, share) in states.filter_map(|state| Some((surface.place(state)?, ground.coverage[state]))) {
        sheet.key(Symbol::Share);
        dial(&mut sheet.svg, place.shifted(inset, inset), radius, share);
    }
}

/// Each gate has its letter, from the second group on the group's number, and its share of the group's traffic.
fn draw_gates(sheet: &mut Sheet, surface: &dyn Surface, shown: &Shown) {
    let (mut counted, mut all, mut labels) = (shown.panel.gate_entries.iter(), Vec::new(), Vec::new());
    for (group, gates) in shown.ground.scenario.gate_groups.iter().map(|group| &group.gates).enumerate() {
        // The model leaves out the groups in which fewer than two gates have states.
        let filled = || gates.iter().enumerate().filter(|(_, names)| !names.is_empty());
        let entries = filled().nth(1).and_then(|_| counted.next()).map_or(&[][..], Vec::as_slice);
        let total: f64 = entries.iter().sum();
        for (gate, names) in filled() {
            let states: Vec<State> = names.iter().filter_map(|name| surface.find(name)).collect();
            let letter = ('A'..='Z').nth(gate).map_or_else(|| format!("G{}.", gate + 1), String::from);
            let number = if group > 0 { (group + 1).to_string() } else { String::new() };
            let share = entries.get(gate).map(|entered| entered / total).filter(|_| total > 0.0 && total.is_finite());
            let share = share.map_or(String::new(), |share| format!(" {}", percent((100.0 * share).round() / 100.0)));
            let highest = surface.places(&states).into_iter().min_by(|a, b| a.y.total_cmp(&b.y));
            labels.extend(highest.map(|place| (place, letter + &number + &share)));
            all.extend(states);
        }
    }
    surface.mark(sheet, Symbol::Gate, &all);
    let side = surface.side();
    for (place, label) in labels.iter().take(MOST_TEXTS) {
        let above = place.shifted(0.0, -side / 2.0 - if side < 48.0 { 9.0 } else { 0.0 });
        badge(&mut sheet.svg, label, above, if side < 26.0 { 9.0 } else { 11.0 }, INKS.gate);
    }
}
