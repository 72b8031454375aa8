//! Seeded, on generated schemas and Read behaviours. The scripted provider's live object is the oracle.

use fastrand::Rng;
use serde_json::{Map, Value as Json, json};

use super::layout::{Field, Layout, Reads, partner};
use super::rules;
use super::world::{Adopted, World};
use crate::adopt::{Adopter, Policy};
use crate::diff::Verdict;
use crate::schema::Nesting;
use crate::state::Evidence;
use crate::value::{self, Path, Step, Type, Value};

const SEEDS: u64 = 600;

const BEHAVIOURS: [Reads; 5] = [
    Reads::Always,
    Reads::Never,
    Reads::WhenSetRemotely,
    Reads::WhenAsked,
    Reads::PrefersPrior,
];

/// From a small range, so that equal values are as common as different ones.
fn sample(rng: &mut Rng, ty: &Type) -> Json {
    let number = rng.u8(1..4);
    match ty {
        Type::Bool => json!(rng.bool()),
        Type::Number => json!(number),
        Type::String => json!(format!("v{number}")),
        Type::List(_) => json!(["x", format!("v{number}")]),
        _ if rng.bool() => json!({"k": format!("v{number}")}),
        _ => json!({"k": "v1", "more": format!("v{number}")}),
    }
}

fn field(rng: &mut Rng, name: &str) -> Field {
    let strings = [Type::list(Type::String), Type::map(Type::String)];
    let types = [
        [Type::Bool, Type::Number],
        [Type::String, Type::String],
        strings,
    ]
    .concat();
    let ty = rng.choice(types).unwrap();
    let mut field = Field::new(name, ty.clone(), rng.choice(BEHAVIOURS).unwrap());
    field.forces_replacement = rng.u8(..4) == 0;
    field.attribute.sensitive = rng.u8(..5) == 0;
    match rng.u8(..4) {
        0 => field.with(|a| (a.required, a.optional) = (true, false)),
        1 if ty.is_primitive() => {
            field.default(value::json::decode_implied(&sample(rng, &ty).to_string()).unwrap())
        }
        _ => field,
    }
}

fn layout(rng: &mut Rng, depth: u8) -> Layout {
    let count = rng.u8(1..5);
    let mut layout = Layout::of((0..count).map(|i| field(rng, &format!("f{i}"))));
    for i in 0..rng.u8(0..=depth) {
        let nestings = [Nesting::Single, Nesting::List, Nesting::Set, Nesting::Map];
        let nesting = rng.choice(nestings).unwrap();
        layout = layout.nest(&format!("b{i}"), nesting, self::layout(rng, depth - 1));
    }
    layout
}

/// A configuration and a live object, which differ in about one field of `1 / edits`.
fn objects(rng: &mut Rng, layout: &Layout, key: &str, edits: f64) -> (Json, Json) {
    let (mut config, mut live) = (Map::new(), Map::new());
    for field in &layout.fields {
        let ty = &field.attribute.ty;
        let configured = match field.attribute.required || rng.u8(..4) > 0 {
            _ if &*field.name == "key" => json!(key),
            true => sample(rng, ty),
            false => Json::Null,
        };
        let default = field.default.as_ref().filter(|_| configured.is_null());
        let meant = default.map_or(configured.clone(), value::json::to_json);
        let actual = match &*field.name == "key" || rng.f64() >= edits {
            true => meant,
            false if rng.bool() => Json::Null,
            false => sample(rng, ty),
        };
        config.insert(field.name.to_string(), configured);
        live.insert(field.name.to_string(), actual);
    }
    for (name, nesting, inner) in &layout.blocks {
        let keys = &["a", "b", "c"][..rng.usize(1..4)];
        let pairs = keys.iter().map(|key| objects(rng, inner, key, edits));
        let (configured, actual): (Vec<_>, Vec<_>) = pairs.unzip();
        let collect = |mut items: Vec<Json>| match nesting {
            Nesting::Single => items.swap_remove(0),
            Nesting::Map => keys.iter().copied().zip(items).collect(),
            _ => Json::Array(items),
        };
        config.insert(name.to_string(), collect(configured));
        live.insert(name.to_string(), collect(actual));
    }
    (config.into(), live.into())
}

/// The live object, the repaired state and the plan, at one place.
type Versions<'a> = [&'a Value; 3];

