use super::*;
use crate::state::tests::{address, entry};

fn snapshot(addresses: &str) -> Snapshot {
    let mut snapshot = Snapshot::default();
    for text in addresses.split(' ') {
        snapshot.state.set(&address(text), entry(text));
    }
    snapshot
}

fn listed(snapshot: &Snapshot) -> String {
    let addresses: Vec<_> = snapshot
        .state
        .instances
        .keys()
        .map(ToString::to_string)
        .collect();
    addresses.join(" ")
}

#[test]
fn moves_follow_terraform() {
    for (before, from, to, after) in [
        ("a.x", "a.x", "a.y", "a.y"),
        (
            "a.x[0] a.x[1]",
            "a.x",
            "module.m.a.y",
            "module.m.a.y[0] module.m.a.y[1]",
        ),
        ("a.x[0] a.x[1]", "a.x[1]", "a.y", "a.x[0] a.y"),
        ("a.x", "a.x", r#"a.x["k"]"#, r#"a.x["k"]"#),
        ("a.x[0]", "a.x", "module.m", "module.m.a.x[0]"),
        (
            "module.m[0].a.x module.mm.a.x",
            "module.m",
            "module.n",
            "module.mm.a.x module.n[0].a.x",
        ),
        (
            "module.m.module.k.a.x",
            "module.m",
            "module.m[0]",
            "module.m[0].module.k.a.x",
        ),
        (
            "module.m.a.x",
            "module.m",
            "module.p.module.m",
            "module.p.module.m.a.x",
        ),
        (
            "a.x a.y",
            "a.x",
            "a.y",
            "The state already has an object at a.y",
        ),
        ("a.x[0]", "a.x", "a.y[0]", "The state has nothing at a.x"),
        ("a.x", "a.x", "b.x", "Cannot move a.x to b.x"),
        ("a.x", "a.x", "data.a.x", "Cannot move a.x to data.a.x"),
    ] {
        let mut moved = snapshot(before);
        match rename(&mut moved, &from.parse().unwrap(), &to.parse().unwrap()) {
            Ok(_) => assert_eq!(listed(&moved), after),
            Err(error) => assert_eq!((&*error[0].summary, &*listed(&moved)), (after, before)),
        }
        assert_eq!(untracked(&snapshot(before).state, &moved.state), []);
    }
}

#[test]
fn dependencies_follow_a_move() {
    let mut moved = snapshot("a.x b.user");
    let user = moved.state.instances.get_mut(&address("b.user")).unwrap();
    Arc::make_mut(user.current.as_mut().unwrap()).dependencies = [address("a.x").config()].into();
    rename(&mut moved, &"a.x".parse().unwrap(), &"a.y".parse().unwrap()).unwrap();
    let user = moved.state.current(&address("b.user")).unwrap();
    assert_eq!(*user.dependencies, [address("a.y").config()]);
}

#[test]
fn removing_takes_all_that_is_selected_or_nothing() {
    let mut left = snapshot("a.x[0] a.x[1] a.y module.m.a.x");
    let targets = ["a.x", "module.m", "a.z"].map(|text| text.parse().unwrap());
    assert!(remove(&mut left, &targets).is_err());
    assert_eq!(remove(&mut left, &targets[..2]).unwrap().len(), 3);
    assert_eq!(listed(&left), "a.y");
}

#[test]
fn a_replaced_object_is_untracked_by_going_back() {
    let earlier = snapshot("a.kept a.replaced");
    let mut current = snapshot("a.kept a.new data.a.read");
    current.state.set(&address("a.replaced"), entry("another"));
    let lost = untracked(&current.state, &earlier.state);
    assert_eq!(
        lost,
        [(&address("a.new"), None), (&address("a.replaced"), None)]
    );
}
