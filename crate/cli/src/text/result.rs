//! One policy's result, alone or as the reply to some cameras.

use veilwalk::study::{Choice, Placement, Spot};
use veilwalk::{Evaluation, ExtendedReal, Note, Objective, Policy, Problem, Report, Summary};

use super::layout::{notes, number, page, rounded, table, word};

/// How many states a summary shows, and how many actions of each.
const SHOWN: usize = 5;

/// How many of a random placement's outcomes are shown.
const DRAWS_SHOWN: usize = 12;

const DEVIATION: &str = "standard deviation";

pub fn headline(summary: &Summary) -> String {
    let aim = match &summary.objective {
        leak if leak.is_leak() && summary.divergence.is_some() => "the policy nearest to the expected one".into(),
        Objective::Entropy => "the policy of maximum entropy".into(),
        objective => format!("the {}", objective.optimum()),
    };
    match (summary.status, &summary.explanation, summary.admissible) {
        (Some(status), Some(why), _) => format!("{}: {why}\n", word(&status)),
        (Some(status), None, _) => format!("{}: {aim}, found in {} s\n", word(&status), rounded(summary.seconds, 2)),
        (None, _, Some(false)) => "Your policy is not admissible: see the notes.\n".to_owned(),
        (None, ..) => "Your policy is admissible.\n".to_owned(),
    }
}

pub fn measures(problem: &Problem, summary: &Summary) -> String {
    let remark = |parts: &[(&str, Option<f64>)]| {
        let parts = parts.iter().filter_map(|(name, value)| Some(format!("{name} {}", number((*value)?))));
        parts.collect::<Vec<_>>().join(", ")
    };
    let row = |name: &str, value: Option<f64>, remark: String| Some([name.to_owned(), number(value?), remark]);
    let value = |figure: Option<ExtendedReal>| figure.map(|figure| figure.0);
    let has_gates = !summary.gate_entries.is_empty();
    let states = problem.mdp().states().filter(|&state| Some(state) != problem.hidden_state()).count();
    let mut seen = format!("at {} observed of {states} states", summary.observed_states);
    let at_times = problem.mdp().states().map(|state| problem.coverage(state)).filter(|&c| 0.0 < c && c < 1.0).count();
    seen.extend((at_times > 0).then(|| format!(", {at_times} of them in only some runs")));
    let gap = summary.gap.map(|gap| format!("no admissible policy is better (gap {})", rounded(gap.0, 2)));
    let bounded = match &summary.objective {
        Objective::Information if has_gates => "bound on the sum".to_owned(),
        Objective::Information if summary.divergence.is_some() => "bound on divergence".to_owned(),
        objective => format!("bound on {}", objective.cost().map_or(objective.to_string(), String::from)),
    };
    let is_default = summary.notes.iter().any(|note| matches!(note, Note::DefaultStepLimit { .. }));
    let limit = if is_default { "default limit" } else { "limit" };
    let deviation = value(summary.steps_standard_deviation);
    let steps = remark(&[(DEVIATION, deviation), (limit, summary.max_steps), ("fewest", summary.min_steps)]);
    let cap = remark(&[("cap", summary.max_ambush), ("price", summary.ambush_price)]);
    let rows = [
        row("divergence", value(summary.divergence), "bits, from the expected policy".to_owned()),
        row("information", value(summary.information), seen),
        row("gate information", value(summary.gate_information).filter(|_| has_gates), String::new()),
        row("reach", summary.reach_probability, remark(&[("needed", summary.reach), ("best", summary.max_reach)])),
        row("steps", value(summary.expected_steps), steps),
        row("most entries", value(summary.most_entries), format!("into an exposed state: {cap}")),
        row("entropy", value(summary.entropy), "bits".to_owned()),
        row(&bounded, value(summary.bound), gap.unwrap_or_default()),
        row("best reach", summary.max_reach.filter(|_| summary.value.is_none()), String::new()),
        row("fewest steps", summary.min_steps.filter(|_| summary.value.is_none()), String::new()),
    ];
    let costs = problem.costs().iter().map(|cost| {
        let price = summary.budget_prices.get(&cost.name).copied();
        let deviation = value(summary.cost_standard_deviations.get(&cost.name).copied());
        let budget =
            remark(&[(DEVIATION, deviation), ("at least", cost.at_least), ("at most", cost.at_most), ("price", price)]);
        row(&format!("cost {}", cost.name), value(summary.costs.get(&cost.name).copied()), budget)
    });
    table(rows.into_iter().chain(costs).flatten())
}

