//! Reads `rule` blocks.

use std::rc::Rc;

use super::bindings::RuleExpr;
use super::{
    Absence, Bindings, Calling, Clause, Consulted, Finding, IdSource, Implication, Inquiry, Kind,
    Listing, Managers, Naming, Reimport, Rule, WitnessSource,
};
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::platform::WorkingDir;
use crate::rules::modules::MODULES;
use crate::syntax::{Block, Content, Label, is_identifier};
use crate::value::{Name, Type, Value};

const KINDS: [&str; 30] = [
    "directive",
    "assumed",
    "unverified",
    "unchecked",
    "volatile",
    "together",
    "equivalent",
    "read",
    "implied",
    "reimport",
    "no_probe",
    "withheld",
    "retained",
    "module",
    "secret",
    "identifies",
    "distinguishes",
    "state_only",
    "omit",
    "write",
    "placeholder",
    "list",
    "skip",
    "tags",
    "belongs",
    "called",
    "managed_by",
    "find",
    "names",
    "environment",
];

pub(super) fn rules(blocks: &[Block], dir: &WorkingDir) -> Result<Vec<Rc<Rule>>> {
    let mut errors = Diagnostics::default();
    let rules = blocks
        .iter()
        .filter_map(|block| errors.absorb(rule(block, dir)));
    let rules = rules.map(Rc::new).collect();
    errors.or(rules)
}

fn rule(block: &Block, dir: &WorkingDir) -> Result<Rule> {
    let pattern = label(block, "a resource type, in which `*` stands for any text")?;
    let mut reader = Reader::new(block, dir)?;
    let id = reader.optional("id");
    let examined = reader.flag("examined");
    let from_block = reader.flag("from_block");
    let uses_folder = reader.constant("uses_folder", "true or false", |v| v.as_bool().map(Some));
    let absent = absence(&mut reader);
    let service = reader.constant("service", "one word", |v| type_name(v).map(Some));
    let blocks = std::mem::take(&mut reader.content.blocks).into_iter();
    let (witnesses, blocks): (Vec<_>, Vec<_>) = blocks.partition(|b| &*b.kind == "witness");
    let witnesses =
        (witnesses.into_iter()).filter_map(|block| reader.errors.absorb(named_witness(block, dir)));
    let witnesses = witnesses.collect();
    let clauses = blocks
        .iter()
        .filter_map(|b| reader.errors.absorb(clause(b, dir)));
    let clauses = clauses.collect();
    reader.finish(Rule {
        pattern: pattern.text.clone(),
        span: pattern.span.clone(),
        id,
        examined,
        from_block,
        uses_folder,
        absent,
        service,
        witnesses,
        clauses,
    })
}

fn named_witness(block: Block, dir: &WorkingDir) -> Result<(Name, WitnessSource)> {
    let [Label { text, span }, name] = &block.labels[..] else {
        let error = Diagnostic::error("A `witness` block in a rule takes two labels");
        let help = "Give the type of a data source, and the name by which clauses refer to it.";
        return Err(error.at(&block.header).help(help).into());
    };
    let source = WitnessSource {
        type_name: text.clone(),
        span: span.clone(),
        body: block.body,
        working_dir: dir.clone(),
    };
    Ok((name.text.clone(), source))
}

fn consulted(reader: &mut Reader) -> Result<Consulted> {
    if let Some(own) = reader.witness()? {
        return Ok(Consulted::Own(own));
    }
    let names = |list: &Value| list.as_items()?.iter().map(type_name).collect();
    let names: Vec<Name> = reader.constant("witnesses", "a list of witnesses' names", names);
    Ok(match names.is_empty() {
        true => Consulted::None,
        false => Consulted::Named(names),
    })
}

