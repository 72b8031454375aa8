//! The rules in force, as text.

use std::collections::BTreeMap;

use super::page::{Page, Style, Tone};
use crate::rules::{ClauseSummary, RuleSummary};

/// How many rules each pack has, and the user's own in full.
pub fn rules_overview(rules: &[RuleSummary], style: Style) -> String {
    let mut page = Page::new(style);
    let mut packs = BTreeMap::<_, usize>::new();
    for rule in rules {
        match rule.pack {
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

fn show_rule(page: &mut Page, rule: &RuleSummary) {
    let source = match rule.pack {
        Some(pack) => format!("  ({pack} pack)"),
        None => format!("  ({})", rule.span),
    };
    page.line(0, &[(Tone::Strong, &rule.pattern), (Tone::Faint, &source)]);
    if let Some(id) = &rule.id {
        page.line(2, &[(Tone::Info, "id: "), (Tone::Plain, &one_line(id))]);
    } else if rule.clauses.is_empty() {
        page.line(2, &[(Tone::Plain, "Needs no clause.")]);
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
