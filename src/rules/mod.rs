//! What providers cannot tell us about their attributes, as data. `docs/rules.md` gives the syntax.

mod bindings;
mod check;
mod clause;
mod helpers;
mod lookup;
pub mod modules;
mod parse;
mod pattern;
mod quantity;
mod summary;
#[cfg(test)]
pub mod tests;

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use crate::config::Settings;
use crate::diagnostic::{Diagnostic, Diagnostics, Result, Source, Span};
use crate::platform::WorkingDir;
use crate::syntax;
use crate::value::{Marks, Name, Path, Type, Value, convert};

pub use bindings::{Bindings, RuleExpr};
pub use check::exists;
pub use clause::{
    Clause, Consulted, Implication, Inquiry, Kind, Managers, Reimport, WitnessSource,
};
pub use lookup::{Absence, Calling, Finding, IdSource, Listing, Naming};
pub use pattern::matches;
pub use summary::{ClauseSummary, Provenance, RuleSummary};

/// Each embedded file: its pack, its name and its text, sorted by name.
const PACK_FILES: &[(&str, &str, &str)] = include!(concat!(env!("OUT_DIR"), "/packs.rs"));

/// The pack that speaks of every provider's types. Any other is for the types that it prefixes.
const CONVENTIONS: &str = "conventions";

/// The project's own rules, the packs that it names as files, and the embedded packs.
pub struct Rules {
    own: Vec<Rc<Rule>>,
    /// Those of `pack_files`.
    shared: Vec<Rc<Rule>>,
    /// Those in force, with the conventions last.
    packs: Vec<Pack>,
    by_type: RefCell<HashMap<Name, Rc<TypeRules>>>,
}

struct Pack {
    name: &'static str,
    /// Where the paths of a block's files start from, for the rules that read them.
    working_dir: WorkingDir,
    rules: OnceCell<Result<Vec<Rc<Rule>>>>,
}

struct Rule {
    /// Types with `|` between them, in which `*` stands for any text.
    pattern: Name,
    span: Span,
    id: Option<bindings::RuleExpr>,
    /// The clauses name every argument that the type's Read does not report.
    examined: bool,
    /// The type's importer is of no use, so its objects are adopted from their blocks.
    from_block: bool,
    /// Whether reading or planning the type can depend on the provider's working folder.
    uses_folder: Option<bool>,
    /// For the errors of its importer, while matching.
    absent: Absence,
    /// What the file for its generated blocks is called.
    service: Option<Name>,
    /// Those that any `implied` clause or `id` for the type can name.
    witnesses: Vec<(Name, WitnessSource)>,
    clauses: Vec<Clause>,
}

/// The rules for one type, the user's first.
#[derive(Default)]
pub struct TypeRules(Vec<Rc<Rule>>);

impl Rules {
    pub fn load(settings: &Settings) -> Result<Self> {
        let (disabled, dir) = (&settings.disabled_packs, &settings.working_dir);
        let mut errors = Diagnostics::default();
        let mut names: Vec<_> = PACK_FILES.iter().map(|(pack, ..)| *pack).collect();
        names.sort_by_key(|name| (*name == CONVENTIONS, *name));
        names.dedup();
        for (name, span) in disabled {
            if !names.contains(&name.as_str()) {
                let error = Diagnostic::error(format!("There is no rule pack named {name:?}"));
                let help = format!("The packs are: {}.", names.join(", "));
                errors.push(error.at(span).help(help));
            }
        }
        names.retain(|pack| disabled.iter().all(|(name, _)| name != pack));
        let pack = |name| Pack {
            name,
            working_dir: dir.clone(),
            rules: OnceCell::new(),
        };
        let mut parse = |blocks| errors.absorb(parse::rules(blocks, dir)).unwrap_or_default();
        let (own, shared) = (parse(&settings.rules), parse(&settings.shared_rules));
        errors.or(Self {
            own,
            shared,
            packs: names.into_iter().map(pack).collect(),
            by_type: RefCell::default(),
        })
    }

