//! The simulated observer, comparisons and curves.

use veilwalk::study::{Comparison, Curve, Point, Row, Vary};
use veilwalk::{Alarms, Attacks, ExtendedReal, Note, Observation, Report, Trial};
use veilwalk_core::words::runs;
use veilwalk_study::Watched;

use super::layout::{amount, column, cost_columns, listing, notes, page, rounded, table, word};
use super::result::{headline, measures, result};

fn with_error(mean: f64, standard_error: Option<f64>) -> String {
    rounded(mean, 4) + &standard_error.map(|error| format!(" ± {}", rounded(error, 2))).unwrap_or_default()
}

fn percent(share: f64) -> String {
    rounded(100.0 * share, 4) + " %"
}

/// Each attack that has a measure: its name, its number, and what that counts.
fn attack_rows(attacks: &Attacks) -> [Option<[String; 3]>; 4] {
    let row = |name: &str, number: Option<String>, what: &str| Some([name.into(), number?, what.into()]);
    let ambush = format!("of runs pass {}", attacks.ambush_state.as_deref().unwrap_or_default());
    [
        row("runs to learn", attacks.runs_to_learn.map(|count| runs(count.0)), "before its squared error is 0.01"),
        row("next move", attacks.next_move.map(percent), "of watched steps are called right, once it has learnt"),
        row("ambush", attacks.ambush.map(percent), &ambush),
        row("suspicion", attacks.suspicion.map(|steps| rounded(steps, 4)), "watched steps show where it is going"),
    ]
}

fn experiment(Trial { paths, repeats, seed }: Trial) -> String {
    format!("after {paths} runs (mean ± standard error of {repeats} repeats, seed {seed})")
}

fn alarm_share(alarms: &Alarms) -> String {
    with_error(100.0 * alarms.alarm_share, alarms.alarm_share_standard_error.map(|error| 100.0 * error)) + " %"
}

fn alarms(alarms: &Alarms, trial: Trial) -> String {
    let evidence = with_error(alarms.evidence_per_run.0, alarms.evidence_per_run_standard_error);
    let caught = percent(alarms.caught_share);
    let rows = [
        ["evidence", &evidence, "bits a run"],
        ["alarms", &alarm_share(alarms), "of runs raise one on their own"],
        ["caught", &caught, "of observers raise one when they add the runs up"],
    ];
    format!(
        "The observer's evidence against the expected policy {}:\n{}An alarm takes {} bits. An agent who does as \
         expected raises one with a chance of {} at most.\n",
        experiment(trial),
        table(rows.map(|row| row.map(String::from))),
        rounded(alarms.threshold, 3),
        alarms.false_alarm
    )
}

/// How many runs break each limit, since a limit holds only on average.
fn overruns(seen: &Observation) -> String {
    let steps = seen.runs_over_step_limit.map(|share| ("the step limit".to_owned(), share));
    let budgets = seen.runs_over_budget.iter().map(|(cost, &share)| (format!("the budget on {cost}"), share));
    let line = |(limit, share): (String, f64)| format!("{}% of runs break {limit}.\n", rounded(100.0 * share, 3));
    steps.into_iter().chain(budgets).map(line).collect()
}

pub fn observation(report: &Report, watched: &Watched) -> String {
    let (Report { problem, summary, .. }, Some(seen)) = (report, &watched.observation) else {
        return result(report);
    };
    let attacks = table(attack_rows(&watched.attacks).into_iter().flatten());
    let error = table([
        ["simulated".to_owned(), with_error(seen.learning_error, seen.learning_error_standard_error)],
        ["by the formula".to_owned(), rounded(seen.learning_error_formula, 4)],
    ]);
    page([
        headline(summary),
        measures(problem, summary),
        format!(
            "A run gives {} observations on average. Half of the runs end within {} steps, and 95% within {}.\n",
            rounded(seen.observations_per_run, 4),
            seen.median_steps,
            seen.steps_95th_percentile
        ) + &overruns(seen),
        format!("What an adversary can do, exactly:\n{attacks}"),
        seen.alarms.iter().map(|raised| alarms(raised, seen.trial)).collect(),
        format!("The observer's squared error at a watched step {}:\n{error}", experiment(seen.trial)),
        notes(&summary.notes),
    ])
}

