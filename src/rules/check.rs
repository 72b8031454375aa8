//! Checks rules against a provider's schema.
//!
//! A built-in pack is not checked in a run. It serves many versions of its provider, and a clause
//! for an attribute that this one lacks never meets a gap.

use std::rc::Rc;

use super::{
    Bindings, Clause, Consulted, Kind, Listing, Rule, Rules, WitnessSource, pattern, prefix,
};
use crate::address::{Mode, ProviderAddr};
use crate::diagnostic::{Diagnostic, Diagnostics, Result, Severity};
use crate::provider::ProviderSchema;
use crate::schema::Block;
use crate::value::{Name, Type, Value};

impl Rules {
    /// The mistakes in the project's own rules for this provider, as errors. Those in a shared pack
    /// are warnings, because other projects may use it with another version of the provider.
    pub fn check(&self, provider: &ProviderAddr, schema: &ProviderSchema) -> Diagnostics {
        let is_ours = |pattern: &str| {
            prefix(pattern) == &*provider.name || schema.has(Mode::Managed, pattern)
        };
        let mistakes = |rules: &[Rc<Rule>]| -> Diagnostics {
            let ours = rules.iter().filter(|rule| rule.alternatives().all(is_ours));
            ours.flat_map(|rule| check_rule(rule, schema)).collect()
        };
        let mut found = as_warnings(mistakes(&self.shared));
        found.extend(mistakes(&self.own));
        found
    }
}

/// A clause of a rule with a pattern needs to fit only one of the types that it matches.
pub(super) fn check_rule(rule: &Rule, provider: &ProviderSchema) -> Diagnostics {
    let types = provider.types(Mode::Managed).filter(|t| rule.matches(t));
    let schemas = types.filter_map(|name| provider.resource(Mode::Managed, name).ok());
    let schemas: Vec<_> = schemas.collect();
    let blocks: Vec<_> = schemas.iter().map(|schema| &schema.block).collect();
    let mut errors = Diagnostics::default();
    for alternative in rule.alternatives() {
        errors.absorb(check_type(alternative, provider).map_err(|it| it.or_at(&rule.span)));
    }
    if let Some(id) = &rule.id {
        errors.absorb(on_any(&blocks, |b| unknowns(b).evaluate(id).map(drop)));
    }
    for (_, witness) in &rule.witnesses {
        let check = |block: &Block| check_witness(witness, &unknowns(block), provider).map(drop);
        errors.absorb(on_any(&blocks, check));
    }
    for clause in &rule.clauses {
        for names in &clause.attributes {
            errors.absorb(on_any(&blocks, |b| check_names(rule, clause, b, names)));
        }
        errors.absorb(on_any(&blocks, |b| check_expressions(clause, b, provider)));
        if let Err(doubts) = check_other_types(clause, provider) {
            errors.extend(as_warnings(doubts.or_at(&clause.span)));
        }
    }
    errors
}

fn as_warnings(mut mistakes: Diagnostics) -> Diagnostics {
    for mistake in mistakes.iter_mut() {
        mistake.severity = Severity::Warning;
    }
    mistakes
}

fn check_type(wanted: &str, provider: &ProviderSchema) -> Result<()> {
    let known = || provider.types(Mode::Managed);
    if known().any(|name| pattern::matches(wanted, name)) {
        return Ok(());
    }
    let error = Diagnostic::error(format!("No resource type matches {wanted:?}"));
    Err(error.suggest(wanted, known()).into())
}

/// Checks the types that a clause names besides its rule's own. One with another prefix is passed over. Two providers
/// can share a prefix, as a beta edition does, so a type that this one lacks is not certain to be a mistake.
fn check_other_types(clause: &Clause, provider: &ProviderSchema) -> Result<()> {
    let (types, through) = match &clause.kind {
        Kind::Omit { beside } => (&beside[..], None),
        Kind::ManagedBy(managers) => (&managers.types[..], Some(&managers.through)),
        Kind::List(listing) if listing.source.is_none() => (listing.parent.as_slice(), None),
        _ => return Ok(()),
    };
    let known = || provider.types(Mode::Managed);
    for wanted in types
        .iter()
        .filter(|it| known().any(|name| prefix(name) == prefix(it)))
    {
        check_type(wanted, provider)?;
        let Some(through) = through else { continue };
        let mut schemas = known()
            .filter(|name| pattern::matches(wanted, name))
            .filter_map(|name| provider.resource(Mode::Managed, name).ok());
        if !schemas.any(|it| exists(&it.block, std::slice::from_ref(through))) {
            return Err(Diagnostic::error(format!("{wanted} has no attribute `{through}`")).into());
        }
    }
    Ok(())
}

/// Succeeds if `check` does for any block, and otherwise gives the first block's errors.
fn on_any(blocks: &[&Block], check: impl Fn(&Block) -> Result<()>) -> Result<()> {
    let mut results = blocks.iter().map(|block| check(block));
    let first = results.next().unwrap_or(Ok(()));
    first.or_else(|errors| results.find(Result::is_ok).unwrap_or(Err(errors)))
}