fn clause(block: &Block, dir: &WorkingDir) -> Result<Clause> {
    let mut reader = Reader::new(block, dir)?;
    let kind = kind(block, &mut reader)?;
    let when = match kind {
        Kind::List(_) | Kind::StateOnly { .. } | Kind::NoProbe => None,
        _ => reader.optional("when"),
    };
    if matches!(kind, Kind::Equivalent { .. }) && when.is_none() {
        let help = "Say when the two spellings are the same, as in `lower(value) == live`.";
        let error = Diagnostic::error("An `equivalent` clause needs `when`");
        reader.errors.push(error.at(&block.header).help(help));
    }
    let attributes = (kind.takes_attributes())
        .then(|| reader.required("attributes"))
        .flatten();
    let reason = reader.required("reason");
    let span = attributes
        .as_ref()
        .map_or(&block.header, |expr| &expr.syntax.span);
    let span = span.clone();
    let attributes = attributes.and_then(|expr| reader.errors.absorb(attribute_names(&expr)));
    let reason = reason.and_then(|expr| {
        let text = |value: &Value| Some(value.as_str()?.trim().to_owned());
        let reason = constant(&expr, "a sentence", |v| text(v).filter(|t| !t.is_empty()));
        reader.errors.absorb(reason)
    });
    reader.finish(Clause {
        kind,
        attributes: attributes.unwrap_or_default(),
        span,
        when,
        reason: reason.unwrap_or_default(),
    })
}

fn kind(block: &Block, reader: &mut Reader) -> Result<Kind> {
    if let Some(label) = block.labels.first().filter(|_| &*block.kind != "module") {
        let error = Diagnostic::error(format!("A `{}` block takes no label", block.kind));
        reader.errors.push(error.at(&label.span));
    }
    Ok(match &*block.kind {
        "directive" => Kind::Directive,
        "assumed" => Kind::Assumed {
            guessed: reader.flag("guessed"),
        },
        "unverified" => Kind::Unverified,
        "unchecked" => Kind::Unchecked {
            even_if_set: reader.flag("even_if_set"),
        },
        "volatile" => Kind::Volatile {
            keep_first: reader.flag("keep_first"),
        },
        "together" => Kind::Together,
        "equivalent" => Kind::Equivalent {
            overwritten: reader.flag("overwritten"),
        },
        "read" => Kind::Read(inquiry(reader)?),
        "implied" => Kind::Implied(Implication {
            equals: reader.optional("equals").ok_or(missing(block, "equals"))?,
            witnesses: consulted(reader)?,
            guessed: reader.flag("guessed"),
            overwritten: reader.flag("overwritten"),
        }),
        "reimport" => Kind::Reimport(Reimport {
            id: reader.optional("id").ok_or(missing(block, "id"))?,
            confirm: reader.optional("confirm"),
        }),
        "no_probe" => Kind::NoProbe,
        "withheld" => Kind::Withheld,
        "retained" => Kind::Retained,
        "secret" => Kind::Secret,
        "identifies" => Kind::Identifies,
        "distinguishes" => Kind::Distinguishes,
        "state_only" => Kind::StateOnly {
            ids_repeat: reader.flag("ids_repeat"),
        },
        "omit" => Kind::Omit {
            beside: reader.constant("beside", "a list of resource types", |list| {
                list.as_items()?.iter().map(type_name).collect()
            }),
        },
        "write" => Kind::Write(Implication {
            equals: reader.optional("equals").ok_or(missing(block, "equals"))?,
            witnesses: consulted(reader)?,
            guessed: true,
            overwritten: false,
        }),
        "placeholder" => Kind::Placeholder,
        "list" => Kind::List(Listing {
            parent: reader.constant("parent", "a resource type", |v| type_name(v).map(Some)),
            arguments: reader.optional("arguments"),
            on_request: reader.flag("on_request"),
            partial: reader.flag("partial"),
            source: id_source(reader, "ids")?,
            absent: absence(reader),
        }),
        "tags" => Kind::Tags,
        "belongs" => Kind::Belongs,
        "called" => Kind::Called(Calling {
            name: reader.optional("name"),
            after: reader.optional("after"),
            also: reader.optional("also"),
        }),
        "managed_by" => Kind::ManagedBy(managers(block, reader)?),
        "find" => Kind::Find(match id_source(reader, "id")? {
            Some(source) => Finding::One(source),
            None => Finding::Several(id_source(reader, "ids")?.ok_or(missing(block, "ids"))?),
        }),
        "names" => Kind::Names(Naming {
            equals: reader.optional("equals").ok_or(missing(block, "equals"))?,
            prefix: reader.optional("prefix"),
        }),
        "environment" => {
            Kind::Environment(reader.optional("equals").ok_or(missing(block, "equals"))?)
        }
        "skip" => Kind::Skip {
            listed_with: reader.optional("listed_with"),
            keep_parts: reader.flag("keep_parts"),
        },
        "module" => {
            let name = label(block, "the name of a built-in comparison")?;
            let module = MODULES.iter().find(|module| module.name == &*name.text);
            let module = module.ok_or_else(|| {
                let known: Vec<_> = MODULES.iter().map(|module| module.name).collect();
                Diagnostic::error(format!("There is no module named {:?}", name.text))
                    .at(&name.span)
                    .help(format!("The modules are: {}.", known.join(", ")))
            })?;
            let witnesses = std::iter::from_fn(|| reader.witness().transpose());
            let witnesses = witnesses.collect::<Result<_>>()?;
            Kind::Module { module, witnesses }
        }
        other => {
            let error = Diagnostic::error(format!("A rule has no `{other}` clause"));
            let help = format!("The clauses are: {}.", KINDS.join(", "));
            return Err(error
                .at(&block.header)
                .help(help)
                .suggest(other, KINDS)
                .into());
        }
    })
}

