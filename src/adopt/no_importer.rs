//! Adopts an object whose type has no importer.
//!
//! The prior state is built from the block, and read. That Read returns it proves nothing, since
//! many Reads return whatever they are given. So each argument is replaced by a decoy in turn:
//!
//! | Read returns | The argument |
//! |---|---|
//! | No object | Is how Read finds the object. This is the proof that Read looks, and that the object exists. |
//! | What it returned before | Is read. For a required argument that is proof too, unless Read can have taken it from the ID or from another argument. |
//! | The decoy | Is not read. It is blanked, as an importer would leave it, and adoption goes on as usual. |

use super::defaults::with_defaults;
use super::evidence::Finding;
use super::policy::how_to_assume;
use super::probe::{Presets, Prober};
use super::repair::notes;
use super::reply::Reply;
use super::values::{alike, counterpart, emptied, names_along, near_decoy};
use super::{Adopter, Adoption, Candidate};
use crate::address::Instance;
use crate::diagnostic::{Diagnostic, Result};
use crate::diff::Verdict;
use crate::provider::{ImportKey, Object, Operations, SavedMarks, unmarked_attributes};
use crate::rules::{Bindings, Kind, TypeRules};
use crate::schema::{Block, IgnoreChanges};
use crate::state::Evidence;
use crate::value::{Path, Type, Value, is_blank, overlay};

const FINDS: &str = "The type has no importer, and the provider finds the object by this value.";
const NO_PROOF: &str = "The type has no importer, and nothing shows that the provider looks for \
                        the object, so it may not exist.";
const NEEDED: &str = "The type has no importer, and the provider neither confirms this value nor \
                      reads the object without it.";

/// What the decoys showed of the values that were taken from the block.
#[derive(Default)]
struct Survey {
    /// Read has been shown to look at a live object.
    has_proof: bool,
    finding_by: Vec<Path>,
    unread: Presets,
    /// Those that stay in the state although nothing confirmed them.
    unconfirmed: Vec<Path>,
}

impl Adopter {
    /// `None` if the provider says that the object does not exist.
    pub async fn adopt_from_block(
        &self,
        (ops, address): (&Operations, &Instance),
        (config, ignore): (&Value, &IgnoreChanges),
        key: &ImportKey,
    ) -> Result<Option<Adoption>> {
        let rules = self.rules.for_type(ops.type_name())?;
        if let Some(reason) = rules.forbids_probing() {
            let error = Diagnostic::error(format!("{} cannot be adopted", ops.type_name()))
                .detail(format!(
                    "It has no importer, and reading it may change something. {reason}"
                ))
                .help("Remove the import, so that `apply` creates the object anew.");
            return Err(error.into());
        }
        let described = described(ops, config, key).await?;
        let Some(read) = ops.read(&described).await? else {
            return Ok(None);
        };
        let marks = SavedMarks::of(&[&read.value]);
        let prober = Prober::new(ops, &rules, &[config, &read.value])?;
        let read = unmarked_attributes(read);
        let given = given_values(&ops.schema().block, config, &read.value);
        check_steady(&prober, config, &read).await?;
        let survey = survey(&prober, &rules, &ops.schema().block, &read, given).await;
        let mut bare = prober.read(&read, &survey.unread).await.into_result()?;
        bare.value = marks.put_on(&bare.value);
        let candidate = Candidate {
            ops,
            address,
            config,
            ignore,
            bare,
            recorded: None,
        };
        let mut adoption = self.adopt(candidate).await?;
        self.note_survey(address, &survey, &mut adoption)?;
        Ok(Some(adoption))
    }

    /// What has no proof cannot be shown as a change, so it is an error unless the user accepts it.
    /// A replacement with unverified values needs no error, as it is never stored.
    fn note_survey(
        &self,
        address: &Instance,
        survey: &Survey,
        adoption: &mut Adoption,
    ) -> Result<()> {
        let is_left_pending = adoption.planned.action == Verdict::Replace
            && (adoption.notes.iter()).any(|note| note.evidence == Evidence::Unverified);
        let id = Path::attr("id");
        let existence = (!survey.has_proof).then_some((&id, NO_PROOF));
        let unconfirmed = survey.unconfirmed.iter().map(|path| (path, NEEDED));
        for (path, reason) in existence.into_iter().chain(unconfirmed) {
            // Whoever vouches for a value of the object vouches for its existence.
            let vouched = (*path == id && self.assumes_for(address))
                .then(|| Finding::stated(Evidence::Assumed, reason));
            match self.assumptions.accept(address, path, reason).or(vouched) {
                Some(finding) => adoption.notes.push(notes::note(path, finding)),
                None if is_left_pending => {}
                None => {
                    let error =
                        Diagnostic::error(format!("{address} is unverified")).detail(reason);
                    return Err(error.help(how_to_assume(address, path)).into());
                }
            }
        }
        let finding = Finding::inferred(Evidence::Read, FINDS);
        let found_by = survey.finding_by.iter();
        (adoption.notes).extend(found_by.map(|path| notes::note(path, finding.clone())));
        adoption.notes = notes::tidy(std::mem::take(&mut adoption.notes));
        Ok(())
    }
}

/// The object that creating the block would give, as far as that is known beforehand.
async fn described(ops: &Operations, config: &Value, key: &ImportKey) -> Result<Object> {
    let value = with_defaults(ops, config).await?.unknown_as_null();
    let mut object = Object::from(SavedMarks::of(&[config]).without_ephemeral().put_on(&value));
    match key {
        ImportKey::Id(id) if value.get("id").is_some_and(|it| it.ty() == Type::String) => {
            object.value = overlay(&object.value, &[(Path::attr("id"), id.clone())]);
        }
        ImportKey::Id(_) => {}
        ImportKey::Identity(identity) => object.identity = Some(identity.clone()),
    }
    Ok(object)
}

