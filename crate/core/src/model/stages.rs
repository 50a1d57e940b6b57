//! Where the states of a mission's product come from.

use super::{Mdp, State};

/// For each state of a product, its state in the world and its stage in the mission. The state that `(hide)` leads to has
/// neither.
#[derive(Debug)]
pub struct Stages {
    pub(crate) world: Mdp,
    /// The stage and the state, in ascending order.
    pub pairs: Vec<(u32, u32)>,
    pub(crate) descriptions: Vec<String>,
    /// The world's targets, and the states of its stops.
    pub(crate) targets: Vec<State>,
    pub(crate) stops: Vec<State>,
}

impl Stages {
    /// The name of a state of the world at a stage.
    pub(crate) fn name(state: &str, stage: usize) -> String {
        format!("{state}@{stage}")
    }

    /// The world in which the mission is carried out.
    pub fn world(&self) -> &Mdp {
        &self.world
    }

    /// A state's state in the world.
    pub fn origin(&self, state: State) -> Option<State> {
        self.pairs.get(state).map(|&(_, origin)| origin as State)
    }

    /// A state's stage.
    pub fn stage(&self, state: State) -> Option<usize> {
        self.pairs.get(state).map(|&(stage, _)| stage as usize)
    }

    /// A few words on each stage. The last two are success and failure.
    pub fn descriptions(&self) -> &[String] {
        &self.descriptions
    }

    /// A number for each state of the world, at every stage.
    pub fn lift<T: Clone>(&self, numbers: &[T]) -> Vec<T> {
        self.pairs.iter().map(|&(_, origin)| numbers[origin as usize].clone()).collect()
    }

    /// Some sets of the world's states, at every stage.
    pub fn lift_sets(&self, sets: &[Vec<State>]) -> Vec<Vec<State>> {
        let (mut lifted, mut member_of) = (vec![Vec::new(); sets.len()], vec![Vec::new(); self.world.state_count()]);
        sets.iter().enumerate().for_each(|(set, states)| states.iter().for_each(|&state| member_of[state].push(set)));
        for (state, &(_, origin)) in self.pairs.iter().enumerate() {
            member_of[origin as usize].iter().for_each(|&set| lifted[set].push(state));
        }
        lifted
    }

    /// A test of whether a name is that of a state of the world, alone or at a stage. No run need get there.
    pub fn knows(&self) -> impl Fn(&str) -> bool + '_ {
        let names: foldhash::HashSet<&str> = self.world.states().map(|state| self.world.state_name(state)).collect();
        move |name| names.contains(name) || self.unstaged(name).is_some_and(|name| names.contains(name))
    }

    /// A name without its `@stage`, if it ends in one.
    pub fn unstaged<'a>(&self, name: &'a str) -> Option<&'a str> {
        let (state, stage) = name.rsplit_once('@')?;
        stage
            .parse()
            .is_ok_and(|number: usize| number < self.descriptions.len() && number.to_string() == stage)
            .then_some(state)
    }
}
