//! A model whose states have places, as a map: a thin line for each link, and the traffic on it as width and colour.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::f64::consts::FRAC_PI_2;

use veilwalk::State;
use veilwalk_core::words::rounded;

use super::colours::Colour;
use super::ground::{Ground, Shown};
use super::labels::Frame;
use super::marks::Surface;
use super::path::{Path, Point, bounds};
use super::sheet::Sheet;
use super::style::{INKS, STYLE};
use super::svg::{bold, fill, plain, stroke};
use super::symbols::Symbol;
use super::{cameras, labels};
use crate::text::shorten;

/// The room round the states, in pixels, for their marks and names.
const PADDING: f64 = 28.0;

/// The most pixels for a link of the usual length.
const LONGEST: f64 = 130.0;

/// The width of a state's dot, as a share of the usual link, and the most that it has in pixels.
const DOT: (f64, f64) = (0.3, 13.0);

/// Narrower dots would only blur the links.
const LEAST_DOT: f64 = 5.0;

/// Where links are this many pixels long, all states have room for their names.
const ROOMY: f64 = 66.0;

/// The side of a mark that must be found on any map.
const MARK: f64 = 26.0;

pub struct Network<'a> {
    ground: &'a Ground<'a>,
    /// For each state, in pixels from the corner.
    places: Vec<Point>,
    names: HashMap<&'a str, State>,
    /// The pairs of states that some transition joins, the lower first.
    links: BTreeSet<(State, State)>,
    /// The top left corner of the positions.
    origin: Point,
    /// The pixels to a unit of the positions.
    zoom: f64,
    /// How far apart neighbours are, in pixels: the median length of a link, or less if states are crowded.
    spacing: f64,
    pub corner: Point,
}

impl<'a> Network<'a> {
    /// Fits a position for each state into a square of `room` pixels.
    pub fn new(ground: &'a Ground, positions: &[Point], room: f64) -> Self {
        let (mdp, states) = (&*ground.mdp, 0..ground.size());
        let successors = |state| mdp.successors(mdp.actions(state)).iter().map(move |&next| (state, next as State));
        let moves = states.clone().flat_map(successors).filter(|&(from, to)| from != to && to < ground.size());
        let links: BTreeSet<_> = moves.map(|(from, to)| (from.min(to), from.max(to))).collect();
        let lengths = links.iter().map(|&(a, b)| positions[a].distance(positions[b]));
        let mut lengths: Vec<f64> = lengths.filter(|&length| length > 1e-12).collect();
        lengths.sort_by(f64::total_cmp);
        let usual = lengths.get(lengths.len() / 2).copied().unwrap_or(1.0);
        let (origin, far) = bounds(positions.iter().copied());
        let zoom = ((room - 2.0 * PADDING) / (far.x - origin.x).max(far.y - origin.y)).min(LONGEST / usual);
        let names = states.map(|state| (mdp.state_name(state), state)).collect();
        // Links may be long and cross, so their length alone does not show that states have room.
        let spacing = (zoom * usual).min(room / (ground.size() as f64).sqrt());
        let corner = Point::default();
        let mut network = Self { ground, places: Vec::new(), names, links, origin, zoom, spacing, corner };
        network.places = positions.iter().map(|&position| network.on_sheet(position)).collect();
        network
    }

    pub fn size(&self) -> (f64, f64) {
        let (_, far) = bounds(self.places.iter().copied());
        (far.x + PADDING, far.y + PADDING + if self.is_in_metres() { 16.0 } else { 0.0 })
    }

    fn is_in_metres(&self) -> bool {
        self.ground.scenario.map.as_ref().is_some_and(|map| map.degrees)
    }

    fn on_sheet(&self, Point { x, y }: Point) -> Point {
        self.corner.shifted(PADDING + self.zoom * (x - self.origin.x), PADDING + self.zoom * (y - self.origin.y))
    }

    fn at(&self, state: State) -> Point {
        self.corner.shifted(self.places[state].x, self.places[state].y)
    }

    fn dot(&self) -> f64 {
        (DOT.0 * self.spacing).min(DOT.1)
    }

    fn is_roomy(&self) -> bool {
        self.spacing >= ROOMY
    }

