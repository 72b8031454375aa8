//! Lays out the file. The instances of one resource share a block, in which what differs between
//! them comes from a table.

use std::collections::{BTreeMap, HashSet};

use super::placeholder::Placeholder;
use super::references::{Edges, Index, closing_cycles};
use super::render::{self, Body, traversal};
use super::{Draft, Existing};
use crate::address::{Instance, Key, Resource};
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::redact::{Matching, Secrets, holds_credentials};
use crate::syntax::print::{self, Item, Term};
use crate::value::Name;

const HEADER: &str = "Written by `reconcile import` from the live objects. It is yours to edit.";

const FILL_IN: &str = "Fill in before this is ever created again, then remove from ignore_changes:";

const LEFT_OUT: &str = "The provider plans a change with it, and keeps its live values without it.";

const UNTIL_UNCHANGED: &str = "Keep this until a plan shows the object as Unchanged.";
/// The column of the table that holds the key of an instance's provider.
const PROVIDER_COLUMN: &str = "provider";

/// One instance's or one block's values for what differs.
type Row = Vec<(Name, Term)>;

/// The texts of files with a block for each resource in `drafts`, by what `file_of` says. They may refer to each other, and
/// to `managed`, whose blocks exist already. `replaced` are the instances that a plan has shown would
/// be replaced, and `to_import` is one that needs an `import` block.
pub fn documents(
    drafts: &[Draft],
    managed: &[Existing],
    replaced: &HashSet<Instance>,
    to_import: Option<&Instance>,
    file_of: &dyn Fn(&Resource) -> String,
) -> Result<BTreeMap<String, String>> {
    let mut refused = HashSet::new();
    refused.extend(
        drafts
            .iter()
            .filter(|it| it.is_refused)
            .map(|it| &it.subject.address.resource),
    );
    let subjects = drafts.iter().map(|draft| &draft.subject);
    let index = Index::new(
        subjects
            .filter(|it| !refused.contains(&it.address.resource))
            .chain(managed),
    );
    let mut groups = BTreeMap::<&Resource, Vec<&Draft>>::new();
    let mut edges = Edges::new();
    for draft in drafts {
        let from = &draft.subject.address.resource;
        groups.entry(from).or_default().push(draft);
        render::body(draft, &index, &mut |handle| {
            let to = &handle.owner.address.resource;
            edges.entry(from).or_default().insert(to)
        });
    }
    let closing = closing_cycles(&edges);
    let (mut files, mut errors) = (BTreeMap::new(), Diagnostics::default());
    let mut add = |resource: &Resource, item: Item| {
        let header = || vec![Item::Comment(HEADER.into())];
        files
            .entry(file_of(resource))
            .or_insert_with(header)
            .extend([Item::Blank, item]);
    };
    for (resource, mut group) in groups {
        group.sort_by_key(|draft| &draft.subject.address.key);
        let body = |draft: &&Draft| {
            render::body(draft, &index, &mut |handle| {
                !closing.contains(&(resource, &handle.owner.address.resource))
            })
        };
        let bodies: Vec<Body> = group.iter().map(body).collect();
        let written = errors.absorb(resource_items(resource, &group, &bodies, replaced));
        for item in written.into_iter().flatten() {
            add(resource, item);
        }
    }
    let to_import = drafts
        .iter()
        .find(|draft| Some(&draft.subject.address) == to_import);
    if let Some(Draft { subject, .. }) = to_import
        && let Some(block) = import_block(subject)
    {
        add(&subject.address.resource, block);
    }
    let mut texts = BTreeMap::new();
    texts.extend(
        files
            .into_iter()
            .map(|(name, items)| (name, print::document(&items))),
    );
    errors.or(texts)
}

/// `None` if the ID may be a secret.
fn import_block(subject: &Existing) -> Option<Item> {
    let id = subject.import_key.as_ref()?.value();
    let text = id
        .as_str()
        .filter(|text| id.marks().is_empty() && !holds_credentials(text))?;
    if Secrets::of(Matching::Eager, [&subject.object.value]).occur_in(text) {
        return None;
    }
    let to = Term::Raw(subject.address.to_string());
    Some(Item::block(
        "import",
        &[],
        vec![
            Item::attribute("to", to),
            Item::attribute("id", Term::from(text)),
        ],
    ))
}

/// How the instances of a block are told apart.
enum Repetition {
    Single,
    /// The table is the local value of this name.
    Count(String),
    ForEach,
}

fn repetition(resource: &Resource, group: &[&Draft]) -> Result<Repetition> {
    let keys = || group.iter().map(|draft| &draft.subject.address.key);
    if keys().eq([&Key::None]) {
        Ok(Repetition::Single)
    } else if keys().all(|key| matches!(key, Key::Str(_))) {
        Ok(Repetition::ForEach)
    } else if keys().zip(0..).all(|(key, index)| *key == Key::Int(index)) {
        Ok(Repetition::Count(format!(
            "{}_{}",
            resource.type_name, resource.name
        )))
    } else {
        let error = Diagnostic::error(format!(
            "No block can have the instances of {resource} that are imported"
        ));
        Err(error
            .help("Use strings for all of their keys, or the numbers from 0 with no gap.")
            .into())
    }
}