fn missing(clause: &Block, argument: &str) -> Diagnostic {
    Diagnostic::error(format!("This clause needs `{argument}`")).at(&clause.header)
}

fn type_name(value: &Value) -> Option<Name> {
    value
        .as_str()
        .filter(|name| is_identifier(name))
        .map(Name::from)
}

fn managers(block: &Block, reader: &mut Reader) -> Result<Managers> {
    let types = reader.optional("types").ok_or(missing(block, "types"))?;
    let through = reader
        .optional("through")
        .ok_or(missing(block, "through"))?;
    let patterns = |list: &Value| {
        list.as_items()?
            .iter()
            .map(|it| it.as_str().map(Name::from))
            .collect()
    };
    Ok(Managers {
        types: constant(&types, "a list of resource types", patterns)?,
        through: constant(&through, "the name of an argument", type_name)?,
    })
}

/// `None` if the clause lacks `argument`, which gives the IDs.
fn id_source(reader: &mut Reader, argument: &'static str) -> Result<Option<IdSource>> {
    let Some(ids) = reader.optional(argument) else {
        return Ok(None);
    };
    Ok(Some(IdSource {
        ids,
        witness: reader.witness()?,
        absent: absence(reader),
    }))
}

fn absence(reader: &mut Reader) -> Absence {
    let text = |value: &Value| Some(value.as_str().filter(|it| !it.is_empty())?.to_owned());
    reader.constant("absent", "a part of an error message", |value| {
        Some(Absence(Some(text(value)?)))
    })
}

fn inquiry(reader: &mut Reader) -> Result<Inquiry> {
    let inquiry = Inquiry {
        decoy: reader.optional("decoy"),
        probe: reader.optional("probe"),
        witness: reader.witness()?,
        confirm: reader.optional("confirm"),
    };
    if let (Some(witness), None) = (&inquiry.witness, &inquiry.confirm) {
        let error = Diagnostic::error("Nothing uses this witness").at(&witness.span);
        let help = "Add `confirm`, which compares `value` with what `witness` reports.";
        reader.errors.push(error.help(help));
    }
    Ok(inquiry)
}

fn label<'a>(block: &'a Block, meaning: &str) -> Result<&'a Label> {
    match &block.labels[..] {
        [label] if !label.text.is_empty() => Ok(label),
        _ => {
            let error = Diagnostic::error(format!("A `{}` block takes one label", block.kind));
            Err(error
                .at(&block.header)
                .help(format!("Give {meaning}."))
                .into())
        }
    }
}

