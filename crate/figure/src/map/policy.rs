//! The map of a policy: which values it shows, and at which stages.

use std::collections::BTreeMap;

use veilwalk::{Evaluation, Policy, Problem, Result, Scenario, State, Status, Summary};
use veilwalk_core::model::Stages;
use veilwalk_core::words::rounded;

use super::colours::Span;
use super::ground::Ground;
use super::spec::{ColourScale, Drawing, Panel};
use super::style::STYLE;
use super::{draw, layout};
use crate::text::rough;

/// The most stages that are drawn side by side.
const MOST_PANELS: usize = 6;

/// What a map shows. Start from the default, and set what you need.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct MapOptions {
    /// What follows the scenario's name in the title, such as "least inferable policy".
    pub subject: Option<String>,
    /// What the colours stand for.
    pub layer: Layer,
    /// How a mission is shown.
    pub stages: StageChoice,
    /// States of the problem to ring, such as those that a solution blames.
    pub blamed: Vec<State>,
}

impl MapOptions {
    /// The default, with a subject that says whose policy a result's is.
    pub fn of(summary: &Summary) -> Self {
        let optimum = summary.objective.optimum();
        let subject = match summary.status {
            None => "given policy".into(),
            Some(Status::Optimal) => optimum,
            Some(_) if summary.expected_steps.is_some() => format!("{optimum} (best found)"),
            Some(_) => "no policy".into(),
        };
        Self { subject: Some(subject), ..Self::default() }
    }
}

/// What the colours of a map stand for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layer {
    /// The expected visits.
    #[default]
    Visits,
    /// Each state's share of the information, or of the divergence if the observer expects a policy.
    Leak,
}

/// How a map shows a mission, in which each stage has its own policy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum StageChoice {
    /// A panel for each stage that runs pass through. With more than six, they are summed.
    #[default]
    Each,
    /// One panel with the sum over the stages, and no arrows.
    Summed,
    /// One panel of this stage. If no run can be under way in it, it shows only the world.
    Only(usize),
}

/// Draws a scenario's world, and on it a policy of the problem that was built from it.
///
/// A grid of more than 110 cells a side has colours but no arrows. Of a graph with more than 40 states or 250 transitions
/// the most visited part is drawn, unless the scenario has a position for each of up to 50,000 states. It is then a map.
///
/// # Errors
/// If the problem has a mission and the scenario cannot be built.
pub fn map(
    scenario: &Scenario,
    problem: &Problem,
    evaluated: Option<(&Policy, &Evaluation)>,
    options: &MapOptions,
) -> Result<String> {
    let ground = Ground::new(scenario, Some(problem))?;
    let mut all_stages = Panel { blamed: options.blamed.clone(), ..Panel::default() };
    if let Some((policy, evaluation)) = evaluated {
        all_stages.values = values(problem, evaluation, options.layer);
        all_stages.policy = policy.probabilities().into();
        all_stages.visits.clone_from(&evaluation.visits);
        all_stages.gate_entries.clone_from(&evaluation.gate_entries);
        all_stages.blamed.extend(&evaluation.never_ends);
    }
    let names: Vec<&str> = [&scenario.name, &options.subject].into_iter().flatten().map(String::as_str).collect();
    let heading = (!names.is_empty()).then(|| capitalised(&names.join(": ")));
    let title = heading.into_iter().chain(evaluated.map(|(_, evaluation)| totals(evaluation))).collect();
    let mut drawing = Drawing { title, ..Drawing::default() };
    if ground.rows.is_none() && ground.positions.is_none() {
        place_states(&mut drawing, &ground, &all_stages);
    }
    drawing.panels = match problem.stages() {
        Some(stages) => by_stage(&ground, stages, all_stages, options.stages),
        None => vec![all_stages],
    };
    if let Some((policy, evaluation)) = evaluated.filter(|_| ground.positions.is_some()) {
        drawing.panels.iter_mut().for_each(|panel| panel.traffic = traffic(problem, policy, evaluation, panel.stage));
    }
    drawing.scale = evaluated.map(|_| scale(&drawing.panels, problem.stages(), options.layer));
    Ok(draw(&ground, &drawing))
}

fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

fn totals(evaluation: &Evaluation) -> String {
    let leak = match evaluation.divergence {
        Some(bits) => format!("Divergence in bits {}", rounded(bits, 4)),
        None => format!("Information {}", rounded(evaluation.information + evaluation.gate_information, 4)),
    };
    format!(
        "{leak}, reach {}, expected steps {}",
        rough(evaluation.reach_probability),
        rounded(evaluation.expected_steps, 3)
    )
}

