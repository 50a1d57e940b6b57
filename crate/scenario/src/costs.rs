//! What steps cost, and the budgets on those costs.

use std::fmt;
use std::sync::Arc;

use serde::de::value::MapAccessDeserializer;
use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::grid::ACTIONS;
use crate::states::States;
use crate::{Scenario, is_default};
use veilwalk_core::error::{bail, listed, nearest, quoted};
use veilwalk_core::limits;
use veilwalk_core::map::Map;
use veilwalk_core::model::{Better, Cost, SUSPICION, check_cost};
use veilwalk_core::{Error, Mdp, Problem, Result, State};

/// A step from a state by an action costs the state's amount plus the action's. Either may be negative.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object with \"default\", \"states\" or \"actions\"")]
pub struct CostTable {
    /// Whether `"lower"` or `"higher"` totals are better. Without it the cost has no direction.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub better: Option<Better>,
    /// The amount of every state that `states` leaves out. The default is 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub default: f64,
    /// State to its amount.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub states: Map<f64>,
    /// State to action to what that action adds.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    // Copies of a scenario share it, since it can be larger than the model.
    pub actions: Arc<Map<Map<f64>>>,
}

/// The most that a cost's expected total may be, or a limit on either side.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged)]
pub enum Budget {
    /// The most.
    AtMost(f64),
    /// The least, the most, or both.
    Sides(Sides),
}

/// Limits on a cost's expected total.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "BudgetSides"))]
#[serde(deny_unknown_fields)]
pub struct Sides {
    /// The least that it may be.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at_least: Option<f64>,
    /// The most that it may be.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at_most: Option<f64>,
}

impl Budget {
    /// Both limits.
    pub fn sides(self) -> Sides {
        match self {
            Self::AtMost(most) => Sides { at_least: None, at_most: Some(most) },
            Self::Sides(sides) => sides,
        }
    }

    /// The shortest form of some limits, unless there are none.
    pub fn of(sides: Sides) -> Option<Self> {
        if sides.at_least.is_some() { Some(Self::Sides(sides)) } else { sides.at_most.map(Self::AtMost) }
    }
}

impl<'de> Deserialize<'de> for Budget {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_any(BudgetForms)
    }
}

struct BudgetForms;

impl<'de> Visitor<'de> for BudgetForms {
    type Value = Budget;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a number, or an object with \"at_least\" or \"at_most\"")
    }

    fn visit_f64<E: de::Error>(self, most: f64) -> std::result::Result<Budget, E> {
        Ok(Budget::AtMost(most))
    }

    fn visit_u64<E: de::Error>(self, most: u64) -> std::result::Result<Budget, E> {
        self.visit_f64(most as f64)
    }

    fn visit_i64<E: de::Error>(self, most: i64) -> std::result::Result<Budget, E> {
        self.visit_f64(most as f64)
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> std::result::Result<Budget, A::Error> {
        Sides::deserialize(MapAccessDeserializer::new(entries)).map(Budget::Sides)
    }
}

impl CostTable {
    /// The table of a problem's cost, with an amount for each action but `(hide)`.
    pub(crate) fn of(problem: &Problem, cost: &Cost) -> Self {
        let mdp = problem.mdp();
        let row = |state: State| {
            let actions = mdp.actions(state).filter(|&action| !problem.is_hide(action));
            let amounts = actions.map(|action| (mdp.action_name(action).to_owned(), cost.per_action[action]));
            (mdp.state_name(state).to_owned(), amounts.collect())
        };
        let actions = mdp.states().filter(|&state| !mdp.actions(state).is_empty()).map(row).collect();
        Self { better: cost.better, actions: Arc::new(actions), ..Self::default() }
    }

    fn check(&self, states: &States) -> Result<()> {
        check_cost(self.default).map_err(|error| error.under("default"))?;
        for (item, &amount) in self.states.iter() {
            states.find_item(item).and(check_cost(amount)).map_err(|error| error.under(item).under("states"))?;
        }
        for (item, amounts) in self.actions.iter() {
            check_actions(states, item, amounts).map_err(|error| error.under(item).under("actions"))?;
        }
        Ok(())
    }

    fn per_action(&self, states: &States, mdp: &Mdp) -> Result<Vec<f64>> {
        let mut costs = vec![self.default; mdp.action_count()];
        for (item, &amount) in self.states.iter() {
            states.find_item(item)?.into_iter().for_each(|state| costs[mdp.actions(state)].fill(amount));
        }
        for (item, amounts) in self.actions.iter() {
            for action in states.find_item(item)?.into_iter().flat_map(|state| mdp.actions(state)) {
                costs[action] += amounts.get(mdp.action_name(action)).unwrap_or(&0.0);
            }
        }
        Ok(costs)
    }
}

