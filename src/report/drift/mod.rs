//! What `drift` found, as text and as Markdown.

mod json;

use super::discovery::write_discovery;
use super::markdown::{Item, Section, with_sections};
use super::page::{Page, Style, Tone, count};
use super::redact::Redacted;
use super::text::{Detail, INDENT, write_plain_difference};
use crate::address::Instance;
use crate::diagnostic::Diagnostics;
use crate::drift::{Drift, Fate, Finding, NextApply};
use crate::engine::Discovery;
use crate::plan::Action;

pub use json::drift_json;

/// How many objects that were not verified are named, unless every reason is asked for.
const MAX_NAMED: usize = 3;

pub struct DriftReport {
    pub roots: Vec<RootReport>,
    /// The live objects that no root has, if they were looked for.
    pub unmanaged: Option<Discovery>,
}

#[derive(Default)]
pub struct RootReport {
    /// The folder, as the user named it.
    pub name: String,
    /// How many managed objects its state has.
    pub objects: usize,
    pub drift: Drift,
    /// The objects that were read but could not be imported afresh, each with the cause.
    pub unverified: Vec<(Instance, String)>,
    /// Why it could not be checked, or not in full.
    pub errors: Diagnostics,
}

impl DriftReport {
    pub fn has_drift(&self) -> bool {
        self.findings().next().is_some() || self.unmanaged_objects() > 0
    }

    pub fn failed(&self) -> impl Iterator<Item = &RootReport> {
        self.roots.iter().filter(|root| root.errors.has_errors())
    }

    fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.roots.iter().flat_map(|root| &root.drift.findings)
    }

    fn unmanaged_objects(&self) -> usize {
        self.unmanaged.as_ref().map_or(0, |it| it.objects.len())
    }

    /// The verdict first. No text of the user's is in them.
    fn sentences(&self) -> Vec<String> {
        let gone = self.findings().filter(|it| it.is_gone()).count();
        let counts = [
            (self.findings().count() - gone, "changed outside"),
            (gone, "deleted outside"),
            (self.unmanaged_objects(), "not managed"),
        ];
        let counts = counts.iter().filter(|(number, _)| *number > 0);
        let counts: Vec<_> = counts
            .map(|(number, what)| format!("{} {what}", count(*number, "object")))
            .collect();
        let (roots, failed) = (self.roots.len(), self.failed().count());
        let failure = match (failed, roots) {
            (0, _) => None,
            (_, 1) => Some("The check could not be completed.".to_owned()),
            _ => Some(format!(
                "{failed} of {roots} roots could not be checked in full."
            )),
        };
        let verdict = match (&counts[..], &failure) {
            ([], None) => Some("No drift.".to_owned()),
            ([], Some(_)) => None,
            _ => Some(format!("Drift: {}.", counts.join(", "))),
        };
        let checked = self.roots.iter().map(|root| root.objects).sum();
        let extent = match roots {
            1 => format!("Read {}.", count(checked, "object")),
            _ => format!("Read {} in {roots} roots.", count(checked, "object")),
        };
        verdict.into_iter().chain(failure).chain([extent]).collect()
    }
}

pub fn drift_text(report: &DriftReport, style: Style, detail: Detail) -> String {
    let mut page = Page::new(style);
    for root in &report.roots {
        page.gap();
        if report.roots.len() > 1 {
            write_status(&mut page, root);
        }
        for finding in &root.drift.findings {
            write_finding(&mut page, None, finding);
            page.gap();
        }
        write_caveats(&mut page, root, detail);
    }
    if let Some(unmanaged) = &report.unmanaged {
        page.gap();
        page.line(0, &[(Tone::Strong, "Not managed:")]);
        write_discovery(&mut page, unmanaged, detail);
    }
    page.gap();
    page.prose(0, 0, Tone::Strong, &report.sentences().join(" "));
    page.finish()
}

pub fn drift_markdown(report: &DriftReport, detail: Detail) -> String {
    let sentences = report.sentences();
    let (verdict, rest) = sentences.split_at(1);
    let markdown = format!("### {}\n\n{}\n", verdict.join(" "), rest.join(" "));
    let is_one = report.roots.len() == 1;
    let failures = report.failed().map(|root| {
        Item::new(|page| {
            write_status(page, root);
            for error in root.errors.iter() {
                page.prose(INDENT, 2, Tone::Plain, &super::one_paragraph(error));
            }
        })
    });
    let findings = report.roots.iter().flat_map(|root| {
        let name = (!is_one).then_some(&*root.name);
        root.drift
            .findings
            .iter()
            .map(move |it| Item::new(|page| write_finding(page, name, it)))
    });
    let unmanaged = report
        .unmanaged
        .iter()
        .map(|it| Item::new(|page| write_discovery(page, it, detail)));
    let has_caveats = |root: &&RootReport| {
        !root.unverified.is_empty()
            || (detail == Detail::Explain && !root.drift.set_aside.is_empty())
    };
    let caveats = report.roots.iter().filter(has_caveats).map(|root| {
        Item::new(|page| {
            write_status(page, root);
            write_caveats(page, root, detail);
        })
    });
    let sections: [(&str, bool, Vec<Item>); 4] = [
        ("Could not be checked", true, failures.collect()),
        ("Changed outside", true, findings.collect()),
        (
            "Not managed",
            report.unmanaged_objects() > 0,
            unmanaged.collect(),
        ),
        ("Notes", false, caveats.collect()),
    ];
    let sections = sections
        .into_iter()
        .filter(|(_, _, items)| !items.is_empty());
    let sections = sections.map(|(title, open, items)| Section {
        title: title.into(),
        open,
        items,
    });
    let apology = "**This is not the whole report,** which is too long. Run `reconcile drift` to see the rest.";
    with_sections(markdown, sections.collect(), apology)
}

