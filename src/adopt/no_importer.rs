//! Adopts an object whose type has no importer.
//!
//! The prior state is built from the block, and read. That Read returns it proves nothing, since
//! many Reads return whatever they are given. So each argument is replaced by a decoy in turn:
//!
//! | Read returns | The argument |
//! |---|---|
//! | No object | Is how Read finds the object. This is the proof that Read looks, and that the object exists. |
//! | The configured value | Is read. For a required argument that is proof too, unless Read can have taken it from the ID or from another argument. |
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
use crate::rules::{Kind, TypeRules};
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
        let described = described(ops, config, key).await?;
        let Some(read) = ops.read(&described).await? else {
            return Ok(None);
        };
        let marks = SavedMarks::of(&[&read.value]);
        let prober = Prober::new(ops, &rules, &[config, &read.value])?;
        let read = unmarked_attributes(read);
        let given = given_values(&ops.schema().block, config, &read.value);
        let survey = match rules.forbids_probing() {
            None => survey(&prober, &rules, &ops.schema().block, &read, given).await,
            Some(_) => Survey {
                unread: given.iter().map(blanked).collect(),
                ..Survey::default()
            },
        };
        let mut bare = prober
            .read_back(&read, &survey.unread)
            .await
            .into_result()?;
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

/// The configured arguments that Read returned just as they were given to it.
fn given_values(block: &Block, config: &Value, read: &Value) -> Presets {
    let (config, mut given) = (config.unmarked_deep(), Presets::new());
    read.walk(&mut |path, value| {
        if block
            .attribute_at(path)
            .is_none_or(|it| it.nested.is_some())
        {
            return true;
        }
        if !is_blank(value) && *value == counterpart(read, path, &config) {
            given.push((path.clone(), value.clone()));
        }
        false
    });
    given
}

/// Whether a rule says that the argument tells objects apart, as a region does. The block's object
/// is then the one that has this value, whatever Read does with another.
fn names_the_object(rules: &TypeRules, path: &Path) -> bool {
    let mut clauses = rules
        .clauses()
        .filter(|it| matches!(it.kind, Kind::Distinguishes));
    clauses.any(|clause| clause.depth_in(&names_along(path)).is_some())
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
            _ if survey.has_proof && names_the_object(rules, path) => {
                survey.finding_by.push(path.clone());
            }
            Reply::Gone | Reply::Another if survey.has_proof => {
                survey.finding_by.push(path.clone());
            }
            Reply::Failed(_) => survey.unconfirmed.push(path.clone()),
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
