//! Finds the targets that select an instance, in a time that does not grow with their number.

use std::collections::HashMap;

use super::{Instance, Key, Resource, Target};
use crate::value::Name;

/// Values in the order of their insertion, each filed under a [`Target`].
#[derive(Clone, Debug)]
pub struct TargetMap<T> {
    values: Vec<T>,
    root: Level,
}

/// The positions of the targets that lie in one module instance.
#[derive(Clone, Debug, Default)]
struct Level {
    /// Those that name the module itself.
    whole: Vec<usize>,
    resources: HashMap<(Resource, Key), Vec<usize>>,
    calls: HashMap<(Name, Key), Level>,
}

/// The keys with which a target can select an instance that has `key`.
fn selecting(key: &Key) -> impl Iterator<Item = Key> {
    let own = (*key != Key::None).then(|| key.clone());
    own.into_iter().chain([Key::None])
}

impl Level {
    /// `steps` lead from this level to the module of `instance`.
    fn collect(&self, steps: &[(Name, Key)], instance: &Instance, found: &mut Vec<usize>) {
        found.extend(&self.whole);
        let Some(((call, key), below)) = steps.split_first() else {
            let named = |key| self.resources.get(&(instance.resource.clone(), key));
            return found.extend(selecting(&instance.key).filter_map(named).flatten());
        };
        for level in selecting(key).filter_map(|key| self.calls.get(&(call.clone(), key))) {
            level.collect(below, instance, found);
        }
    }
}

impl<T> Default for TargetMap<T> {
    fn default() -> Self {
        Self {
            values: Vec::new(),
            root: Level::default(),
        }
    }
}

impl<T> TargetMap<T> {
    pub fn insert(&mut self, target: &Target, value: T) {
        let steps = target.module().steps().iter();
        let level = steps.fold(&mut self.root, |level, step| {
            level.calls.entry(step.clone()).or_default()
        });
        let positions = match target {
            Target::Module(_) => &mut level.whole,
            Target::Resource(Instance { resource, key, .. }) => {
                let name = (resource.clone(), key.clone());
                level.resources.entry(name).or_default()
            }
        };
        positions.push(self.values.len());
        self.values.push(value);
    }

    pub fn values(&self) -> &[T] {
        &self.values
    }

    fn positions(&self, instance: &Instance) -> Vec<usize> {
        let mut found = Vec::new();
        self.root
            .collect(instance.module.steps(), instance, &mut found);
        found
    }

    /// Whether any target selects `instance`.
    pub fn selects(&self, instance: &Instance) -> bool {
        !self.positions(instance).is_empty()
    }

    /// The value of the earliest target that selects `instance`.
    pub fn first_selecting(&self, instance: &Instance) -> Option<&T> {
        self.values.get(self.positions(instance).into_iter().min()?)
    }

    /// The values of the targets that select none of `instances`.
    pub fn unmatched<'a>(&self, instances: impl IntoIterator<Item = &'a Instance>) -> Vec<&T> {
        let mut unmatched: Vec<Option<&T>> = self.values.iter().map(Some).collect();
        for position in instances.into_iter().flat_map(|it| self.positions(it)) {
            unmatched[position] = None;
        }
        unmatched.into_iter().flatten().collect()
    }
}

impl TargetMap<Target> {
    /// Each target filed under itself.
    pub fn of(targets: &[Target]) -> Self {
        let mut map = Self::default();
        for target in targets {
            map.insert(target, target.clone());
        }
        map
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_asking_each_target() {
        let modules = [
            "",
            "module.a.",
            "module.a[0].",
            "module.a[1].",
            "module.a[0].module.b.",
            "module.a.module.b[\"k\"].",
            "module.a[1].module.b[\"k\"].",
            "module.b.",
        ];
        let mut instances: Vec<Instance> = Vec::new();
        let mut targets: Vec<Target> = Vec::new();
        for module in modules {
            targets.extend(module.strip_suffix('.').map(|it| it.parse().unwrap()));
            for resource in ["t.x", "t.x[0]", "t.x[\"0\"]", "t.y", "data.t.x"] {
                instances.push(format!("{module}{resource}").parse().unwrap());
                targets.push(format!("{module}{resource}").parse().unwrap());
            }
        }
        for start in 0..targets.len() {
            let targets = &targets[start..];
            let map = TargetMap::of(targets);
            for instance in &instances {
                let first = targets.iter().find(|it| it.contains(instance));
                assert_eq!(map.first_selecting(instance), first, "{instance}");
                assert_eq!(map.selects(instance), first.is_some(), "{instance}");
                let others = targets.iter().filter(|it| !it.contains(instance));
                assert_eq!(map.unmatched([instance]), Vec::from_iter(others));
            }
        }
    }
}