/// On a grid every move passes, so that painting a cell or changing the rules does not spoil a cost.
fn check_actions(states: &States, item: &str, amounts: &Map<f64>) -> Result<()> {
    let (picked, mut known): (Vec<State>, _) = (states.find_item(item)?, Map::default());
    // A model's rewards come this way, with an entry for each of perhaps millions of states.
    if let (States::Explicit(mdp), &[state]) = (states, &picked[..]) {
        let given =
            mdp.transitions.choices(state).iter().filter_map(|choice| amounts.get(mdp.transitions.name(choice)));
        if given.filter(|&&amount| check_cost(amount).is_ok()).count() == amounts.len() {
            return Ok(());
        }
    }
    let mut add = |name: &str| _ = known.insert(name.to_owned(), ());
    for &state in &picked {
        match states {
            States::Grid(_) => ACTIONS.into_iter().for_each(&mut add),
            States::Explicit(mdp) => mdp.transitions.choices(state).iter().for_each(|c| add(mdp.transitions.name(c))),
            States::Prism(space, ..) => space.name_choices(state, |_, name| add(name)),
        }
    }
    for (action, &amount) in amounts.iter() {
        if !known.contains_key(action) && !picked.is_empty() {
            let hint = nearest(action, known.names());
            let message = format!("state {} has no action {}{hint}", quoted(item), quoted(action));
            return Err(Error::new(message).under(action));
        }
        check_cost(amount).map_err(|error| error.under(action))?;
    }
    Ok(())
}

impl Scenario {
    /// A PRISM model's rewards, the scenario's own costs, and the one that destinations add.
    fn cost_names<'a>(&'a self, states: &States<'a>) -> Vec<&'a str> {
        let rewards = if let States::Prism(space, ..) = states { Some(space.rewards()) } else { None };
        let own = rewards.into_iter().flatten().map(|(name, _)| name).chain(self.costs.names());
        own.chain(self.destinations.as_ref().map(|_| SUSPICION)).collect()
    }

    pub(super) fn check_costs(&self, states: &States) -> Result<()> {
        let names = self.cost_names(states);
        limits::COSTS.check(names.len()).map_err(|error| error.under("costs"))?;
        if self.destinations.is_some() && names.iter().filter(|&&name| name == SUSPICION).count() > 1 {
            let message = format!("destinations add a cost named \"{SUSPICION}\", and there is one already; rename it");
            let (error, is_own) = (Error::new(message), self.costs.contains_key(SUSPICION));
            return Err(if is_own { error.under(SUSPICION).under("costs") } else { error.under("destinations") });
        }
        if let Some(name) = self.objective.cost() {
            self.require_cost(name, states).map_err(|error| error.under("objective"))?;
        }
        for (name, table) in self.costs.iter() {
            let checked = match names.iter().filter(|known| **known == name).count() {
                1 => table.check(states),
                _ => Err(Error::new(format!("the model has a reward {} already", quoted(name)))),
            };
            checked.map_err(|error| error.under(name).under("costs"))?;
        }
        self.check_budgets(states)
    }

    fn check_budgets(&self, states: &States) -> Result<()> {
        limits::BUDGETS.check(self.budgets.len()).map_err(|error| error.under("budgets"))?;
        self.budgets.iter().try_for_each(|(name, budget)| {
            let Sides { at_least, at_most } = budget.sides();
            let limits = [at_least, at_most].into_iter().flatten().try_for_each(|limit| check_cost(limit).map(drop));
            self.require_cost(name, states).and(limits).map_err(|error| error.under(name).under("budgets"))
        })
    }

    pub(super) fn require_cost(&self, name: &str, states: &States) -> Result<()> {
        let names = self.cost_names(states);
        match names[..] {
            _ if names.contains(&name) => Ok(()),
            _ if name == SUSPICION => bail!("there is no cost \"{SUSPICION}\", which needs destinations"),
            [] => bail!("there is no cost {}: the scenario has no costs, and its model no rewards", quoted(name)),
            _ => {
                let hint = nearest(name, names.iter().copied());
                bail!("there is no cost {}{hint}; the costs are {}", quoted(name), listed(names, 40))
            }
        }
    }

    /// The costs with their budgets, for the world's MDP. That may have more states, and more actions after a state's own.
    pub(crate) fn costs(&self, states: &States, mdp: &Mdp) -> Result<Vec<Cost>> {
        let names = self.cost_names(states);
        limits::COST_ENTRIES.check(names.len().saturating_mul(mdp.action_count()))?;
        let mut amounts = Vec::new();
        if let States::Prism(space, ..) = states {
            let steps = || (0..space.count()).flat_map(|state| (0..mdp.actions(state).len()).map(move |i| (state, i)));
            let rewards = space.rewards().map(|(_, reward)| steps().map(|(s, i)| space.earned(reward, s, i)).collect());
            amounts.extend(rewards);
        }
        for table in self.costs.values() {
            amounts.push(table.per_action(states, mdp)?);
        }
        // The problem works these amounts out.
        amounts.extend(self.destinations.as_ref().map(|_| vec![0.0; mdp.action_count()]));
        let cost = |(name, per_action): (&str, Vec<f64>)| {
            let Sides { at_least, at_most } = self.budgets.get(name).map(|budget| budget.sides()).unwrap_or_default();
            let mut cost = Cost::new(name, per_action);
            cost.better = self.costs.get(name).and_then(|table| table.better);
            (cost.at_least, cost.at_most) = (at_least, at_most);
            cost
        };
        Ok(names.into_iter().zip(amounts).map(cost).collect())
    }
}