/// The states that leak most, with what the policy does there.
fn leaks(problem: &Problem, policy: &Policy, evaluation: &Evaluation) -> String {
    let (mdp, visits) = (problem.mdp(), &evaluation.visits);
    let headings = match problem.expected() {
        Some(_) => ["departs most", "divergence", "visits", "policy"],
        None => ["leaks most", "information", "visits", "policy"],
    };
    let leak = evaluation.leaks(problem);
    let mut states: Vec<usize> = mdp.states().filter(|&s| problem.task().is_observed(s) && visits[s] > 0.0).collect();
    states.sort_by(|&a, &b| leak[b].total_cmp(&leak[a]));
    let rows = states.iter().take(SHOWN).map(|&state| {
        let mut actions: Vec<usize> = mdp.actions(state).filter(|&action| policy.probability(action) > 0.0).collect();
        actions.sort_by(|&a, &b| policy.probability(b).total_cmp(&policy.probability(a)));
        let choice =
            |&action: &usize| format!("{}: {}", mdp.action_name(action), rounded(policy.probability(action), 3));
        let more = (actions.len() > SHOWN).then(|| "...".to_owned());
        let choices: Vec<String> = actions.iter().take(SHOWN).map(choice).chain(more).collect();
        [mdp.state_name(state).to_owned(), rounded(leak[state], 4), rounded(visits[state], 4), choices.join(", ")]
    });
    let header = (!states.is_empty()).then(|| headings.map(String::from));
    table(header.into_iter().chain(rows))
}

/// The stages of a mission in which the policy spends most steps.
fn stages(problem: &Problem, evaluation: &Evaluation) -> String {
    let Some(stages) = problem.stages() else { return String::new() };
    let mut steps = vec![0.0; stages.descriptions().len()];
    for (state, visits) in evaluation.visits.iter().enumerate() {
        stages.stage(state).into_iter().for_each(|stage| steps[stage] += visits);
    }
    let mut busiest: Vec<usize> = (0..steps.len()).filter(|&stage| steps[stage] > 0.0).collect();
    busiest.sort_by(|&a, &b| steps[b].total_cmp(&steps[a]));
    let others = busiest.split_off(busiest.len().min(2 * SHOWN));
    busiest.sort_unstable();
    let header = (!busiest.is_empty()).then(|| ["stage", "steps", ""].map(String::from));
    let rows = busiest.iter().map(|&s| [format!("@{s}"), rounded(steps[s], 4), stages.descriptions()[s].clone()]);
    let rest = [format!("{} more", others.len()), rounded(others.iter().map(|&s| steps[s]).sum(), 4), String::new()];
    table(header.into_iter().chain(rows).chain((!others.is_empty()).then_some(rest)))
}

pub fn result(report: &Report) -> String {
    let (Report { problem, summary, .. }, policy) = (report, report.shown());
    let leaks = policy.map(|(policy, evaluation)| leaks(problem, policy, evaluation)).unwrap_or_default();
    let stages = policy.map(|(_, evaluation)| stages(problem, evaluation)).unwrap_or_default();
    page([headline(summary), measures(problem, summary), stages, leaks, notes(&summary.notes)])
}

pub fn placement(Placement { choice, reply, .. }: &Placement) -> String {
    let (Report { problem, summary, .. }, mut own) = (reply, reply.summary.clone());
    // The certificate is the cameras', not the reply's.
    own.bound = None;
    let described = |(policy, evaluation)| {
        page(["The agent's reply:\n".to_owned(), measures(problem, &own), leaks(problem, policy, evaluation)])
    };
    page([cameras(summary, choice), reply.shown().map(described).unwrap_or_default(), notes(&summary.notes)])
}

/// The headline, the cameras and the certificate.
fn cameras(summary: &Summary, choice: &Choice) -> String {
    let status = summary.status.map(|status| word(&status)).unwrap_or_default();
    let headline = summary.explanation.as_ref().map(ToString::to_string).unwrap_or_else(|| {
        let what = if choice.placements.is_some() { "random placement" } else { "placement" };
        format!("the best {what}, proved in {} solves and {} s", choice.solves, rounded(summary.seconds, 2))
    });
    let list = |cameras: &[Spot]| cameras.iter().map(Spot::to_string).collect::<Vec<_>>().join("  ");
    let mut rows = Vec::from_iter(choice.cameras.as_ref().map(|cameras| ["cameras".to_owned(), list(cameras)]));
    let draws = choice.placements.as_deref().unwrap_or_default();
    let share = |probability: f64| format!("{}% of runs", rounded(100.0 * probability, 4));
    rows.extend(draws.iter().take(DRAWS_SHOWN).map(|draw| [share(draw.probability), list(&draw.cameras)]));
    if let Some(others) = draws.get(DRAWS_SHOWN..).filter(|others| !others.is_empty()) {
        rows.push([
            share(others.iter().map(|draw| draw.probability).sum()),
            format!("{} more: see --json", others.len()),
        ]);
    }
    if let (Some(value), Some(bound), Some(gap)) = (summary.value, summary.bound, summary.gap) {
        rows.push(["value".to_owned(), format!("{}: no admissible policy leaks less", number(value.0))]);
        let most = format!("{}: no placement forces more (gap {})", number(bound.0), rounded(gap.0, 2));
        rows.extend(value.0.is_finite().then(|| ["bound".to_owned(), most]));
    }
    format!("{status}: {headline}\n\n{}", table(rows))
}
