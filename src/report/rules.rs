//! The rules in force, as text and as JSON.

use std::collections::BTreeMap;

use serde_json::json;

use super::page::{Page, Style, Tone};
use crate::rules::{ClauseSummary, Provenance, RuleSummary};

const FORMAT_VERSION: &str = "1.0";

/// How many rules each pack has, and the user's own in full.
pub fn rules_overview(rules: &[RuleSummary], style: Style) -> String {
    let mut page = Page::new(style);
    let mut packs = BTreeMap::<_, usize>::new();
    for rule in rules {
        match pack_name(rule) {
            Some(pack) => *packs.entry(pack).or_default() += 1,
            None => show_rule(&mut page, rule),
        }
    }
    page.line(0, &[(Tone::Strong, "Packs in force")]);
    for (pack, count) in packs {
        let rules = if count == 1 { "rule" } else { "rules" };
        page.line(
            2,
            &[(Tone::Plain, &format!("{pack:<12} {count:>4} {rules}"))],
        );
    }
    page.gap();
    let hint = "`reconcile rules TYPE` shows all that applies to one resource type.";
    page.prose(0, 0, Tone::Faint, hint);
    page.finish()
}

/// The rules that match one type, in the order in which they are tried.
pub fn rules_text(type_name: &str, rules: &[RuleSummary], style: Style) -> String {
    let mut page = Page::new(style);
    if rules.iter().all(|rule| &*rule.pattern == "*") {
        let text = format!("No rule is written for {type_name} in particular.");
        page.prose(0, 0, Tone::Plain, &text);
        page.gap();
    }
    for rule in rules {
        show_rule(&mut page, rule);
    }
    page.finish()
}

pub fn rules_json(rules: &[RuleSummary]) -> String {
    let clause = |clause: &ClauseSummary| {
        json!({
            "kind": clause.kind,
            "attributes": clause.attributes,
            "when": clause.when,
            "reason": clause.reason,
        })
    };
    let rule = |rule: &RuleSummary| {
        json!({
            "types": rule.pattern.split('|').map(str::trim).collect::<Vec<_>>(),
            "pack": pack_name(rule),
            "file": rule.span.source().name,
            "line": rule.span.line(),
            "id": rule.id,
            "examined": rule.examined,
            "clauses": rule.clauses.iter().map(clause).collect::<Vec<_>>(),
        })
    };
    let rules: Vec<_> = rules.iter().map(rule).collect();
    format!(
        "{}\n",
        json!({ "format_version": FORMAT_VERSION, "rules": rules })
    )
}

/// A pack that is a file goes by the file's name. `None` for one of the project's own rules.
fn pack_name(rule: &RuleSummary) -> Option<&str> {
    match rule.provenance {
        Provenance::Own => None,
        Provenance::PackFile => Some(&rule.span.source().name),
        Provenance::BuiltIn(name) => Some(name),
    }
}

fn show_rule(page: &mut Page, rule: &RuleSummary) {
    let source = match rule.provenance {
        Provenance::BuiltIn(pack) => format!("  ({pack} pack)"),
        Provenance::Own | Provenance::PackFile => format!("  ({})", rule.span),
    };
    page.line(0, &[(Tone::Strong, &rule.pattern), (Tone::Faint, &source)]);
    if let Some(id) = &rule.id {
        page.line(2, &[(Tone::Info, "id: "), (Tone::Plain, &one_line(id))]);
    } else if rule.clauses.is_empty() && !rule.examined {
        page.line(2, &[(Tone::Plain, "Needs no clause.")]);
    }
    if rule.examined {
        let text = "Examined: Read reports every argument that no clause names.";
        page.line(2, &[(Tone::Plain, text)]);
    }
    for clause in &rule.clauses {
        show_clause(page, clause);
    }
    page.gap();
}

fn show_clause(page: &mut Page, clause: &ClauseSummary) {
    let heading = match clause.attributes.join(", ") {
        names if names.is_empty() => clause.kind.to_owned(),
        names => format!("{}: {names}", clause.kind),
    };
    page.prose(2, 4, Tone::Info, &heading);
    if let Some(when) = &clause.when {
        page.line(4, &[(Tone::Faint, "when "), (Tone::Faint, &one_line(when))]);
    }
    page.prose(4, 0, Tone::Plain, &clause.reason);
}

fn one_line(expression: &str) -> String {
    let lines: Vec<_> = expression.lines().map(str::trim).collect();
    lines.join(" ")
}