    pub fn draw(&self, sheet: &mut Sheet, shown: &Shown) {
        let ground = self.ground;
        let those = |test: &dyn Fn(State) -> bool| (0..ground.size()).filter(|&state| test(state)).collect::<Vec<_>>();
        sheet.key(Symbol::Link);
        sheet.svg.shape(stroke(INKS.rule, (self.spacing / 5.0).clamp(0.4, 1.0)), |path| {
            self.links.iter().for_each(|&(a, b)| path.line(self.at(a), self.at(b)));
        });
        // Whichever states are the fewer are marked.
        let seen = those(&|state| !ground.terminal[state] && ground.coverage[state] > 0.0);
        let blind = those(&|state| !ground.terminal[state] && ground.coverage[state] == 0.0);
        if seen.len() < blind.len() {
            self.halo(sheet, Symbol::Observed, &seen);
        } else {
            self.halo(sheet, Symbol::Unobserved, &blind);
        }
        self.draw_traffic(sheet, shown);
        self.draw_dots(sheet, shown);
        if self.dot() >= LEAST_DOT {
            let dead_ends = self.places(&those(&|state| ground.terminal[state] && !ground.task.target[state]));
            sheet.mark(Symbol::Trap, &dead_ends, 1.6 * self.dot());
            dead_ends.first().inspect(|_| *sheet.key(Symbol::Trap) = "Dead end".into());
        }
        let (width, height) = self.size();
        sheet.svg.clipped(self.corner, width, height, |svg| {
            cameras::draw_views(svg, &[], ground.scenario, |point| self.on_sheet(point));
        });
        cameras::draw_eyes(sheet, &[], ground.scenario, MARK, |point| self.on_sheet(point));
        self.mark(sheet, Symbol::Target, &those(&|state| ground.task.target[state]));
        self.mark(sheet, Symbol::Start, &ground.task.initial.iter().map(|&(state, _)| state).collect::<Vec<_>>());
        if self.is_in_metres() {
            self.draw_scale_bar(sheet);
        }
    }

    /// A wash of a symbol's colour under some states.
    fn halo(&self, sheet: &mut Sheet, symbol: Symbol, states: &[State]) {
        if !states.is_empty() {
            sheet.key_tint(symbol);
            let (ink, radius) = (fill(symbol.meaning().1).faded(super::sheet::tint(symbol)), 0.8 * self.dot() + 1.0);
            sheet.svg.shape(ink, |path| states.iter().for_each(|&state| path.circle(self.at(state), radius)));
        }
    }

    /// The busiest links come last. Where there is room, an arrowhead shows which way most of the traffic goes.
    fn draw_traffic(&self, sheet: &mut Sheet, shown: &Shown) {
        let mut flows: BTreeMap<(State, State), [f64; 2]> = BTreeMap::new();
        for &(from, to, amount) in &shown.panel.traffic {
            if from != to && from.max(to) < self.places.len() {
                flows.entry((from.min(to), from.max(to))).or_default()[usize::from(from > to)] += amount;
            }
        }
        let oriented =
            flows.into_iter().map(|((a, b), [on, back])| (on + back, if back > on { (b, a) } else { (a, b) }));
        let mut busy: Vec<_> = oriented.filter(|&(amount, _)| amount >= STYLE.thresholds.rare_visits).collect();
        busy.sort_by(|a, b| a.0.total_cmp(&b.0));
        let most = busy.iter().map(|&(amount, _)| amount).rfind(|amount| amount.is_finite()).unwrap_or(1.0);
        let widest = (self.spacing / 2.0).clamp(3.0, 5.0);
        let look = |sheet: &mut Sheet, amount: f64| {
            let colour = if sheet.shows_visits() { sheet.line_colour(amount) } else { INKS.muted };
            (colour, (4.0 * (1.0 + widest * (amount / most).min(1.0).sqrt())).round() / 4.0)
        };
        let lines: Vec<_> = busy.into_iter().map(|(amount, link)| (look(sheet, amount), link)).collect();
        for alike in lines.chunk_by(|a, b| a.0 == b.0) {
            let ((colour, width), ends) = (alike[0].0, alike.iter().map(|&(_, (a, b))| (self.at(a), self.at(b))));
            sheet.key(Symbol::Traffic);
            sheet.svg.shape(stroke(colour, width), |path| ends.clone().for_each(|(from, to)| path.line(from, to)));
            let length = 7.0 + 1.6 * width;
            sheet.svg.shape(fill(colour), |path| {
                for (from, to) in ends.filter(|(from, to)| from.distance(*to).min(self.spacing) > 40.0) {
                    let angle = from.bearing(to);
                    path.arrowhead(from.between(to, 0.5).toward(angle, length / 2.0), angle, length);
                }
            });
        }
    }

