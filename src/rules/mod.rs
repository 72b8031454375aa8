//! What providers cannot tell us about their attributes, as data. `docs/rules.md` gives the syntax.

mod bindings;
mod check;
mod clause;
mod helpers;
pub mod modules;
mod parse;
mod pattern;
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

pub use bindings::Bindings;
pub use check::exists;
pub use clause::{Clause, Inquiry, Kind, Listing, WitnessSource};
pub use pattern::matches;

/// Each embedded file: its pack, its name and its text, sorted by name.
const PACK_FILES: &[(&str, &str, &str)] = include!(concat!(env!("OUT_DIR"), "/packs.rs"));

/// The pack that speaks of every provider's types. Any other is for the types that it prefixes.
const CONVENTIONS: &str = "conventions";

/// The user's rules and the embedded packs.
pub struct Rules {
    own: Vec<Rc<Rule>>,
    /// Those in force, with the conventions last.
    packs: Vec<Pack>,
    by_type: RefCell<HashMap<Name, Rc<TypeRules>>>,
}

struct Pack {
    name: &'static str,
    rules: OnceCell<Result<Vec<Rc<Rule>>>>,
}

struct Rule {
    /// Types with `|` between them, in which `*` stands for any text.
    pattern: Name,
    span: Span,
    id: Option<bindings::RuleExpr>,
    clauses: Vec<Clause>,
}

/// The rules for one type, the user's first.
#[derive(Default)]
pub struct TypeRules(Vec<Rc<Rule>>);

/// A rule as plain data, with its expressions as they were written.
pub struct RuleSummary {
    pub pattern: Name,
    /// `None` for one of the user's.
    pub pack: Option<&'static str>,
    pub span: Span,
    pub id: Option<String>,
    pub clauses: Vec<ClauseSummary>,
}

pub struct ClauseSummary {
    pub kind: &'static str,
    pub attributes: Vec<String>,
    pub when: Option<String>,
    pub reason: String,
}

impl Rules {
    pub fn load(settings: &Settings) -> Result<Self> {
        Self::new(
            &settings.rules,
            &settings.disabled_packs,
            &settings.working_dir,
        )
    }

    fn new(
        blocks: &[syntax::Block],
        disabled: &[(String, Span)],
        dir: &WorkingDir,
    ) -> Result<Self> {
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
            rules: OnceCell::new(),
        };
        let own = errors.absorb(parse::rules(blocks, dir)).unwrap_or_default();
        errors.or(Self {
            own,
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
    pub fn describe(&self, type_name: Option<&str>) -> Result<Vec<RuleSummary>> {
        let rules = self.matching(type_name)?.into_iter();
        Ok(rules.map(|(pack, rule)| rule.summary(pack)).collect())
    }

    fn matching(&self, type_name: Option<&str>) -> Result<Vec<(Option<&'static str>, &Rc<Rule>)>> {
        let mut rules: Vec<_> = self.own.iter().map(|rule| (None, rule)).collect();
        for pack in &self.packs {
            if type_name.is_none_or(|name| pack.name == CONVENTIONS || prefix(name) == pack.name) {
                rules.extend(pack.rules()?.iter().map(|rule| (Some(pack.name), rule)));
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
                // No pack reads a file, so any folder will do.
                rules.extend(parse::rules(
                    &body.content(&|_| None)?.blocks,
                    &WorkingDir::default(),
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

    fn summary(&self, pack: Option<&'static str>) -> RuleSummary {
        let text = |expr: &bindings::RuleExpr| expr.syntax.span.text().to_owned();
        let clause = |clause: &Clause| ClauseSummary {
            kind: clause.kind.name(),
            attributes: clause.attributes.iter().map(|a| a.join(".")).collect(),
            when: clause.when.as_ref().map(text),
            reason: clause.reason.clone(),
        };
        RuleSummary {
            pattern: self.pattern.clone(),
            pack,
            span: self.span.clone(),
            id: self.id.as_ref().map(text),
            clauses: self.clauses.iter().map(clause).collect(),
        }
    }
}

impl TypeRules {
    pub fn clauses(&self) -> impl Iterator<Item = &Clause> {
        self.0.iter().flat_map(|rule| &rule.clauses)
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
            .filter(|c| matches!(c.kind, Kind::Equivalent | Kind::Read(_)));
        clauses.any(|clause| clause.depth_in(std::slice::from_ref(name)).is_some())
    }

    pub fn answers_warning(&self, summary: &str) -> bool {
        self.clauses().any(|clause| match clause.kind {
            Kind::Module { module, .. } => module.answers_warnings.contains(&summary),
            _ => false,
        })
    }

    /// The first ID that a rule can derive. It is sensitive if what it is made of is.
    pub fn derive_id(&self, config: &Value) -> Option<Value> {
        let bindings = Bindings::of_marked(config);
        self.0.iter().find_map(|rule| {
            let id = bindings.evaluate(rule.id.as_ref()?).ok()?;
            let id = convert(&id, &Type::String).ok()?;
            id.as_str().is_some_and(|id| !id.is_empty()).then_some(id)
        })
    }
}