/// The block, after the table that it needs, if that is apart.
fn resource_items(
    resource: &Resource,
    group: &[&Draft],
    bodies: &[Body],
    replaced: &HashSet<Instance>,
) -> Result<Vec<Item>> {
    let repetition = repetition(resource, group)?;
    let source = match &repetition {
        Repetition::Count(local) => format!("local.{local}[count.index]"),
        _ => "each.value".to_owned(),
    };
    let (arguments, mut rows) = merge(&bodies.iter().collect::<Vec<_>>(), &source);
    let provider = provider(resource, group, &source, &mut rows)?;
    let mut written = Vec::new();
    let mut head = Vec::new();
    match repetition {
        Repetition::Single => {}
        Repetition::Count(local) => {
            head.push(Item::attribute(
                "count",
                Term::Raw(format!("length(local.{local})")),
            ));
            let table = Term::Tuple(rows.into_iter().map(Term::Object).collect());
            written.push(Item::block(
                "locals",
                &[],
                vec![Item::attribute(local, table)],
            ));
        }
        Repetition::ForEach => {
            let entry = |(draft, row): (&&Draft, Row)| match &draft.subject.address.key {
                Key::Str(key) => Some((key.clone(), Term::Object(row))),
                _ => None,
            };
            let table = group.iter().zip(rows).filter_map(entry).collect();
            head.push(Item::attribute("for_each", Term::Object(table)));
        }
    }
    head.extend(provider);
    let mut placeholders: Vec<_> = group.iter().flat_map(|d| &d.placeholders).collect();
    placeholders.sort();
    placeholders.dedup_by(|inner, outer| inner.path.starts_with(&outer.path));
    let is_unsafe =
        |draft: &&Draft| draft.objections.has_errors() || replaced.contains(&draft.subject.address);
    let sections = [
        head,
        remarks(group, &placeholders),
        arguments,
        lifecycle(&placeholders, group.iter().any(is_unsafe)),
    ];
    let labels = [&*resource.type_name, &*resource.name];
    written.push(Item::block("resource", &labels, spaced(sections)));
    Ok(written)
}

fn provider(
    resource: &Resource,
    group: &[&Draft],
    source: &str,
    rows: &mut [Row],
) -> Result<Option<Item>> {
    let name = |draft: &&Draft| {
        let local = draft.provider_name.as_ref()?;
        let alias = draft
            .subject
            .provider
            .alias
            .iter()
            .map(|alias| format!(".{alias}"));
        Some(format!("{local}{}", alias.collect::<String>()))
    };
    let mut names = group.iter().map(name);
    let first = names.next().flatten();
    if names.any(|other| other != first) {
        let error = Diagnostic::error(format!(
            "The imports of {resource} name different providers"
        ));
        return Err(error
            .help("A block has one provider. Import to a resource for each.")
            .into());
    }
    let keys: Vec<&Key> = group.iter().map(|d| &d.subject.provider.key).collect();
    let key = match keys.as_slice() {
        [first, rest @ ..] if rest.iter().all(|key| key == first) => first.to_string(),
        _ => {
            for (row, key) in rows.iter_mut().zip(keys) {
                row.push((PROVIDER_COLUMN.into(), Term::from(&key.to_value())));
            }
            format!("[{source}.{PROVIDER_COLUMN}]")
        }
    };
    Ok(first.map(|name| Item::attribute("provider", Term::Raw(format!("{name}{key}")))))
}

fn remarks(group: &[&Draft], placeholders: &[&Placeholder]) -> Vec<Item> {
    let mut lines = Vec::new();
    for draft in group {
        let objections = draft
            .objections
            .iter()
            .filter(|objection| objection.is_error());
        let key = &draft.subject.address.key;
        lines.extend(objections.map(|objection| format!("To be corrected{key}: {objection}")));
        let left_out = draft.left_out.iter().map(|names| names.join("."));
        lines.extend(left_out.map(|block| format!("Left out{key}: {block}. {LEFT_OUT}")));
    }
    lines.extend((!placeholders.is_empty()).then(|| FILL_IN.to_owned()));
    let line = |p: &&Placeholder| format!("  {}: {}", traversal(&p.path), p.reason);
    lines.extend(placeholders.iter().map(line));
    lines.into_iter().map(Item::Comment).collect()
}

/// A block that does not quite describe its object must not be able to destroy it, in any tool.
fn lifecycle(placeholders: &[&Placeholder], needs_correcting: bool) -> Vec<Item> {
    let mut settings = vec![Item::attribute("prevent_destroy", Term::Raw("true".into()))];
    if !placeholders.is_empty() {
        let paths = placeholders.iter().map(|p| Term::Raw(traversal(&p.path)));
        settings.push(Item::attribute(
            "ignore_changes",
            Term::Tuple(paths.collect()),
        ));
    } else if needs_correcting {
        settings.insert(0, Item::Comment(UNTIL_UNCHANGED.into()));
    } else {
        return Vec::new();
    }
    vec![Item::block("lifecycle", &[], settings)]
}

