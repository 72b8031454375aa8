//! Makes the proposals: spells a value, with references where it belongs to another object.

use super::{Proposal, Scope, Tracer};
use crate::address::Quoted;
use crate::diagnostic::{Source, Span};
use crate::generate::Existing;
use crate::generate::compose::as_json;
use crate::generate::edit::{Obstacle, Wish};
use crate::generate::references::Index;
use crate::generate::render::traversal;
use crate::syntax::print::Term;
use crate::syntax::{self, Dialect, Edit, Editor, Expr, ExprKind};
use crate::value::{Data, Name, Value, is_blank};

/// A module's output that is shorter, or has no digit, may be equal to a value by chance.
const MIN_OUTPUT_LENGTH: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum References {
    Written,
    /// For where one would close a cycle.
    Avoided,
}

impl Tracer<'_> {
    /// `span` is in the file that `edit` is for.
    pub(super) fn propose(
        &mut self,
        span: &Span,
        scope: &Scope,
        edit: &dyn Fn(&Editor) -> Option<Edit>,
    ) {
        if let Some(obstacle) = (self.protected)(&scope.module.path()) {
            return self.stop(obstacle, span);
        }
        let source = span.source();
        let code = scope.json.clone().unwrap_or(0..source.text.len());
        let Some(edit) = edit(&Editor::new(&source.text, code, dialect(source, scope))) else {
            return self.stop(Obstacle::Computed, span);
        };
        let is_known = |it: &Proposal| it.source.name == source.name && it.edit == edit;
        if source.text[edit.range.clone()] != edit.text
            && !self.found.proposals.iter().any(is_known)
        {
            self.found.proposals.push(Proposal {
                source: source.clone(),
                edit,
                depth: scope.module.steps().len(),
            });
        }
    }

    /// Removes the argument, block, entry or item that `span` starts in.
    pub(super) fn remove(&mut self, span: &Span, scope: &Scope) {
        self.propose(span, scope, &|editor| editor.remove(span.range().start));
    }

    /// `edit` puts the spelt `value` into the file that has `span`.
    pub(super) fn add(
        &mut self,
        span: &Span,
        scope: &Scope,
        value: &Value,
        edit: &dyn Fn(&Editor, &Term) -> Option<Edit>,
    ) {
        // JSON has no way to write a call or a reference but inside a string.
        let spelling = &Scope {
            is_constant: scope.is_constant || dialect(span.source(), scope) != Dialect::Native,
            ..scope.clone()
        };
        for references in self.reference_choices(spelling, value) {
            let term = self.term(value, spelling, references);
            self.propose(span, scope, &|editor| edit(editor, &term));
        }
    }

    /// Writes the wanted value in place of the whole expression.
    pub(super) fn replace(&mut self, expr: &Expr, scope: &Scope, wish: &Wish) {
        match self
            .value(expr, scope)
            .map(|current| wish.fulfilled_in(&current))
        {
            Some(new) if !is_blank(&new) && is_more_than_data(expr) => {
                self.stop(Obstacle::WouldLoseCode, &expr.span)
            }
            Some(new) if new.is_wholly_known() => {
                self.add(&expr.span, scope, &new, &|editor, term| {
                    Some(editor.replace(expr.span.range(), term))
                })
            }
            _ => self.stop(Obstacle::Computed, &expr.span),
        }
    }

    /// `expr` refers to a resource or a module. If the value is that of another object of the same type, only
    /// the address changes.
    pub(super) fn replace_reference(&mut self, expr: &Expr, scope: &Scope, wish: &Wish) {
        let wanted = self
            .value(expr, scope)
            .map(|current| wish.fulfilled_in(&current));
        let neighbours = Vec::from_iter(self.neighbours(scope));
        let (written, mut found) = (expr.span.text(), Vec::new());
        for old in neighbours
            .iter()
            .filter(|it| written.starts_with(&format!("{}.", address_of(it))))
        {
            let attribute = &written[address_of(old).len()..];
            let same_type = neighbours
                .iter()
                .filter(|it| it.address.resource.type_name == old.address.resource.type_name);
            let codes = same_type.map(|it| address_of(it) + attribute);
            found.extend(codes.filter(|code| self.value_of_code(code, scope) == wanted));
        }
        if let [code] = &found[..] {
            let (range, text) = (expr.span.range(), code.clone());
            self.propose(&expr.span, scope, &|_| {
                Some(Edit {
                    range: range.clone(),
                    text: text.clone(),
                })
            });
        }
        self.replace(expr, scope, wish);
    }

    pub(super) fn reference_choices(&self, scope: &Scope, value: &Value) -> Vec<References> {
        let may_refer = !scope.is_constant && (self.protected)(&scope.module.path()).is_none();
        match may_refer
            && self.term(value, scope, References::Written)
                != self.term(value, scope, References::Avoided)
        {
            true => vec![References::Written, References::Avoided],
            false => vec![References::Avoided],
        }
    }

    pub(super) fn term(&self, value: &Value, scope: &Scope, references: References) -> Term {
        let index = (references == References::Written).then(|| Index::new(self.neighbours(scope)));
        let reference = |text: &str| {
            let (handle, rest) = index.as_ref()?.find(self.subject, &[], text).unzip();
            match (handle, rest) {
                (Some(handle), Some("")) => Some(format!(
                    "{}.{}",
                    address_of(handle.owner),
                    traversal(&handle.path)
                )),
                _ => self.module_output(text, scope),
            }
        };
        spelt(value, scope, &reference)
    }

    /// The objects that the module can refer to.
    fn neighbours(&self, scope: &Scope) -> impl Iterator<Item = &Existing> {
        self.evaluated
            .objects()
            .iter()
            .filter(move |it| it.address.module == scope.module)
    }

    fn module_output(&self, text: &str, scope: &Scope) -> Option<String> {
        if text.len() < MIN_OUTPUT_LENGTH || !text.contains(char::is_numeric) {
            return None;
        }
        let module = self.evaluated.config().modules.get(&scope.module.path())?;
        let own_call = self
            .subject
            .address
            .module
            .steps()
            .get(scope.module.steps().len())
            .map(|it| &it.0);
        module
            .calls
            .keys()
            .filter(|call| Some(*call) != own_call)
            .find_map(|call| {
                let mut found = None;
                self.value_of_code(&format!("module.{call}"), scope)?
                    .walk(&mut |path, part| {
                        if part.as_str() == Some(text) && crate::adopt::nameable(path) == *path {
                            let rest = traversal(path);
                            found.get_or_insert(format!(
                                "module.{call}{}{rest}",
                                if rest.starts_with('[') { "" } else { "." }
                            ));
                        }
                        true
                    });
                found
            })
    }

    fn value_of_code(&self, code: &str, scope: &Scope) -> Option<Value> {
        self.value(
            &syntax::parse_expression(&Source::new("", code)).ok()?,
            scope,
        )
    }
}