    /// Where dots are too small, the traffic shows the visits, and only another layer's colours need them.
    fn draw_dots(&self, sheet: &mut Sheet, shown: &Shown) {
        let has_room = self.dot() >= LEAST_DOT;
        if !has_room && sheet.shows_visits() && !shown.panel.traffic.is_empty() {
            return;
        }
        let mut alike: BTreeMap<(Option<usize>, Colour), Path> = BTreeMap::new();
        for state in 0..self.places.len() {
            let shade = sheet.shade(shown.value(state));
            if has_room || shade.is_some_and(|shade| shade > 0) {
                let dots = alike.entry((shade, sheet.colour(shown.value(state)))).or_default();
                dots.circle(self.at(state), self.dot().max(LEAST_DOT) / 2.0);
            }
        }
        for ((_, colour), dots) in alike {
            let edge = (self.dot() / 12.0).min(1.0);
            sheet.svg.paint(if has_room { fill(colour).edged(INKS.muted, edge) } else { fill(colour) }, &dots);
        }
    }

    /// A bar of 1, 2 or 5 times a power of ten metres, about a fifth as long as the map is wide.
    fn draw_scale_bar(&self, sheet: &mut Sheet) {
        let (width, height) = self.size();
        let fitting = (width / 4.0).max(40.0) / self.zoom;
        let power = 10f64.powf(fitting.log10().floor());
        let metres = [5.0, 2.0].into_iter().map(|factor| factor * power).find(|&m| m <= fitting).unwrap_or(power);
        let start = self.corner.shifted(PADDING, height - 6.0);
        let end = start.shifted(metres * self.zoom, 0.0);
        sheet.svg.shape(stroke(INKS.text, 1.0), |path| {
            path.line(start, end);
            [start, end].into_iter().for_each(|tick| path.line(tick, tick.toward(-FRAC_PI_2, 5.0)));
        });
        let (amount, unit) = if metres >= 1000.0 { (metres / 1000.0, "km") } else { (metres, "m") };
        let label = format!("{} {unit}, north is up", rounded(amount, 3));
        sheet.svg.text(&label, end.shifted(6.0, -3.0), plain(INKS.muted, 11.0).anchored("start"));
    }

    /// Names the states where there is room for all, and otherwise the few where runs start and end.
    fn name_states(&self, sheet: &mut Sheet) {
        let task = &self.ground.task;
        let targets = (0..self.places.len()).filter(|&state| task.target[state]);
        let mut named: Vec<State> = task.initial.iter().map(|&(state, _)| state).chain(targets).collect();
        named.retain(|&state| state < self.places.len());
        if named.len() > STYLE.thresholds.most_enlarged {
            named.clear();
        }
        named.extend((0..self.places.len()).filter(|_| self.is_roomy()));
        let (width, height) = self.size();
        let discs = named.iter().map(|&state| (self.at(state), 0.42 * MARK)).collect();
        let frame = Frame { corners: (self.corner, self.corner.shifted(width, height)), discs };
        let mut done = BTreeSet::new();
        for state in named.into_iter().filter(|&state| done.insert(state)) {
            let (name, place) = (shorten(&self.ground.short_name(state), 24), self.at(state));
            let style = bold(INKS.text, 11.0).haloed();
            labels::set_beside(&mut sheet.svg, &frame, &name, style, place, 0.45 * MARK, FRAC_PI_2 / 2.0);
        }
    }
}

impl Surface for Network<'_> {
    fn side(&self) -> f64 {
        (1.6 * self.dot()).max(3.0)
    }

    fn find(&self, name: &str) -> Option<State> {
        self.names.get(name).copied()
    }

    fn place(&self, state: State) -> Option<Point> {
        (state < self.places.len()).then(|| self.at(state))
    }

    fn label(&self, sheet: &mut Sheet, _: &Shown) {
        self.name_states(sheet);
    }

    fn mark(&self, sheet: &mut Sheet, symbol: Symbol, states: &[State]) {
        match symbol {
            Symbol::Share if !states.is_empty() => {
                self.halo(sheet, symbol, states);
                *sheet.key(symbol) = "Watched part of the time".into();
            }
            _ if states.len() <= STYLE.thresholds.most_enlarged => sheet.mark(symbol, &self.places(states), MARK),
            _ => sheet.mark(symbol, &self.places(states), self.side()),
        }
    }
}
