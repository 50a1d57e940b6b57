//! Results as text for people.

use serde::Serialize;
use veilwalk::internal::{Comparison, Curve, Vary};
use veilwalk::{Evaluation, Figure, Objective, Observation, Policy, Problem, Summary, Trial};

/// How many states a summary shows, and how many actions of each.
const SHOWN: usize = 5;

/// A number with some significant digits, without trailing zeros.
fn rounded(value: f64, digits: usize) -> String {
    let rounded: f64 = format!("{value:.*e}", digits - 1).parse().unwrap_or(value);
    match rounded.abs() {
        f64::INFINITY => "infinite".to_owned(),
        0.0 => "0".to_owned(),
        1e-4..1e9 => rounded.to_string(),
        _ => format!("{rounded:e}"),
    }
}

pub fn number(value: f64) -> String {
    rounded(value, 7)
}

fn figure(figure: Option<Figure>) -> String {
    figure.map_or_else(|| "-".to_owned(), |figure| rounded(figure.0, 6))
}

/// The name that a status or an objective has in JSON.
fn word(value: &impl Serialize) -> String {
    serde_json::to_value(value).ok().and_then(|value| value.as_str().map(str::to_owned)).unwrap_or_default()
}

/// Rows in aligned columns, indented.
fn table<const N: usize>(rows: impl IntoIterator<Item = [String; N]>) -> String {
    let rows: Vec<[String; N]> = rows.into_iter().collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).min(60);
    let widths: [usize; N] = std::array::from_fn(width);
    let line = |row: &[String; N]| {
        let cells: Vec<String> = row.iter().zip(widths).map(|(cell, width)| format!("{cell:<width$}")).collect();
        format!("  {}\n", cells.join("  ").trim_end())
    };
    rows.iter().map(line).collect()
}

/// Paragraphs, with a blank line between those that are not empty.
fn page(paragraphs: impl IntoIterator<Item = String>) -> String {
    paragraphs.into_iter().filter(|paragraph| !paragraph.is_empty()).collect::<Vec<_>>().join("\n")
}

/// Each distinct note once.
fn notes<'a>(notes: impl IntoIterator<Item = &'a String>) -> String {
    let mut distinct = Vec::new();
    for note in notes {
        distinct.extend(Some(format!("Note: {note}\n")).filter(|line| !distinct.contains(line)));
    }
    distinct.concat()
}

fn headline(summary: &Summary) -> String {
    let aim = match summary.objective {
        Objective::Information => "the least inferable policy",
        Objective::Entropy => "the policy of maximum entropy",
        Objective::Steps => "the shortest route",
    };
    match (summary.status, &summary.explanation, summary.admissible) {
        (Some(status), Some(why), _) => format!("{}: {why}\n", word(&status)),
        (Some(status), None, _) => format!("{}: {aim}, found in {} s\n", word(&status), rounded(summary.seconds, 2)),
        (None, _, Some(false)) => "Your policy is not admissible: see the notes.\n".to_owned(),
        (None, ..) => "Your policy is admissible.\n".to_owned(),
    }
}

fn figures(problem: &Problem, summary: &Summary) -> String {
    let remark = |parts: &[(&str, Option<f64>)]| {
        let parts = parts.iter().filter_map(|(name, value)| Some(format!("{name} {}", number((*value)?))));
        parts.collect::<Vec<_>>().join(", ")
    };
    let row = |name: &str, value: Option<f64>, remark: String| Some([name.to_owned(), number(value?), remark]);
    let value = |figure: Option<Figure>| figure.map(|figure| figure.0);
    let has_gates = !summary.gate_entries.is_empty();
    let states = problem.mdp().states().filter(|&state| Some(state) != problem.hidden_state()).count();
    let seen = format!("at {} observed of {states} states", summary.observed_states);
    let gap = summary.gap.map(|gap| format!("no admissible policy is better (gap {})", rounded(gap.0, 2)));
    let bounded = match summary.objective {
        Objective::Information if has_gates => "bound on the sum".to_owned(),
        objective => format!("bound on {}", word(&objective)),
    };
    let rows = [
        row("information", value(summary.information), seen),
        row("gate information", value(summary.gate_information).filter(|_| has_gates), String::new()),
        row("reach", summary.reach_probability, remark(&[("needed", summary.reach), ("best", summary.max_reach)])),
        row(
            "steps",
            value(summary.expected_steps),
            remark(&[("limit", summary.max_steps), ("fewest", summary.min_steps)]),
        ),
        row("entropy", value(summary.entropy), "bits".to_owned()),
        row(&bounded, value(summary.bound), gap.unwrap_or_default()),
        row("best reach", summary.max_reach.filter(|_| summary.value.is_none()), String::new()),
        row("fewest steps", summary.min_steps.filter(|_| summary.value.is_none()), String::new()),
    ];
    table(rows.into_iter().flatten())
}

