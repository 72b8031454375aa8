//! Fuzz targets for the parsers that are our own. `tests/fuzz` runs them under libFuzzer; the
//! ordinary test suite runs each over its seeds and a fixed set of mutations.

mod seeds;
mod targets;

use fastrand::Rng;

struct Target {
    name: &'static str,
    /// Panics if a property fails, and says whether the input was accepted.
    run: fn(&[u8]) -> bool,
    seeds: fn() -> Vec<Vec<u8>>,
}

macro_rules! targets {
    ($($name:ident),*) => {
        &[$(Target { name: stringify!($name), run: targets::$name, seeds: seeds::$name }),*]
    };
}

const TARGETS: &[Target] = targets![hcl, address, msgpack, state, journal, plan];

/// What libFuzzer's `main` calls.
#[cfg(fuzzing)]
mod entry {
    use std::sync::LazyLock;
    use std::{env, fs, path::PathBuf, slice};

    use super::{TARGETS, Target};

    static CHOSEN: LazyLock<&Target> = LazyLock::new(|| {
        let name = env::var("FUZZ_TARGET").unwrap();
        let target = TARGETS.iter().find(|target| target.name == name);
        target.expect("no such target")
    });

    #[unsafe(export_name = "LLVMFuzzerInitialize")]
    extern "C" fn write_seeds(_count: usize, _arguments: usize) -> i32 {
        if let Some(corpus) = env::var_os("FUZZ_CORPUS").map(PathBuf::from) {
            for (number, seed) in (CHOSEN.seeds)().iter().enumerate() {
                fs::write(corpus.join(format!("seed-{number}")), seed).unwrap();
            }
        }
        0
    }

    /// A panic cannot leave this function: it aborts, which libFuzzer reports as a crash.
    #[unsafe(export_name = "LLVMFuzzerTestOneInput")]
    unsafe extern "C" fn run(data: *const u8, size: usize) -> i32 {
        // SAFETY: libFuzzer passes an allocation of `size` bytes that outlives the call.
        (CHOSEN.run)(unsafe { slice::from_raw_parts(data, size) });
        0
    }
}

fn mutate(seed: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = seed.to_vec();
    let at = rng.usize(..seed.len());
    let end = seed.len().min(at + rng.usize(1..16));
    match rng.u8(..4) {
        0 => bytes[at] = rng.u8(..),
        1 => bytes[at] = seed[rng.usize(..seed.len())],
        2 => drop(bytes.drain(at..end)),
        _ => drop(bytes.splice(at..at, seed[at..end].iter().copied())),
    }
    bytes
}

#[test]
fn every_target_holds_on_its_seeds_and_their_mutations() {
    let mut rng = Rng::with_seed(8);
    for target in TARGETS {
        let seeds = (target.seeds)();
        for seed in &seeds {
            let text = String::from_utf8_lossy(seed);
            assert!((target.run)(seed), "{} refuses {text}", target.name);
        }
        let mutations = (0..400).map(|n| mutate(&seeds[n % seeds.len()], &mut rng));
        let accepted = mutations.filter(|bytes| (target.run)(bytes)).count();
        assert!(accepted > 20, "{}: {accepted} accepted", target.name);
    }
}