fn attribute_names(expr: &RuleExpr) -> Result<Vec<Vec<Name>>> {
    let expected = "a list of names, such as [\"password\", \"block.attribute\"], with no indexes";
    constant(expr, expected, |list| {
        let names = |item: &Value| {
            let names = item.as_str()?.split('.');
            let valid = |name: &str| is_identifier(&name.replace('*', "_"));
            names.map(|name| valid(name).then(|| name.into())).collect()
        };
        let items = list.as_items().filter(|items| !items.is_empty())?;
        items.iter().map(names).collect()
    })
}

fn constant<T>(expr: &RuleExpr, expected: &str, read: impl Fn(&Value) -> Option<T>) -> Result<T> {
    let unknown = Value::unknown(Type::Dynamic);
    let bindings = Bindings::new(&unknown, &unknown).at(&unknown, &unknown);
    let error = || Diagnostic::error(format!("This must be {expected}")).at(&expr.syntax.span);
    Ok(read(&bindings.evaluate(expr)?).ok_or_else(error)?)
}

/// Hands out a block's content, and reports what nobody asked for.
struct Reader<'a> {
    block: &'a Block,
    working_dir: &'a WorkingDir,
    content: Content,
    known: Vec<&'static str>,
    errors: Diagnostics,
}

impl<'a> Reader<'a> {
    fn new(block: &'a Block, working_dir: &'a WorkingDir) -> Result<Self> {
        Ok(Self {
            block,
            working_dir,
            content: block.body.content(&|_| None)?,
            known: Vec::new(),
            errors: Diagnostics::default(),
        })
    }

    fn optional(&mut self, name: &'static str) -> Option<RuleExpr> {
        self.known.push(name);
        let attributes = &mut self.content.attributes;
        let position = attributes.iter().position(|a| &*a.name == name)?;
        Some(RuleExpr {
            syntax: attributes.remove(position).expr,
            working_dir: self.working_dir.clone(),
        })
    }

    fn required(&mut self, name: &'static str) -> Option<RuleExpr> {
        let expr = self.optional(name);
        if expr.is_none() {
            self.errors.push(missing(self.block, name));
        }
        expr
    }

    fn flag(&mut self, name: &'static str) -> bool {
        self.constant(name, "true or false", Value::as_bool)
    }

    fn constant<T: Default>(
        &mut self,
        name: &'static str,
        expected: &str,
        read: impl Fn(&Value) -> Option<T>,
    ) -> T {
        let value = self
            .optional(name)
            .map(|expr| constant(&expr, expected, read));
        value
            .and_then(|value| self.errors.absorb(value))
            .unwrap_or_default()
    }

    fn witness(&mut self) -> Result<Option<WitnessSource>> {
        let blocks = &mut self.content.blocks;
        let Some(position) = blocks.iter().position(|b| &*b.kind == "witness") else {
            return Ok(None);
        };
        let block = blocks.remove(position);
        let Label { text, span } = label(&block, "the type of a data source")?.clone();
        Ok(Some(WitnessSource {
            type_name: text,
            span,
            body: block.body,
            working_dir: self.working_dir.clone(),
        }))
    }

    fn finish<T>(mut self, value: T) -> Result<T> {
        let kind = &self.block.kind;
        for attribute in &self.content.attributes {
            let name = &attribute.name;
            let error = Diagnostic::error(format!("A `{kind}` block has no argument `{name}`"));
            let error = error.help(format!("Its arguments are: {}.", self.known.join(", ")));
            let error = error.at(&attribute.name_span).suggest(name, &self.known);
            self.errors.push(error);
        }
        for block in &self.content.blocks {
            let summary = format!("This `{}` block does not belong in `{kind}`", block.kind);
            self.errors
                .push(Diagnostic::error(summary).at(&block.header));
        }
        self.errors.or(value)
    }
}