/// The states that leak most, with what the policy does there.
fn leaks(problem: &Problem, policy: &Policy, evaluation: &Evaluation) -> String {
    let (mdp, visits) = (problem.mdp(), &evaluation.visits);
    let leak = |state: usize| visits[state] * evaluation.transition_information[state];
    let mut states: Vec<usize> = mdp.states().filter(|&s| problem.task().observed[s] && visits[s] > 0.0).collect();
    states.sort_by(|&a, &b| leak(b).total_cmp(&leak(a)));
    let rows = states.iter().take(SHOWN).map(|&state| {
        let mut actions: Vec<usize> = mdp.actions(state).filter(|&action| policy.probability(action) > 0.0).collect();
        actions.sort_by(|&a, &b| policy.probability(b).total_cmp(&policy.probability(a)));
        let choice =
            |&action: &usize| format!("{}: {}", mdp.action_name(action), rounded(policy.probability(action), 3));
        let more = (actions.len() > SHOWN).then(|| "...".to_owned());
        let choices: Vec<String> = actions.iter().take(SHOWN).map(choice).chain(more).collect();
        [mdp.state_name(state).to_owned(), rounded(leak(state), 4), rounded(visits[state], 4), choices.join(", ")]
    });
    let header = (!states.is_empty()).then(|| ["leaks most", "information", "visits", "policy"].map(String::from));
    table(header.into_iter().chain(rows))
}

pub fn result(problem: &Problem, summary: &Summary, policy: Option<(&Policy, &Evaluation)>) -> String {
    let leaks = policy.map(|(policy, evaluation)| leaks(problem, policy, evaluation)).unwrap_or_default();
    page([headline(summary), figures(problem, summary), leaks, notes(&summary.notes)])
}

fn with_error(mean: f64, standard_error: Option<f64>) -> String {
    rounded(mean, 4) + &standard_error.map(|error| format!(" ± {}", rounded(error, 2))).unwrap_or_default()
}

fn experiment(Trial { paths, repeats, seed }: Trial) -> String {
    format!("after {paths} runs (mean ± standard error of {repeats} repeats, seed {seed})")
}

pub fn observation(problem: &Problem, summary: &Summary, observation: Option<&Observation>) -> String {
    let Some(seen) = observation else { return result(problem, summary, None) };
    let row = |name: &str, value: String, remark: &str| [name.to_owned(), value, remark.to_owned()];
    let unseen = format!("from guesses at the {} states never seen", rounded(seen.unseen_states, 3));
    let errors = table([
        row(
            "weighted error",
            with_error(seen.weighted_error, seen.weighted_error_standard_error),
            "by share of observations",
        ),
        row(
            "error",
            with_error(seen.error, seen.error_standard_error),
            &format!("summed over {} states", seen.watched_states),
        ),
        row("  of which", with_error(seen.unseen_error, seen.unseen_error_standard_error), &unseen),
    ]);
    let bounds = table([
        ["error bound".to_owned(), rounded(seen.bounds.error_bound, 4)],
        ["information bound".to_owned(), rounded(seen.bounds.information_bound, 4)],
        ["corollary bound".to_owned(), rounded(seen.bounds.corollary_bound, 4)],
    ]);
    page([
        headline(summary),
        figures(problem, summary),
        format!("The observer's squared error {}:\n{errors}", experiment(seen.trial)),
        format!("Bounds on an unbiased observer's error (this one is biased, so it can fall below them):\n{bounds}"),
        notes(&summary.notes),
    ])
}

pub fn comparison(comparison: &Comparison, trial: Trial) -> String {
    let rows = || comparison.policies.iter();
    let header = ["policy", "status", "information", "entropy", "steps", "reach", "observer's error"].map(String::from);
    let lines = rows().map(|row| {
        let summary = &row.summary;
        let gates = summary.gate_information.filter(|_| !summary.gate_entries.is_empty());
        [
            row.name.clone(),
            word(&summary.status),
            figure(summary.information) + &gates.map(|_| format!(" + {} gates", figure(gates))).unwrap_or_default(),
            figure(summary.entropy),
            figure(summary.expected_steps),
            figure(summary.reach_probability.map(Figure)),
            row.observer.map_or("-".to_owned(), |o| with_error(o.weighted_error, o.weighted_error_standard_error)),
        ]
    });
    let why = rows().filter_map(|row| Some(format!("{}: {}\n", row.name, row.summary.explanation.as_ref()?)));
    page([
        table([header].into_iter().chain(lines)),
        format!("The observer's error is its weighted squared error {}.\n", experiment(trial)),
        why.collect(),
        notes(rows().flat_map(|row| &row.summary.notes)),
    ])
}

pub fn curve(curve: &Curve, problem_notes: &[String]) -> String {
    let limit = if curve.vary == Vary::Reach { "reach at least" } else { "steps at most" };
    let header =
        (!curve.points.is_empty()).then(|| [limit, "status", "least information", "reach", "steps"].map(String::from));
    let lines = curve.points.iter().map(|point| {
        let Summary { status, value, reach_probability, expected_steps, .. } = point.summary;
        [
            number(point.limit),
            word(&status),
            figure(value),
            figure(reach_probability.map(Figure)),
            figure(expected_steps),
        ]
    });
    page([table(header.into_iter().chain(lines)), notes(problem_notes.iter().chain(&curve.notes))])
}
