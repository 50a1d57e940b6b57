//! The JSON Schema of everything that crosses the boundary.

use schemars::generate::SchemaSettings;
use serde_json::{Value, json};
use veilwalk::study::Placement;
use veilwalk::{Observation, PolicyTable, Progress, Report, Scenario, Trial};
use veilwalk_figure::chart;
use veilwalk_figure::drawing::{ActionNode, CameraOutline, Drawing};
use veilwalk_study::{Comparison, Watched, place};

use crate::{measure, model, outcome, plan, runs, text, watch};

/// One schema whose definitions are the types. Those that JavaScript writes may leave out keys with a default.
pub fn boundary() -> Value {
    let mut written = SchemaSettings::draft07().for_deserialize().into_generator();
    written.subschema_for::<(Scenario, PolicyTable, Trial, chart::Chart, chart::Look, Drawing)>();
    written.subschema_for::<(veilwalk::ReadOptions, veilwalk::Overrides, veilwalk::Format, plan::PlanOptions)>();

    let mut read = SchemaSettings::draft07().for_serialize().into_generator();
    read.subschema_for::<(model::Model, outcome::Outcome, Progress, Report, chart::Frame)>();
    read.subschema_for::<(measure::Attacked, measure::Bounds, measure::Surveyed, runs::Run, measure::ReadPolicy)>();
    read.subschema_for::<(Observation, Comparison, watch::Moves, watch::Beliefs)>();
    read.subschema_for::<(Watched, Placement, crate::library::StudyProgress)>();
    read.subschema_for::<(plan::PlanStep, plan::Compared, plan::Swept, plan::Placed, place::RankedSpots)>();
    read.subschema_for::<(text::Changed, veilwalk::Imported, veilwalk::Exported, veilwalk_boundary::Fault)>();
    read.subschema_for::<(ActionNode, CameraOutline)>();

    let mut definitions = read.take_definitions(true);
    definitions.extend(written.take_definitions(true));
    json!({ "type": "object", "definitions": definitions })
}
