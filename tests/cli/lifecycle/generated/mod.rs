//! Scenarios that are made from a seed, and played by the lab's OpenTofu and by us.
//!
//! | Variable | Meaning |
//! |---|---|
//! | `RECONCILE_SEEDS` | The seeds to play, such as `17` or `0..300` |
//! | `RECONCILE_TOFU_CACHE` | A folder that keeps what OpenTofu did for each script |

mod compare;
mod deviations;
mod edits;
mod model;
mod scenario;

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Mutex;
use std::{env, fs, panic, thread};

use serde_json::Value;
use sha2::{Digest, Sha256};

use super::outcome::Step;
use super::script::Player;

const USUAL_SEEDS: Range<u64> = 0..6;
const THREADS: usize = 2;

#[test]
#[ignore = "needs the lab"]
fn generated_scenarios_agree_with_opentofu() {
    let (seeds, tally) = (Mutex::new(seeds()), Mutex::new(Tally::default()));
    let next_seed = || seeds.lock().unwrap().next();
    let play_seeds = || {
        while let Some(seed) = next_seed() {
            let result = panic::catch_unwind(|| play(&scenario::script(seed), &tally));
            if let Err(difference) =
                result.unwrap_or_else(|_| Err("with the panic above".to_owned()))
            {
                eprintln!("== seed {seed}, {difference}");
                tally.lock().unwrap().differing_seeds.push(seed);
            }
        }
    };
    thread::scope(|scope| {
        for _ in 0..THREADS {
            scope.spawn(play_seeds);
        }
    });
    let tally = tally.into_inner().unwrap();
    eprintln!("{tally:#?}");
    assert_ne!(tally.constraints, 0, "no order was compared");
    assert!(
        tally.differing_seeds.is_empty(),
        "{} seeds differ",
        tally.differing_seeds.len()
    );
}

#[derive(Debug, Default)]
struct Tally {
    steps: usize,
    /// Pairs of operations that OpenTofu orders, and that we were seen to order too.
    constraints: usize,
    /// How many steps showed each of the documented differences.
    deviations: BTreeMap<&'static str, usize>,
    differing_seeds: Vec<u64>,
}

fn seeds() -> Range<u64> {
    let Ok(text) = env::var("RECONCILE_SEEDS") else {
        return USUAL_SEEDS;
    };
    let number = |text: &str| {
        text.parse::<u64>()
            .expect("RECONCILE_SEEDS is like 17 or 0..300")
    };
    match text.split_once("..") {
        Some((start, end)) => number(start)..number(end),
        None => number(&text)..number(&text) + 1,
    }
}

/// `Err` describes the first step that differs, and holds the script up to it.
fn play(script: &str, tally: &Mutex<Tally>) -> Result<(), String> {
    let mut player = Player::new("reconcile", script);
    let commands = script.match_indices("$ constrained");
    let (steps, mut earlier) = (steps_of_tofu(script), &Step::default());
    let mut our_earlier_outputs = Value::Null;
    for (position, (tofu, (start, _))) in steps.iter().zip(commands).enumerate() {
        let (ours, command) = (
            player.next().unwrap(),
            script[start..].lines().next().unwrap(),
        );
        let agreement = compare::compare(command, earlier, tofu, &ours).map_err(|difference| {
            let said = format!("OpenTofu said: {}\nWe said: {}", tofu.errors, ours.errors);
            format!(
                "step {}: {difference}{said}\nThe script:\n{}{command}\n",
                position + 1,
                &script[..start]
            )
        })?;
        // The next step is a fair test only if both tools start it from the same state.
        // An outcome hides IDs, so it does not show that only one tool has put new ones in an output.
        let our_outputs = stored_outputs(&ours);
        let are_outputs_apart = (our_outputs == our_earlier_outputs)
            != (stored_outputs(tofu) == stored_outputs(earlier));
        our_earlier_outputs = our_outputs;
        if are_outputs_apart || ours.outcome["state"] != tofu.outcome["state"] {
            player.take_state_of(tofu);
            our_earlier_outputs = stored_outputs(tofu);
        }
        earlier = tofu;
        let mut tally = tally.lock().unwrap();
        tally.steps += 1;
        tally.constraints += agreement.constraints;
        for name in agreement.deviations {
            *tally.deviations.entry(name).or_default() += 1;
        }
    }
    Ok(())
}

fn stored_outputs(step: &Step) -> Value {
    let outputs = |file: &String| serde_json::from_str::<Value>(file).unwrap()["outputs"].take();
    step.state_file.as_ref().map(outputs).unwrap_or_default()
}

fn steps_of_tofu(script: &str) -> Vec<Step> {
    let play = || Player::new("tofu", script).collect::<Vec<Step>>();
    let Some(folder) = env::var_os("RECONCILE_TOFU_CACHE").map(PathBuf::from) else {
        return play();
    };
    let file = folder.join(hex::encode(Sha256::digest(script)));
    if let Ok(json) = fs::read(&file) {
        return serde_json::from_slice(&json).unwrap();
    }
    let steps = play();
    fs::create_dir_all(folder).unwrap();
    fs::write(file, serde_json::to_vec(&steps).unwrap()).unwrap();
    steps
}