fn each_field(
    layout: &Layout,
    path: &Path,
    versions: Versions,
    visit: &mut impl FnMut(&Path, &Field, Versions),
) {
    let part = |name: &str| versions.map(|version| version.get(name).unwrap());
    for field in &layout.fields {
        visit(
            &path.join(Step::Attr(field.name.clone())),
            field,
            part(&field.name),
        );
    }
    for (name, nesting, inner) in &layout.blocks {
        let (path, blocks) = (path.join(Step::Attr(name.clone())), part(name));
        if *nesting == Nesting::Single {
            each_field(inner, &path, blocks, visit);
            continue;
        }
        for (step, live) in blocks[0].steps() {
            let elements = blocks.map(|blocks| partner(live, Some(blocks)).unwrap());
            each_field(inner, &path.join(step), elements, visit);
        }
    }
}

/// Counts the real differences that the plan does not show.
fn check_nothing_is_hidden(seed: u64, layout: &Layout, live: &Value, adoption: &Adopted) -> usize {
    let mut set_aside = 0;
    let versions = [live, &adoption.object.value, &adoption.planned.object.value];
    each_field(layout, &Path::default(), versions, &mut |path,
                                                         field,
                                                         [
        live,
        state,
        planned,
    ]| {
        let is_unset_zero = layout.legacy && planned.is_null() && value::is_zero(live);
        if live == planned || is_unset_zero || state != planned {
            return;
        }
        set_aside += 1;
        let on_trust = [Evidence::Directive, Evidence::Assumed, Evidence::Unchecked];
        let mut notes = adoption.notes.iter().filter(|n| path.starts_with(&n.path));
        let noted = notes.any(|note| on_trust.contains(&note.evidence));
        assert!(
            noted,
            "seed {seed}: {path} is hidden: {field:?} {:?}",
            adoption.notes
        );
        assert!(
            field.reads != Reads::Always,
            "seed {seed}: {path} overrules Read"
        );
    });
    set_aside
}

#[tokio::test]
async fn a_real_difference_is_a_change_or_has_a_note_and_adopting_twice_changes_nothing() {
    let (mut set_aside, mut unchanged) = (0, 0);
    for seed in 0..SEEDS {
        let rng = &mut Rng::with_seed(seed);
        let mut layout = layout(rng, 2);
        let edits = rng.choice([0.0, 0.1, 0.5]).unwrap();
        let (config, mut live) = objects(rng, &layout, "", edits);
        layout.legacy = rng.bool();
        let id =
            Field::text("id", Reads::Always).with(|a| (a.optional, a.computed) = (false, true));
        layout.fields.push(id);
        live["id"] = json!("thing");
        let (config, live) = (layout.object(&config), layout.object(&live));
        let policy = Policy {
            assume: Vec::new(),
            assume_unverified: rng.u8(..3) == 0,
            no_assume: rng.u8(..4) == 0,
        };
        let trusting = policy.assume_unverified;
        let adopter = Adopter::new(rules("").unwrap().into(), policy);
        let world = World::new(&layout, live.clone()).await;

        let (first, calls) = world.adopt(&adopter, &config, None).await;
        assert!(calls <= 16, "seed {seed}: {calls} calls");
        set_aside += check_nothing_is_hidden(seed, &layout, &live, &first);
        let is_unchanged = first.planned.verdict == Verdict::Unchanged;
        unchanged += usize::from(is_unchanged);
        if edits == 0.0 {
            let unverified = first
                .notes
                .iter()
                .any(|n| n.evidence == Evidence::Unverified);
            assert!(
                is_unchanged || (unverified && !trusting),
                "seed {seed}: a phantom"
            );
            let replaced = first.planned.verdict == Verdict::Replace;
            assert_eq!(
                first.blocked, replaced,
                "seed {seed}: a phantom replacement"
            );
        }

        let read = world.ops.read(&first.object).await.unwrap().unwrap();
        assert_eq!(read, first.object, "seed {seed}: the next read differs");
        for recorded in [None, Some(&first.object)] {
            let (second, _) = world.adopt(&adopter, &config, recorded).await;
            let notes = (&first.notes, &second.notes);
            assert_eq!(second.object, first.object, "seed {seed}: {notes:?}");
            assert_eq!(second.planned.object, first.planned.object, "seed {seed}");
        }
    }
    assert!(
        set_aside > 20 && unchanged > 50,
        "the generator misses the hard cases"
    );
}