fn write_status(page: &mut Page, root: &RootReport) {
    let status = match (root.errors.has_errors(), root.drift.findings.len()) {
        (true, 0) => (Tone::Alarm, "could not be checked".to_owned()),
        (true, found) => (
            Tone::Alarm,
            format!(
                "{} drifted, and the check is not complete",
                count(found, "object")
            ),
        ),
        (false, 0) if root.objects == 0 => (Tone::Changed, "its state is empty".to_owned()),
        (false, 0) => (
            Tone::Plain,
            format!("no drift in {}", count(root.objects, "object")),
        ),
        (false, found) => (
            Tone::Changed,
            format!("{found} of {} drifted", count(root.objects, "object")),
        ),
    };
    page.line(
        0,
        &[
            (Tone::Strong, &root.name),
            (Tone::Plain, ": "),
            (status.0, &status.1),
        ],
    );
}

fn write_finding(page: &mut Page, root: Option<&str>, finding: &Finding) {
    let status = if finding.is_gone() {
        "Deleted outside"
    } else {
        "Changed outside (stored -> live)"
    };
    let root = root.map(|name| format!("{name}: ")).unwrap_or_default();
    let address = finding.change.address.to_string();
    let heading = [
        (Tone::Info, "* "),
        (Tone::Plain, &root),
        (Tone::Strong, &address),
        (Tone::Plain, "  "),
        (Tone::Info, status),
    ];
    page.line(0, &heading);
    if !finding.is_gone() {
        let Redacted { before, after, .. } = redacted(finding);
        write_plain_difference(page, &before, &after);
    }
    page.prose(INDENT, 0, Tone::Faint, &consequence(finding));
}

fn redacted(finding: &Finding) -> Redacted {
    let related = match &finding.next_apply {
        NextApply::Planned(planned) => vec![&planned.before, &planned.after],
        _ => Vec::new(),
    };
    Redacted::new(&finding.change.before, &finding.change.after, &related)
}

/// The fate of each argument, or if none has changed, of what only the provider sets.
fn fates(finding: &Finding) -> impl Iterator<Item = (&str, Fate)> + Clone {
    let has_arguments = finding.attributes.iter().any(|it| it.is_argument);
    let telling = finding
        .attributes
        .iter()
        .filter(move |it| it.is_argument == has_arguments);
    telling.map(|it| (&*it.name, it.fate))
}

fn consequence(finding: &Finding) -> String {
    let planned = match &finding.next_apply {
        NextApply::Planned(planned) => planned,
        NextApply::Nothing => {
            return "Its block is gone too, so `apply` would only forget it.".into();
        }
        NextApply::NotKnown => {
            return "What `apply` would do is not known, because the plan failed.".into();
        }
    };
    let is_hidden = fates(finding).any(|(_, fate)| fate == Fate::UndoneIfVerified);
    let apply = if is_hidden {
        "`apply --verify`"
    } else {
        "`apply`"
    };
    let named = |is_kept: bool| {
        let chosen = fates(finding).filter(|(_, fate)| (*fate == Fate::Kept) == is_kept);
        Vec::from_iter(chosen.map(|(name, _)| name)).join(", ")
    };
    let effect = match (planned.action, &*named(false), &*named(true)) {
        (Action::Create, ..) => "create it again".into(),
        (Action::Delete, ..) => "destroy the object, whose block is gone".into(),
        (Action::Replace(_), ..) if planned.is_blocked() => {
            "undo this by replacing the object, which is blocked".into()
        }
        (Action::Replace(_), ..) => "undo this by replacing the object".into(),
        (_, "", _) => "not undo this".into(),
        (_, _, "") => "undo this".into(),
        (_, undone, kept) => format!("undo {undone}, but not {kept}"),
    };
    let remark = if is_hidden {
        " A plain read does not show it."
    } else {
        ""
    };
    format!("{apply} would {effect}.{remark}")
}

fn write_caveats(page: &mut Page, root: &RootReport, detail: Detail) {
    let title = "Read, but not verified, because a fresh import failed";
    match (detail, &root.unverified[..]) {
        (_, []) => {}
        (Detail::Normal, unverified) => {
            let named = unverified
                .iter()
                .take(MAX_NAMED)
                .map(|(address, _)| address.to_string());
            let more = if unverified.len() > MAX_NAMED {
                " and others"
            } else {
                ""
            };
            let text = format!(
                "{title}: {}{more}. --explain says why.",
                Vec::from_iter(named).join(", ")
            );
            page.prose(0, 2, Tone::Changed, &text);
        }
        (Detail::Explain, unverified) => {
            page.prose(0, 0, Tone::Strong, &format!("{title}:"));
            for (address, cause) in unverified {
                page.prose(2, 2, Tone::Plain, &format!("{address}: {cause}"));
            }
        }
    }
    if detail == Detail::Explain && !root.drift.set_aside.is_empty() {
        page.line(
            0,
            &[(
                Tone::Strong,
                "Different from the state, but no outside change:",
            )],
        );
        for it in &root.drift.set_aside {
            page.prose(
                2,
                2,
                Tone::Plain,
                &format!("{}.{}: {}", it.address, it.attribute, it.reason),
            );
        }
    }
}