pub fn comparison(comparison: &Comparison, trial: Trial) -> String {
    let rows = || comparison.rows();
    let name = || column("policy", |row: &Row| row.rival.name.clone());
    let seen = |heading, cell: fn(&Observation) -> String| {
        column(heading, move |row: &Row| row.rival.observer.as_ref().map_or("-".to_owned(), cell))
    };
    let mut own = vec![
        name(),
        column("status", |Row { summary, .. }| match (summary.status, summary.admissible, summary.value) {
            (_, Some(false), Some(_)) => "not admissible".into(),
            (None, ..) => "admissible".into(),
            (status, ..) => word(&status),
        }),
        column("information", |row: &Row| amount(row.rival.total_information)),
    ];
    let expects = rows().any(|row| row.summary.divergence.is_some());
    own.splice(2..2, expects.then(|| column("divergence", |row: &Row| amount(row.summary.divergence))));
    let has_gates = rows().any(|row| !row.summary.gate_entries.is_empty());
    own.extend(has_gates.then(|| column("of which gates", |row: &Row| amount(row.summary.gate_information))));
    own.extend([
        column("entropy", |row: &Row| amount(row.summary.entropy)),
        column("steps", |row: &Row| amount(row.summary.expected_steps)),
        column("reach", |row: &Row| amount(row.summary.reach_probability.map(ExtendedReal))),
    ]);
    own.extend(cost_columns(rows(), |row| &row.summary));
    let mut watched = vec![
        name(),
        seen("median steps", |seen| seen.median_steps.to_string()),
        seen("95% within", |seen| seen.steps_95th_percentile.to_string()),
        seen("seen a run", |seen| rounded(seen.observations_per_run, 4)),
        seen("error at a watched step", |seen| with_error(seen.learning_error, seen.learning_error_standard_error)),
    ];
    watched.extend(expects.then(|| seen("alarms", |seen| seen.alarms.iter().map(alarm_share).collect())));
    let watched = listing(&watched, rows().filter(|row| row.rival.observer.is_some()));
    let legend = format!("The simulated observer, {}:\n", experiment(trial));
    let mut attacked = vec![name()];
    for (index, heading) in ["runs to learn", "next move", "ambush", "suspicion"].into_iter().enumerate() {
        let cell = move |row: &Row| attack_rows(&row.rival.attacks)[index].clone().map(|[_, number, _]| number);
        let is_used = rows().any(|row| cell(row).is_some());
        attacked.extend(is_used.then(|| column(heading, move |row: &Row| cell(row).unwrap_or("-".into()))));
    }
    let attacked = listing(&attacked, rows().filter(|row| row.rival.attacks.runs_to_learn.is_some()));
    let attacks = "What an adversary can do, exactly. The agent wants many runs to learn, and little of the rest:\n";
    let remarks = rows().flat_map(|row| {
        let explanation = row.summary.explanation.iter().map(ToString::to_string);
        let own = explanation.chain(comparison.own_notes(row).map(ToString::to_string));
        own.map(|remark| format!("{}: {remark}\n", row.rival.name))
    });
    page([
        listing(&own, rows()),
        if attacked.is_empty() { attacked } else { attacks.to_owned() + &attacked },
        if watched.is_empty() { watched } else { legend + &watched },
        remarks.collect(),
        notes(comparison.common_notes().map(ToString::to_string).chain(comparison.conclusion.notes.clone())),
        format!("{}\n", comparison.conclusion.verdict),
    ])
}

pub fn curve(curve: &Curve, problem_notes: &[Note]) -> String {
    let varied = match &curve.vary {
        Vary::Reach => "reach",
        Vary::Ambush => "ambush",
        Vary::Budget(cost) => cost,
        _ => "steps",
    };
    let limit = format!("{varied} at {}", if curve.at_least { "least" } else { "most" });
    let tell_apart = |&digits: &usize| {
        curve.points.windows(2).all(|pair| rounded(pair[0].limit, digits) != rounded(pair[1].limit, digits))
    };
    let digits = (7..17).find(tell_apart).unwrap_or(17);
    let least = format!("least {}", curve.measure());
    let mut columns = vec![
        column(&limit, |point: &Point| rounded(point.limit, digits)),
        column("status", |point: &Point| word(&point.summary.status)),
        column(&least, |point: &Point| amount(point.summary.value)),
        column("reach", |point: &Point| amount(point.summary.reach_probability.map(ExtendedReal))),
        column("steps", |point: &Point| amount(point.summary.expected_steps)),
    ];
    columns.extend(cost_columns(curve.points.iter(), |point| &point.summary));
    let verdict = curve.verdict.iter().map(|verdict| format!("{verdict}\n")).collect();
    let remarks = notes(problem_notes) + &notes(&curve.explanation) + &notes(&curve.notes);
    page([listing(&columns, &curve.points), remarks, verdict])
}