/// The sections that have anything in them, with a blank line between each two.
fn spaced(sections: impl IntoIterator<Item = Vec<Item>>) -> Vec<Item> {
    let sections: Vec<_> = sections.into_iter().filter(|s| !s.is_empty()).collect();
    sections.join(&Item::Blank)
}

/// One body that stands for all of `bodies`, and for each of them the row that `source` must give.
fn merge(bodies: &[&Body], source: &str) -> (Vec<Item>, Vec<Row>) {
    let mut rows = vec![Row::new(); bodies.len()];
    let (mut short, mut sections) = (Vec::new(), Vec::new());
    let blocks = columns(bodies, |body| &body.blocks);
    for (name, terms) in columns(bodies, |body| &body.attributes) {
        // An empty collection of blocks is written as an argument, but never beside such blocks.
        if blocks.iter().any(|(other, _)| *other == name) {
            continue;
        }
        let term = match terms.as_slice() {
            [Some(first), rest @ ..] if rest.iter().all(|term| *term == Some(*first)) => {
                Term::clone(first)
            }
            _ => {
                for (row, term) in rows.iter_mut().zip(terms) {
                    row.push((
                        name.clone(),
                        term.cloned().unwrap_or(Term::Raw("null".into())),
                    ));
                }
                Term::Raw(format!("{source}.{name}"))
            }
        };
        if is_tall(&term) {
            sections.push(vec![Item::attribute(name.clone(), term)])
        } else {
            short.push(Item::attribute(name.clone(), term))
        }
    }
    for (name, lists) in blocks {
        let lists = lists
            .into_iter()
            .map(|list| list.map_or(&[][..], Vec::as_slice));
        let (items, cells) = merge_blocks(name, &lists.collect::<Vec<_>>(), source);
        sections.extend(items.into_iter().map(|item| vec![item]));
        for (row, cell) in rows.iter_mut().zip(cells) {
            row.push((name.clone(), cell));
        }
    }
    (spaced(std::iter::once(short).chain(sections)), rows)
}

/// The blocks of one name that stand for each of `lists`, and a cell for each if they differ.
fn merge_blocks(name: &Name, lists: &[&[Body]], source: &str) -> (Vec<Item>, Vec<Term>) {
    let first = lists.first().copied().unwrap_or_default();
    if lists.iter().all(|list| *list == first) {
        let block = |body: &Body| {
            let labels = Vec::from_iter(body.label.as_deref());
            Item::block(name.clone(), &labels, merge(&[body], source).0)
        };
        return (first.iter().map(block).collect(), Vec::new());
    }
    let all: Vec<&Body> = lists.iter().copied().flatten().collect();
    let labelled = all.iter().any(|body| body.label.is_some());
    let column = format!("{source}.{name}");
    if !labelled && lists.iter().all(|list| list.len() == 1) {
        let (items, rows) = merge(&all, &column);
        let cells = rows.into_iter().map(Term::Object).collect();
        return (vec![Item::block(name.clone(), &[], items)], cells);
    }
    let (content, rows) = merge(&all, &format!("{name}.value"));
    let mut rows = rows.into_iter().map(Term::Object);
    let cell = |list: &&[Body]| {
        let own = list
            .iter()
            .map(|body| body.label.clone())
            .zip(rows.by_ref());
        if labelled {
            Term::Object(own.filter_map(|(label, row)| Some((label?, row))).collect())
        } else {
            Term::Tuple(own.map(|(_, row)| row).collect())
        }
    };
    let cells = lists.iter().map(cell).collect();
    let mut items = vec![Item::attribute("for_each", Term::Raw(column))];
    items.extend(labelled.then(|| Item::attribute("labels", Term::Raw(format!("[{name}.key]")))));
    items.extend([Item::Blank, Item::block("content", &[], content)]);
    (vec![Item::block("dynamic", &[name], items)], cells)
}

/// Each name that any of `bodies` has, in the order of first use, with what each has under it.
fn columns<'a, T>(
    bodies: &[&'a Body],
    entries: impl Fn(&'a Body) -> &'a Vec<(Name, T)>,
) -> Vec<(&'a Name, Vec<Option<&'a T>>)> {
    let mut names: Vec<&Name> = Vec::new();
    for (name, _) in bodies.iter().flat_map(|body| entries(body)) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    let cell = |body: &'a Body, name: &Name| {
        let found = entries(body).iter().find(|(other, _)| other == name);
        found.map(|(_, entry)| entry)
    };
    let column = |name: &'a Name| (name, bodies.iter().map(|body| cell(body, name)).collect());
    names.into_iter().map(column).collect()
}

/// Whether it is sure to take several lines.
fn is_tall(term: &Term) -> bool {
    match term {
        Term::Raw(_) => false,
        Term::String(text) => text.ends_with('\n') && text.trim_end().contains('\n'),
        Term::Object(entries) => !entries.is_empty(),
        Term::Call(_, terms) | Term::Tuple(terms) => terms.iter().any(is_tall),
    }
}
