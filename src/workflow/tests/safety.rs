//! The two promises that rank highest, checked on seeded scenarios:
//!
//! - `import` and then `apply` never delete or replace an object that matches its block.
//! - A real difference is never set aside without a note.

use fastrand::Rng;

use super::project::{Adopt, Project};
use super::scenario::Scenario;
use crate::plan::Plan;
use crate::value::Path;

const DEFAULT_SEEDS: u64 = 500;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Method {
    ImportBlocks,
    AdoptExisting,
    CommandLine,
}

/// How often the scenarios reached the cases that matter.
#[derive(Debug, Default)]
struct Reached {
    left_pending: usize,
    renamed: usize,
    applied: usize,
    rightly_replaced: usize,
    set_aside: usize,
}

/// One scenario, played as a user would play it.
struct Play<'a> {
    rng: Rng,
    scenario: Scenario,
    project: Project,
    method: Method,
    reached: &'a mut Reached,
    faults: Vec<String>,
}

impl Play<'_> {
    async fn play(&mut self) {
        self.write_configuration();
        let all: Vec<usize> = (0..self.scenario.resources.len()).collect();
        let complete = self.import(&all).await;
        self.reached.left_pending += usize::from(!complete);
        if self.rng.bool() {
            self.apply().await;
        }
        if complete && self.rng.bool() {
            self.rename_and_adopt_again().await;
        }
        self.apply().await;
        self.apply().await;
        self.check_deletions();
    }

    fn write_configuration(&self) {
        let with_blocks = self.method == Method::ImportBlocks;
        self.scenario
            .write_configuration(&self.project, with_blocks);
    }

    /// Between two commands, another tool may write the state and the cloud may start to fail.
    fn before_command(&mut self) {
        if self.rng.u8(..3) == 0 {
            self.project.erase_our_key();
        }
        let rate = self.rng.choice([0.0, 0.0, 0.0, 0.03, 0.15]).unwrap();
        self.project.cloud.account().failure_rate = rate;
    }

    /// Says whether every object was stored. Like a script, it stops at the first that is not.
    async fn import(&mut self, resources: &[usize]) -> bool {
        match self.method {
            Method::ImportBlocks => self.run_import(Adopt::Blocks).await,
            Method::AdoptExisting => self.run_import(Adopt::Existing).await,
            Method::CommandLine => {
                for index in resources {
                    let resource = &self.scenario.resources[*index];
                    let (address, id) = (resource.address(), resource.id.clone());
                    if !self.run_import(Adopt::One(&address, &id)).await {
                        return false;
                    }
                }
                true
            }
        }
    }

    async fn run_import(&mut self, adopt: Adopt<'_>) -> bool {
        self.before_command();
        let writes = self.project.cloud.account().writes;
        let result = self.project.import(adopt).await;
        assert_eq!(self.project.cloud.account().writes, writes, "import wrote");
        let Ok((plan, complete)) = result else {
            return false;
        };
        if writes == 0 {
            self.check_notes(&plan);
        }
        complete
    }

    async fn apply(&mut self) {
        self.before_command();
        let applied = self
            .project
            .apply(self.method == Method::AdoptExisting)
            .await;
        self.reached.applied += usize::from(applied.is_ok());
    }

    async fn rename_and_adopt_again(&mut self) {
        let index = self.rng.usize(..self.scenario.resources.len());
        let label = &mut self.scenario.resources[index].label;
        let old = std::mem::replace(label, format!("renamed{index}"));
        self.write_configuration();
        self.reached.renamed += 1;
        // `apply` carries out import blocks and `--adopt-existing` by itself.
        if self.method != Method::CommandLine && self.rng.bool() {
            return;
        }
        if !self.import(&[index]).await && self.method == Method::CommandLine {
            // Nothing now tells of the rename, so to apply it would be to ask for a deletion.
            self.scenario.resources[index].label = old;
            self.write_configuration();
        }
    }

    fn check_notes(&mut self, plan: &Plan) {
        for resource in &self.scenario.resources {
            let address = resource.address();
            let imported = plan
                .changes
                .iter()
                .find(|it| it.address == address && it.is_import());
            let (Some(change), Some(name)) = (imported, resource.difference) else {
                continue;
            };
            if change.before.get(name) == change.after.get(name) {
                self.reached.set_aside += 1;
                if !change
                    .notes
                    .iter()
                    .any(|note| note.path == Path::attr(name))
                {
                    self.faults
                        .push(format!("{address}.{name} differs, and has no note"));
                }
            }
        }
    }

    fn check_deletions(&mut self) {
        let deleted = self.project.cloud.account().deleted.clone();
        for (index, resource) in self.scenario.resources.iter().enumerate() {
            if !deleted.contains(&resource.id) {
                continue;
            }
            if self.scenario.deserves_replacement(index) {
                self.reached.rightly_replaced += 1;
            } else {
                self.faults
                    .push(format!("{} was destroyed", resource.address()));
            }
        }
    }
}

/// `RECONCILE_SAFETY_SEEDS` gives a longer run.
#[tokio::test]
async fn import_and_apply_destroy_nothing_that_matches_and_hide_nothing_that_differs() {
    let seeds =
        std::env::var("RECONCILE_SAFETY_SEEDS").map_or(DEFAULT_SEEDS, |n| n.parse().unwrap());
    let (mut reached, mut failures) = (Reached::default(), Vec::new());
    let mut first_failure = None;
    for seed in 0..seeds {
        let mut rng = Rng::with_seed(seed);
        let scenario = Scenario::generate(&mut rng);
        let methods = [
            Method::ImportBlocks,
            Method::AdoptExisting,
            Method::CommandLine,
        ];
        let mut play = Play {
            project: scenario.project(seed),
            method: rng.choice(methods).unwrap(),
            rng,
            scenario,
            reached: &mut reached,
            faults: Vec::new(),
        };
        play.play().await;
        if !play.faults.is_empty() {
            failures.push(format!(
                "seed {seed}, {:?}: {}",
                play.method,
                play.faults.join("; ")
            ));
            first_failure.get_or_insert(play.scenario);
        }
    }
    assert!(
        failures.is_empty(),
        "{} of {seeds} seeds fail:\n{}\nThe first: {first_failure:?}",
        failures.len(),
        failures.join("\n"),
    );
    let Reached {
        left_pending,
        renamed,
        applied,
        rightly_replaced,
        set_aside,
    } = reached;
    let rarest = [left_pending, renamed, applied, rightly_replaced, set_aside]
        .into_iter()
        .min();
    assert!(
        rarest >= Some(10),
        "the generator misses a case: {reached:?}"
    );
}
