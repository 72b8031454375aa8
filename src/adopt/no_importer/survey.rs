//! Finds out which of the values that were taken from the block Read really looks at.
//!
//! Each argument is replaced by a decoy in turn:
//!
//! | Read returns | The argument |
//! |---|---|
//! | No object | Is how Read finds the object. This is the proof that Read looks, and that the object exists. |
//! | What it returned before | Is read. For a required argument that is proof too, unless Read can have taken it from the ID or from another argument. |
//! | The decoy | Is not read. It is blanked, as an importer would leave it, and adoption goes on as usual. |

use crate::adopt::evidence::Finding;
use crate::adopt::probe::{Presets, Prober};
use crate::adopt::reply::Reply;
use crate::adopt::values::{alike, counterpart, emptied, names_along, near_decoy};
use crate::provider::Object;
use crate::rules::{Bindings, Kind, TypeRules};
use crate::schema::Block;
use crate::state::Evidence;
use crate::value::{Path, Value, is_blank, overlay};

const FINDS: &str = "The type has no importer, and the provider finds the object by this value.";
const NAMES: &str = "The type has no importer, and a rule says that this value is part of what \
                     names the object.";

/// An argument's path, and the value that Read returned for it.
type Argument = (Path, Value);

/// What the decoys showed.
#[derive(Default)]
pub struct Survey {
    /// Read has been shown to look at a live object.
    pub has_proof: bool,
    /// The arguments that say which object the block means.
    pub naming: Vec<(Path, Finding)>,
    /// Blanks for the arguments that Read does not look at.
    pub unread: Presets,
    /// Those that stay in the state although nothing confirmed them.
    pub unconfirmed: Vec<Path>,
}

pub struct Surveyor<'a> {
    pub prober: &'a Prober<'a>,
    pub rules: &'a TypeRules,
    pub block: &'a Block,
    /// What Read made of the block, without marks.
    pub object: &'a Object,
}

impl Surveyor<'_> {
    pub async fn survey(&self, config: &Value) -> Survey {
        let arguments = self.given_values(config);
        let decoys: Vec<_> = arguments.iter().map(decoy_for).collect();
        let replies = self.prober.read_each(self.object, &decoys).await;
        let tried: Vec<_> = arguments.into_iter().zip(replies).collect();
        let has_proof =
            tried.iter().any(|(it, reply)| self.is_proof(it, reply)) || self.is_found_by_id().await;
        let mut survey = Survey {
            has_proof,
            ..Survey::default()
        };
        let mut blanks = Vec::new();
        for (argument, reply) in tried {
            let (path, value) = &argument;
            match reply {
                Reply::Given(read) if self.is_restored(&argument, &read) => {}
                Reply::Gone | Reply::Another if has_proof => {
                    let finding = Finding::inferred(Evidence::Read, FINDS);
                    survey.naming.push((path.clone(), finding));
                }
                // The block's object is the one that has this value, whatever Read does with another.
                _ if has_proof && self.has_clause(path, |it| matches!(it, Kind::Distinguishes)) => {
                    let finding = Finding::stated(Evidence::Read, NAMES);
                    survey.naming.push((path.clone(), finding));
                }
                // Where a rule says that the argument is not read, no decoy is needed to show it.
                Reply::Failed(_) if !self.has_clause(path, Kind::takes_on_trust) => {
                    survey.unconfirmed.push(path.clone());
                }
                _ => blanks.push(vec![(path.clone(), emptied(value))]),
            }
        }
        let replies = self.prober.read_each(self.object, &blanks).await;
        for (blank, reply) in blanks.into_iter().flatten().zip(replies) {
            match reply {
                Reply::Given(_) => survey.unread.push(blank),
                _ => survey.unconfirmed.push(blank.0),
            }
        }
        survey
    }

    /// What Read returned for each argument that the block sets. One that differs from the block has
    /// not been read for all that, since the provider may only have normalised it.
    fn given_values(&self, config: &Value) -> Vec<Argument> {
        let (read, config, mut given) = (&self.object.value, config.unmarked_deep(), Vec::new());
        read.walk(&mut |path, value| {
            let attribute = self.block.attribute_at(path);
            if attribute.is_none_or(|it| it.nested.is_some()) {
                return true;
            }
            if !counterpart(read, path, &config).is_null() && !is_blank(value) {
                given.push((path.clone(), value.clone()));
            }
            false
        });
        given
    }

    /// Whether the reply to an argument's decoy shows that Read looks at a live object.
    fn is_proof(&self, argument: &Argument, reply: &Reply<Value>) -> bool {
        // Read may put a constant in an optional argument without looking at anything.
        let attribute = self.block.attribute_at(&argument.0);
        match reply {
            Reply::Gone => true,
            Reply::Given(read) => {
                attribute.is_some_and(|it| it.required)
                    && self.is_restored(argument, read)
                    && self.is_unique(argument)
            }
            Reply::Another | Reply::Failed(_) => false,
        }
    }

    async fn is_found_by_id(&self) -> bool {
        let Some(id) = self.object.value.get("id") else {
            return false;
        };
        let decoy = decoy_for(&(Path::attr("id"), id.clone()));
        matches!(self.prober.read(self.object, &decoy).await, Reply::Gone)
    }

    fn is_restored(&self, (path, value): &Argument, read: &Value) -> bool {
        alike(&counterpart(&self.object.value, path, read), value)
    }

    /// Whether the value has a string that Read cannot have cut from the ID or from another attribute.
    fn is_unique(&self, (path, value): &Argument) -> bool {
        let rest = overlay(&self.object.value, &[(path.clone(), emptied(value))]);
        let others = lowercase_strings(&rest);
        let is_elsewhere = |text: &String| others.iter().any(|other| other.contains(text));
        !lowercase_strings(value).iter().all(is_elsewhere)
    }

    /// Whether a clause of some kind applies to the argument.
    fn has_clause(&self, path: &Path, is_kind: fn(&Kind) -> bool) -> bool {
        let (object, names) = (&self.object.value, names_along(path));
        let value = counterpart(object, path, object);
        let bindings = Bindings::new(object, object).at_path(path, &value, &value);
        let mut clauses = self.rules.clauses().filter(|it| is_kind(&it.kind));
        clauses.any(|clause| clause.depth_in(&names).is_some() && clause.applies(&bindings))
    }
}

fn decoy_for((path, value): &Argument) -> Presets {
    vec![(path.clone(), near_decoy(value))]
}

fn lowercase_strings(value: &Value) -> Vec<String> {
    let mut strings = Vec::new();
    value.walk(&mut |_, part| {
        strings.extend(part.as_str().map(str::to_lowercase));
        true
    });
    strings
}