fn check_names(rule: &Rule, clause: &Clause, block: &Block, names: &[Name]) -> Result<()> {
    resolve(&block.ty(), names).map_err(|(missing, known)| {
        let summary = format!("{} has no attribute `{}`", rule.pattern, names.join("."));
        let error = Diagnostic::error(summary).at(&clause.span);
        error.suggest(missing, known).into()
    })
}

/// Whether `names` lead to an attribute or block.
pub fn exists(block: &Block, names: &[Name]) -> bool {
    resolve(&block.ty(), names).is_ok()
}

/// Fails with the first name that leads nowhere, and the names that were possible there.
fn resolve<'a>(ty: &Type, names: &'a [Name]) -> std::result::Result<(), (&'a str, Vec<Name>)> {
    let Some((first, rest)) = names.split_first() else {
        return Ok(());
    };
    match (ty, ty.element()) {
        (Type::Dynamic, _) => Ok(()),
        (Type::Object(fields), _) => {
            let named = fields
                .iter()
                .filter(|(name, _)| pattern::matches(first, name));
            let results = named.map(|(_, field)| resolve(field, rest));
            let missing = || Err((&**first, fields.keys().cloned().collect()));
            results.reduce(|a, b| a.or(b)).unwrap_or_else(missing)
        }
        (_, Some(element)) => resolve(element, names),
        _ => Err((first, Vec::new())),
    }
}

/// Unknown values of the right types bring out misspelt names and nothing else.
fn unknowns(block: &Block) -> Bindings {
    let (object, any) = (Value::unknown(block.ty()), Value::unknown(Type::Dynamic));
    let mut bindings = Bindings::new(&object, &object).at(&any, &any);
    bindings.probed = Some(object);
    bindings
}

fn check_expressions(clause: &Clause, block: &Block, provider: &ProviderSchema) -> Result<()> {
    let mut bindings = unknowns(block);
    let mut expressions = Vec::from_iter(&clause.when);
    match &clause.kind {
        Kind::Read(inquiry) => {
            let own = [&inquiry.decoy, &inquiry.probe, &inquiry.confirm];
            expressions.extend(own.into_iter().flatten());
            if let Some(witness) = &inquiry.witness {
                bindings.witness = Some(check_witness(witness, &bindings, provider)?);
            }
        }
        Kind::Implied(implication) | Kind::Write(implication) => {
            expressions.push(&implication.equals);
            if let Consulted::Own(witness) = &implication.witnesses {
                bindings.witness = Some(check_witness(witness, &bindings, provider)?);
            }
        }
        Kind::Reimport(reimport) => {
            expressions.push(&reimport.id);
            expressions.extend(&reimport.confirm);
        }
        Kind::Find(finding) => {
            let source = finding.source();
            expressions.push(&source.ids);
            if let Some(witness) = &source.witness {
                bindings.witness = Some(check_witness(witness, &bindings, provider)?);
            }
        }
        Kind::List(Listing {
            source,
            parent,
            arguments,
            ..
        }) => {
            if let Some(parent) = parent {
                if source.is_none() && !provider.has(Mode::Managed, parent) {
                    return Ok(());
                }
                let schema = provider.resource(Mode::Managed, parent);
                bindings = unknowns(&schema.map_err(|errors| errors.or_at(&clause.span))?.block);
            }
            expressions.extend(arguments);
            expressions.extend(source.as_ref().map(|it| &it.ids));
            if let Some(witness) = source.as_ref().and_then(|it| it.witness.as_ref()) {
                bindings.witness = Some(check_witness(witness, &bindings, provider)?);
            }
        }
        Kind::Skip { listed_with, .. } => expressions.extend(listed_with),
        Kind::Names(naming) => {
            expressions.push(&naming.equals);
            expressions.extend(&naming.prefix);
        }
        Kind::Called(calling) => {
            expressions.extend(
                [&calling.name, &calling.after, &calling.also]
                    .into_iter()
                    .flatten(),
            );
        }
        Kind::Environment(equals) => expressions.push(equals),
        Kind::Module { witnesses, .. } => {
            for witness in witnesses {
                check_witness(witness, &bindings, provider)?;
            }
        }
        _ => {}
    }
    let mut errors = Diagnostics::default();
    for expr in expressions {
        errors.absorb(bindings.evaluate(expr));
    }
    errors.or(())
}

/// Gives an unknown of the data source's type.
fn check_witness(
    witness: &WitnessSource,
    bindings: &Bindings,
    provider: &ProviderSchema,
) -> Result<Value> {
    let schema = provider.resource(Mode::Data, &witness.type_name);
    let schema = schema.map_err(|errors| errors.or_at(&witness.span))?;
    bindings.arguments(witness, &schema.block)?;
    Ok(Value::unknown(schema.block.ty()))
}