    pub fn for_type(&self, type_name: &str) -> Result<Rc<TypeRules>> {
        if let Some(known) = self.by_type.borrow().get(type_name) {
            return Ok(known.clone());
        }
        let rules = self.matching(Some(type_name))?.into_iter();
        let rules = Rc::new(TypeRules(rules.map(|(_, rule)| rule.clone()).collect()));
        let mut by_type = self.by_type.borrow_mut();
        by_type.insert(type_name.into(), rules.clone());
        Ok(rules)
    }

    /// Whether a `list` clause is for this type. It is quick enough to ask of every type of a provider.
    pub fn has_listing(&self, type_name: &str) -> bool {
        let packs = self
            .packs
            .iter()
            .filter(|pack| pack.name == prefix(type_name));
        let built_in = packs.filter_map(|pack| pack.rules().ok()).flatten();
        let mut rules = self.own.iter().chain(&self.shared).chain(built_in);
        rules.any(|rule| {
            rule.clauses
                .iter()
                .any(|it| matches!(it.kind, Kind::List(_)))
                && rule.matches(type_name)
        })
    }

    pub fn has_secrets(&self, type_name: &str) -> bool {
        let rules = self.for_type(type_name).unwrap_or_default();
        rules.clauses().any(|c| matches!(c.kind, Kind::Secret))
    }

    /// `object` with a mark on each part that a rule calls secret. The marks are for display alone:
    /// in a state, they would make other tools plan an update.
    pub fn conceal(&self, type_name: &str, object: &Value) -> Value {
        let rules = self.for_type(type_name).unwrap_or_default();
        let mut marks = Vec::new();
        for clause in rules.clauses().filter(|c| matches!(c.kind, Kind::Secret)) {
            let bindings = Bindings::new(object, object);
            let is_secret = &mut |_: &Path, part: &Value| {
                (!part.is_null() && clause.applies(&bindings.at(part, part))).then(|| part.clone())
            };
            let parts = clause.replacements(object, is_secret).into_iter();
            marks.extend(parts.map(|(path, _)| (path, Marks::SENSITIVE)));
        }
        object.with_path_marks(&marks)
    }

    /// The rules in force for a type, or for all types, in the order in which they are tried.
    fn matching(&self, type_name: Option<&str>) -> Result<Vec<(Provenance, &Rc<Rule>)>> {
        let own = self.own.iter().map(|rule| (Provenance::Own, rule));
        let shared = self.shared.iter().map(|rule| (Provenance::PackFile, rule));
        let mut rules: Vec<_> = own.chain(shared).collect();
        for pack in &self.packs {
            if type_name.is_none_or(|name| pack.name == CONVENTIONS || prefix(name) == pack.name) {
                let provenance = Provenance::BuiltIn(pack.name);
                rules.extend(pack.rules()?.iter().map(|rule| (provenance, rule)));
            }
        }
        rules.retain(|(_, rule)| type_name.is_none_or(|name| rule.matches(name)));
        Ok(rules)
    }
}

/// By convention, the name of a type's provider.
fn prefix(type_name: &str) -> &str {
    type_name.split('_').next().unwrap_or_default()
}

impl Pack {
    fn rules(&self) -> Result<&[Rc<Rule>]> {
        let parse = || {
            let mut rules = Vec::new();
            for (_, name, text) in PACK_FILES.iter().filter(|(pack, ..)| *pack == self.name) {
                let body = syntax::parse_body(&Source::new(*name, *text))?;
                rules.extend(parse::rules(
                    &body.content(&|_| None)?.blocks,
                    &self.working_dir,
                )?);
            }
            Ok(rules)
        };
        let rules = self.rules.get_or_init(parse);
        rules.as_deref().map_err(Diagnostics::clone)
    }
}

impl Rule {
    fn alternatives(&self) -> impl Iterator<Item = &str> {
        self.pattern.split('|').map(str::trim)
    }

    fn matches(&self, type_name: &str) -> bool {
        let mut alternatives = self.alternatives();
        alternatives.any(|alternative| pattern::matches(alternative, type_name))
    }
}

impl TypeRules {
    pub fn clauses(&self) -> impl Iterator<Item = &Clause> {
        self.0.iter().flat_map(|rule| &rule.clauses)
    }