/// Where one block stands for several things, a Read may report the first that differs from the
/// state. Reading its answer again then brings the configured value back, and would hide the difference.
async fn check_steady(prober: &Prober<'_>, config: &Value, read: &Object) -> Result<()> {
    let config = config.unmarked_deep();
    let differing = config.steps().filter(|(step, configured)| {
        let reported = read.value.child(step);
        !configured.is_null() && reported.is_some_and(|it| !alike(it, configured))
    });
    for (step, configured) in differing.collect::<Vec<_>>() {
        let again = prober.read(read, &[]).await.into_result()?;
        if again
            .value
            .child(&step)
            .is_some_and(|it| alike(it, configured))
        {
            let name = Path::from_iter([step]);
            let error = Diagnostic::error(format!(
                "The live `{name}` differs from the block in part"
            ))
            .detail("The provider reports another value on every read, so no state can show that.")
            .help("Make the live object agree with the block, or remove the import and apply.");
            return Err(error.into());
        }
    }
    Ok(())
}

/// The configured arguments that Read returned just as they were given to it, and the required ones
/// whatever it returned, since those can give the proof.
fn given_values(block: &Block, config: &Value, read: &Value) -> Presets {
    let (config, mut given) = (config.unmarked_deep(), Presets::new());
    read.walk(&mut |path, value| {
        let Some(attribute) = block.attribute_at(path).filter(|it| it.nested.is_none()) else {
            return true;
        };
        let configured = counterpart(read, path, &config);
        let is_given = *value == configured || (attribute.required && !configured.is_null());
        if is_given && !is_blank(value) {
            given.push((path.clone(), value.clone()));
        }
        false
    });
    given
}

/// Whether a clause of some kind applies to the argument.
fn has_clause(rules: &TypeRules, object: &Object, path: &Path, is_kind: fn(&Kind) -> bool) -> bool {
    let (object, names) = (&object.value, names_along(path));
    let value = counterpart(object, path, object);
    let bindings = Bindings::new(object, object).at_path(path, &value, &value);
    let mut clauses = rules.clauses().filter(|it| is_kind(&it.kind));
    clauses.any(|clause| clause.depth_in(&names).is_some() && clause.applies(&bindings))
}

fn blanked((path, value): &(Path, Value)) -> (Path, Value) {
    (path.clone(), emptied(value))
}

/// Whether the value has a string that Read cannot have cut from the ID or from another attribute.
fn is_unique(object: &Object, (path, value): &(Path, Value)) -> bool {
    let strings = |value: &Value| {
        let mut strings = Vec::new();
        value.walk(&mut |_, part| {
            strings.extend(part.as_str().map(str::to_lowercase));
            true
        });
        strings
    };
    let others = strings(&overlay(&object.value, &[(path.clone(), emptied(value))]));
    let is_elsewhere = |text: &String| others.iter().any(|other| other.contains(text));
    strings(value).iter().any(|text| !is_elsewhere(text))
}

async fn survey(
    prober: &Prober<'_>,
    rules: &TypeRules,
    block: &Block,
    object: &Object,
    given: Presets,
) -> Survey {
    let decoy = |(path, value): &(Path, Value)| vec![(path.clone(), near_decoy(value))];
    let decoys: Vec<_> = given.iter().map(decoy).collect();
    let replies = prober.read_each(object, &decoys).await;
    let mut survey = Survey {
        has_proof: replies.iter().any(|reply| matches!(reply, Reply::Gone)),
        ..Survey::default()
    };
    let is_restored = |(path, value): &(Path, Value), read: &Value| {
        alike(&counterpart(&object.value, path, read), value)
    };
    // Read may put a constant in an optional argument without looking at anything.
    let is_required = |path| block.attribute_at(path).is_some_and(|it| it.required);
    survey.has_proof |= given.iter().zip(&replies).any(|(given, reply)| {
        reply.given().is_some_and(|read| is_restored(given, read))
            && is_required(&given.0)
            && is_unique(object, given)
    });
    if let Some(id) = object.value.get("id").filter(|_| !survey.has_proof) {
        let reply = prober
            .read(object, &decoy(&(Path::attr("id"), id.clone())))
            .await;
        survey.has_proof = matches!(reply, Reply::Gone);
    }
    let mut blanks = Vec::new();
    for (given, reply) in given.iter().zip(replies) {
        let (path, _) = given;
        match reply {
            Reply::Given(read) if is_restored(given, &read) => {}
            // The block's object is the one that has this value, whatever Read does with another.
            _ if survey.has_proof
                && has_clause(rules, object, path, |it| matches!(it, Kind::Distinguishes)) =>
            {
                survey.finding_by.push(path.clone());
            }
            Reply::Gone | Reply::Another if survey.has_proof => {
                survey.finding_by.push(path.clone());
            }
            // Where a rule says that the argument is not read, no decoy is needed to show it.
            Reply::Failed(_) if !has_clause(rules, object, path, Kind::takes_on_trust) => {
                survey.unconfirmed.push(path.clone())
            }
            _ => blanks.push(vec![blanked(given)]),
        }
    }
    let replies = prober.read_each(object, &blanks).await;
    for (blank, reply) in blanks.into_iter().flatten().zip(replies) {
        match reply {
            Reply::Given(_) => survey.unread.push(blank),
            _ => survey.unconfirmed.push(blank.0),
        }
    }
    survey
}