fn values(problem: &Problem, evaluation: &Evaluation, layer: Layer) -> Vec<f64> {
    if layer == Layer::Visits {
        return evaluation.visits.clone();
    }
    let leaks = evaluation.leaks(problem).into_iter();
    let total: f64 = leaks.clone().filter(|leak| leak.is_finite()).sum();
    leaks.map(|leak| if total > 0.0 { leak / total } else { leak }).collect()
}

/// The expected moves between states of the world, at one stage or at all.
fn traffic(
    problem: &Problem,
    policy: &Policy,
    evaluation: &Evaluation,
    stage: Option<usize>,
) -> Vec<(State, State, f64)> {
    let (mdp, stages, mut moves) = (problem.mdp(), problem.stages(), Vec::new());
    let is_shown = |state| stage.is_none() || stages.and_then(|stages| stages.stage(state)) == stage;
    for state in mdp.states().filter(|&s| is_shown(s) && !problem.is_terminal(s) && evaluation.visits[s] > 0.0) {
        for action in mdp.actions(state).filter(|&action| policy.probability(action) > 0.0) {
            let taken = evaluation.visits[state] * policy.probability(action);
            let flow = |(next, p): (State, f64)| Some((problem.place(state)?, problem.place(next)?, taken * p));
            moves.extend(mdp.transitions(action).filter_map(flow));
        }
    }
    moves
}

/// One scale for all panels.
fn scale(panels: &[Panel], stages: Option<&Stages>, layer: Layer) -> ColourScale {
    let shown = panels.iter().flat_map(|panel| {
        let is_shown =
            move |state| panel.stage.is_none() || stages.and_then(|stages| stages.stage(state)) == panel.stage;
        panel.values.iter().enumerate().filter(move |&(state, _)| is_shown(state)).map(|(_, &value)| value)
    });
    let most = shown.filter(|value| value.is_finite() && *value > 0.0).reduce(f64::max).unwrap_or(1.0);
    let is_leak = layer == Layer::Leak;
    let title = if is_leak { "Share of the leak" } else { "Expected visits" }.into();
    ColourScale { title, warm: is_leak, percent: is_leak, span: Span { least: 0.0, most } }
}

fn place_states(drawing: &mut Drawing, ground: &Ground, all_stages: &Panel) {
    let places = match ground.product {
        Some((_, stages)) => layout::places(ground, &[], &summed(ground, stages, &all_stages.visits)),
        None => layout::places(ground, &all_stages.policy, &all_stages.visits),
    };
    if places.len() < ground.size() {
        let which =
            if all_stages.policy.is_empty() { "nearest the start" } else { "on the busiest ways from the start" };
        drawing.title.push(format!("{} of {} states: those {which}", places.len(), ground.size()));
    }
    drawing.places = places.into_iter().map(|(state, place)| (state, place.x, place.y)).collect();
}

/// For each state of the world, the sum of a value over the stages. Without values there are no sums.
fn summed(ground: &Ground, stages: &Stages, values: &[f64]) -> Vec<f64> {
    let mut sums = vec![0.0; if values.is_empty() { 0 } else { ground.size() }];
    for (state, value) in values.iter().enumerate() {
        if let Some(sum) = stages.origin(state).and_then(|origin| sums.get_mut(origin)) {
            *sum += value;
        }
    }
    sums
}

fn by_stage(ground: &Ground, stages: &Stages, all_stages: Panel, choice: StageChoice) -> Vec<Panel> {
    let mut steps: BTreeMap<usize, f64> = BTreeMap::new();
    for (stage, visits) in all_stages.visits.iter().enumerate().filter_map(|(state, v)| Some((stages.stage(state)?, v)))
    {
        *steps.entry(stage).or_default() += visits;
    }
    let shown: Vec<usize> = match choice {
        StageChoice::Each => steps
            .into_iter()
            .filter(|&(_, steps)| steps >= STYLE.thresholds.rare_visits)
            .map(|(stage, _)| stage)
            .collect(),
        StageChoice::Summed => Vec::new(),
        StageChoice::Only(stage) => vec![stage],
    };
    if (1..=MOST_PANELS).contains(&shown.len()) {
        return shown.into_iter().map(|stage| Panel { stage: Some(stage), ..all_stages.clone() }).collect();
    }
    let blamed = all_stages.blamed.iter().filter_map(|&state| stages.origin(state)).collect();
    let values = summed(ground, stages, &all_stages.values);
    vec![Panel { values, blamed, gate_entries: all_stages.gate_entries, ..Panel::default() }]
}