    /// Each clause, with the position of its rule.
    pub fn clauses_by_rule(&self) -> impl Iterator<Item = (usize, &Clause)> {
        let rules = self.0.iter().enumerate();
        rules.flat_map(|(position, rule)| rule.clauses.iter().map(move |it| (position, it)))
    }

    pub fn witness(&self, name: &str) -> Option<&WitnessSource> {
        let mut witnesses = self.0.iter().flat_map(|rule| &rule.witnesses);
        Some(&witnesses.find(|(known, _)| &**known == name)?.1)
    }

    /// Whether the importer's errors only say that there is no such object.
    pub fn says_absent(&self, errors: &[Diagnostic]) -> bool {
        self.0.iter().any(|rule| rule.absent.explains(errors))
    }

    pub fn service(&self) -> Option<&Name> {
        self.0.iter().find_map(|rule| rule.service.as_ref())
    }

    /// Unless a rule says otherwise, it has to be expected.
    pub fn may_use_folder(&self) -> bool {
        let mut stated = self.0.iter().filter_map(|rule| rule.uses_folder).peekable();
        stated.peek().is_none() || stated.any(|uses_folder| uses_folder)
    }

    /// Whether the type's objects exist only in a state.
    pub fn is_state_only(&self) -> bool {
        self.clauses()
            .any(|it| matches!(it.kind, Kind::StateOnly { .. }))
    }

    pub fn skips_importer(&self) -> bool {
        self.0.iter().any(|rule| rule.from_block)
    }

    pub fn corrects_reads(&self) -> bool {
        self.clauses().any(|clause| clause.kind.is_overwritten())
    }

    /// Whether the clauses name every argument that the type's Read does not report.
    pub fn is_examined(&self) -> bool {
        let is_state_only = |clause: &Clause| matches!(clause.kind, Kind::StateOnly { .. });
        self.0.iter().any(|rule| rule.examined) || self.clauses().any(is_state_only)
    }

    /// The reason why the type must not be probed, if there is one.
    pub fn forbids_probing(&self) -> Option<&str> {
        let clause = self.clauses().find(|c| matches!(c.kind, Kind::NoProbe))?;
        Some(&clause.reason)
    }

    /// Whether a clause may have the whole of this attribute or block preset.
    pub fn forces_preset(&self, names: &[Name]) -> bool {
        let mut clauses = self.clauses();
        clauses.any(|clause| clause.kind.forces_preset() && clause.depth_in(names).is_some())
    }

    /// Whether a clause can show another spelling of a top-level attribute to be the same.
    pub fn respells(&self, name: &Name) -> bool {
        let mut clauses = self
            .clauses()
            .filter(|c| matches!(c.kind, Kind::Equivalent { .. } | Kind::Read(_)));
        clauses.any(|clause| clause.covers_attribute(name))
    }

    pub fn answers_warning(&self, summary: &str) -> bool {
        self.clauses().any(|clause| match clause.kind {
            Kind::Module { module, .. } => module.answers_warnings.contains(&summary),
            _ => false,
        })
    }

    /// The `id` expressions, in the order in which they are tried.
    pub fn ids(&self) -> impl Iterator<Item = &RuleExpr> {
        self.0.iter().filter_map(|rule| rule.id.as_ref())
    }

    /// The first ID that a rule can derive from the block alone. It is sensitive if what it is made
    /// of is.
    pub fn derive_id(&self, config: &Value) -> Option<Value> {
        let bindings = Bindings::of_marked(config);
        self.ids()
            .find_map(|id| as_id(&bindings.evaluate(id).ok()?))
    }

    pub fn listing(&self) -> Option<(&Listing, &Clause)> {
        self.clauses().find_map(|clause| match &clause.kind {
            Kind::List(listing) => Some((listing, clause)),
            _ => None,
        })
    }
}

/// `value` as an import ID, if it is known and not empty.
pub fn as_id(value: &Value) -> Option<Value> {
    let id = convert(value, &Type::String).ok()?;
    id.as_str().is_some_and(|id| !id.is_empty()).then_some(id)
}