/// Whether it is a list or an object of several parts, with comments or references among them.
fn is_more_than_data(expr: &Expr) -> bool {
    let parts = match &*expr.kind {
        ExprKind::Tuple(items) => items.len(),
        ExprKind::Object(entries) => entries.len(),
        _ => 0,
    };
    let editor = || Editor::new(&expr.span.source().text, expr.span.range(), Dialect::Native);
    parts > 1 && editor().has_comments_or_references()
}

fn dialect(source: &Source, scope: &Scope) -> Dialect {
    match (source.name.ends_with(".json"), scope.is_constant) {
        _ if scope.json.is_some() => Dialect::JsonTemplates,
        (true, true) => Dialect::JsonText,
        (true, false) => Dialect::JsonTemplates,
        (false, _) => Dialect::Native,
    }
}

/// As its own module writes it.
fn address_of(object: &Existing) -> String {
    format!("{}{}", object.address.resource, object.address.key)
}

/// Attributes that are null are left out. Text never becomes a heredoc, whose value depends on the line ends.
fn spelt(value: &Value, scope: &Scope, reference: &dyn Fn(&str) -> Option<String>) -> Term {
    let part = |part: &Value| spelt(part, scope, reference);
    match value.data() {
        Data::List(items) | Data::Set(items) | Data::Tuple(items) => {
            Term::Tuple(items.iter().map(part).collect())
        }
        Data::Map(entries) | Data::Object(entries) => {
            let written = entries.iter().filter(|(_, it)| !it.is_null());
            Term::Object(
                written
                    .map(|(key, it)| (Name::clone(key), part(it)))
                    .collect(),
            )
        }
        Data::String(text) => match (reference(text), as_json(text)) {
            (Some(code), _) => Term::Raw(code),
            (_, Some((document, encoded))) if encoded == *value && !scope.is_constant => {
                Term::Call("jsonencode".into(), vec![part(&document)])
            }
            _ if text.ends_with('\n') && !scope.is_constant => Term::Raw(Quoted(text).to_string()),
            _ => value.into(),
        },
        _ => value.into(),
    }
}
