//! Decides which element of one collection became which element of another.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use similar::{Algorithm, DiffTag};

use crate::value::{Data, Value};

/// An index on the old side and one on the new. At least one is present.
pub type Pair = (Option<usize>, Option<usize>);

/// A leaf shared by more elements than this does not tell them apart. Passing over it keeps
/// pairing linear.
const MAX_SHARERS: usize = 16;

/// Pairs in order: every index of each side appears once, ascending.
pub fn sequences(old: &[Value], new: &[Value]) -> Vec<Pair> {
    let mut numbers = HashMap::new();
    let mut number = |value| {
        let next = numbers.len();
        *numbers.entry(value).or_insert(next)
    };
    let old_numbers: Vec<usize> = old.iter().map(&mut number).collect();
    let new_numbers: Vec<usize> = new.iter().map(&mut number).collect();

    let mut matches = Vec::new();
    for op in similar::capture_diff_slices(Algorithm::Myers, &old_numbers, &new_numbers) {
        let (tag, from, to) = op.as_tag_tuple();
        if tag == DiffTag::Equal || from.len() == to.len() {
            matches.extend(from.zip(to));
        } else if tag == DiffTag::Replace {
            let removed: Vec<_> = old[from.clone()].iter().collect();
            let added: Vec<_> = new[to.clone()].iter().collect();
            let similar = similar_pairs(&removed, &added).into_iter();
            matches.extend(similar.map(|(i, j)| (from.start + i, to.start + j)));
        }
    }
    interleave(matches, old.len(), new.len())
}

/// Keeps the matches that do not cross an earlier one, and fills in the unmatched indices.
fn interleave(mut matches: Vec<(usize, usize)>, old_len: usize, new_len: usize) -> Vec<Pair> {
    matches.sort_unstable();
    let mut pairs = Vec::new();
    let (mut next_old, mut next_new) = (0, 0);
    for (i, j) in matches {
        if j >= next_new {
            pairs.extend((next_old..i).map(|i| (Some(i), None)));
            pairs.extend((next_new..j).map(|j| (None, Some(j))));
            pairs.push((Some(i), Some(j)));
            (next_old, next_new) = (i + 1, j + 1);
        }
    }
    pairs.extend((next_old..old_len).map(|i| (Some(i), None)));
    pairs.extend((next_new..new_len).map(|j| (None, Some(j))));
    pairs
}

/// Removed elements, then the new side in its order.
pub fn sets(old: &[Value], new: &[Value]) -> Vec<Pair> {
    let known = old.iter().zip(0..).filter(|(v, _)| v.is_wholly_known());
    let positions: HashMap<&Value, usize> = known.collect();
    let mut sources: Vec<_> = new.iter().map(|v| positions.get(v).copied()).collect();
    let unused = |sources: &[Option<usize>]| {
        let used: HashSet<_> = sources.iter().flatten().collect();
        let unused = (0..old.len()).filter(|i| !used.contains(i));
        unused.collect::<Vec<usize>>()
    };

    let removed = unused(&sources);
    let added: Vec<usize> = (0..new.len()).filter(|j| sources[*j].is_none()).collect();
    let removed_values: Vec<_> = removed.iter().map(|i| &old[*i]).collect();
    let added_values: Vec<_> = added.iter().map(|j| &new[*j]).collect();
    for (i, j) in similar_pairs(&removed_values, &added_values) {
        sources[added[j]] = Some(removed[i]);
    }

    let gone = unused(&sources).into_iter().map(|i| (Some(i), None));
    gone.chain(sources.into_iter().zip((0..).map(Some)))
        .collect()
}

/// Pairs up containers that have leaves in common, the best matches first.
fn similar_pairs(old: &[&Value], new: &[&Value]) -> Vec<(usize, usize)> {
    let has_parts = |value: &Value| value.children().next().is_some();
    if let ([old], [new]) = (old, new) {
        return Vec::from_iter((has_parts(old) && has_parts(new)).then_some((0, 0)));
    }
    let mut old: Vec<_> = old.iter().map(|value| leaves(value)).collect();
    let mut new: Vec<_> = new.iter().map(|value| leaves(value)).collect();
    keep_shared(&mut old, &new);
    keep_shared(&mut new, &old);
    add_combinations(&mut old);
    add_combinations(&mut new);

    let (mut old_taken, mut new_taken) = (vec![false; old.len()], vec![false; new.len()]);
    let mut pairs = Vec::new();
    for (_, i, j) in candidates(&old, &new) {
        if !old_taken[i] && !new_taken[j] {
            (old_taken[i], new_taken[j]) = (true, true);
            pairs.push((i, j));
        }
    }
    pairs
}

/// Possible pairs, the highest score first. The rarer a shared leaf, the more it scores.
fn candidates(old: &[Vec<u64>], new: &[Vec<u64>]) -> Vec<(usize, usize, usize)> {
    let mut holders: HashMap<u64, Vec<usize>> = HashMap::new();
    for (i, leaves) in old.iter().enumerate() {
        for leaf in leaves {
            holders.entry(*leaf).or_default().push(i);
        }
    }
    let mut candidates = Vec::new();
    for (j, leaves) in new.iter().enumerate() {
        let mut scores: HashMap<usize, usize> = HashMap::new();
        let sharers = leaves.iter().filter_map(|leaf| holders.get(leaf));
        for sharers in sharers.filter(|sharers| sharers.len() <= MAX_SHARERS) {
            for i in sharers {
                *scores.entry(*i).or_default() += MAX_SHARERS * MAX_SHARERS / sharers.len();
            }
        }
        candidates.extend(scores.into_iter().map(|(i, score)| (score, i, j)));
    }
    candidates.sort_unstable_by_key(|&(score, i, j)| (std::cmp::Reverse(score), i, j));
    candidates
}

fn keep_shared(side: &mut [Vec<u64>], other: &[Vec<u64>]) {
    let shared: HashSet<_> = other.iter().flatten().collect();
    for leaves in side {
        leaves.retain(|leaf| shared.contains(leaf));
    }
}

/// A port and a range may each be common while the two together are not, so an element's leaves
/// taken together count as one more leaf.
fn add_combinations(side: &mut [Vec<u64>]) {
    for leaves in side.iter_mut().filter(|leaves| !leaves.is_empty()) {
        leaves.push(hash(&*leaves));
    }
}

/// A hash of each leaf of a container with its place. Nulls, unknowns and empty strings say nothing
/// about which element this is.
fn leaves(element: &Value) -> Vec<u64> {
    fn collect(value: &Value, place: u64, found: &mut Vec<u64>) {
        match value.data() {
            Data::Null(_) | Data::Unknown(..) => {}
            Data::String(text) if text.is_empty() => {}
            Data::Bool(_) | Data::Number(_) | Data::String(_) => found.push(hash(&(place, value))),
            _ => {
                for (step, child) in value.steps() {
                    collect(child, hash(&(place, step.name())), found);
                }
            }
        }
    }
    let mut found = Vec::new();
    if element.children().next().is_some() {
        collect(element, 0, &mut found);
    }
    found.sort_unstable();
    found.dedup();
    found
}

fn hash(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
