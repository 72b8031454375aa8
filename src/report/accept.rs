//! What `accept` edited, and what it left.

use super::page::{Page, Style, Tone, count};
use super::patch::Patch;
use super::text::INDENT;
use crate::address::Instance;
use crate::generate::edit::Obstacle;
use crate::value::Path;

pub struct AcceptReport {
    pub accepted: Vec<Line>,
    pub left: Vec<(Line, Obstacle)>,
    /// One for each edited file.
    pub patches: Vec<Patch>,
    /// The files that were formatted, and in which an edit has left other lines out of alignment.
    pub misaligned: Vec<String>,
    /// The outside changes for which no plan has a difference, because no block sets the value or it is ignored.
    pub unplanned: Vec<Line>,
    /// Whether `drift` goes on reporting something until the state is written.
    pub state_is_behind: bool,
}

/// One difference. It has no value, since that may be a secret.
pub struct Line {
    pub address: Instance,
    pub path: Path,
    pub place: Option<Place>,
}

pub struct Place {
    pub file: String,
    pub line: usize,
}

/// `is_written` is false if the edits are only shown.
pub fn accept_text(report: &AcceptReport, is_written: bool, style: Style) -> String {
    let mut page = Page::new(style);
    for line in &report.accepted {
        write_line(&mut page, (Tone::Changed, "~ "), line);
    }
    for (line, obstacle) in &report.left {
        page.gap();
        write_line(&mut page, (Tone::Alarm, "! "), line);
        page.prose(INDENT, 0, Tone::Plain, &reason(obstacle));
    }
    page.gap();
    if !report.unplanned.is_empty() {
        let title =
            "Changed outside, but the plan has no difference there, so there is nothing to edit:";
        page.prose(0, 0, Tone::Plain, title);
        report
            .unplanned
            .iter()
            .for_each(|line| write_line(&mut page, (Tone::Info, "* "), line));
        page.gap();
    }
    let verb = if is_written {
        "Accepted"
    } else {
        "Would accept"
    };
    let accepted = match report.accepted.len() {
        0 if report.left.is_empty() => "Nothing to accept: the plan has no difference.".into(),
        0 => "No file was edited.".into(),
        edits => format!(
            "{verb} {} in {}.",
            count(edits, "difference"),
            count(report.patches.len(), "file")
        ),
    };
    let left = (!report.left.is_empty())
        .then(|| format!(" Left {}.", count(report.left.len(), "difference")));
    page.prose(0, 0, Tone::Strong, &(accepted + &left.unwrap_or_default()));
    if is_written && !report.misaligned.is_empty() {
        let files = report.misaligned.join(", ");
        page.prose(
            0,
            0,
            Tone::Plain,
            &format!("Run `reconcile fmt` to line up the neighbouring lines in {files}."),
        );
    }
    if is_written
        && report.state_is_behind
        && !(report.accepted.is_empty() && report.unplanned.is_empty())
    {
        let text = "The state was not written, so `drift` reports the outside changes until the next `apply`.";
        page.prose(0, 0, Tone::Plain, text);
    }
    page.finish()
}

fn write_line(
    page: &mut Page,
    sign: (Tone, &str),
    Line {
        address,
        path,
        place,
    }: &Line,
) {
    let attribute = if path.is_empty() {
        String::new()
    } else {
        format!(".{path}")
    };
    let place = place
        .as_ref()
        .map(|Place { file, line }| format!("  {file}:{line}"));
    let pieces = [
        sign,
        (Tone::Strong, &address.to_string()),
        (Tone::Plain, &attribute),
        (Tone::Faint, &place.unwrap_or_default()),
    ];
    page.line(0, &pieces);
}

fn reason(obstacle: &Obstacle) -> String {
    let text = match obstacle {
        Obstacle::Secret => {
            "It is a secret, or looks like one, and secrets are never written or removed. Edit it yourself."
        }
        Obstacle::WriteOnly => {
            "It stands for a write-only secret, and that differs from the live one. Edit the secret yourself."
        }
        Obstacle::Unverified => {
            "It is unverified, so the live value is not known. `reconcile plan --verify --explain` says why."
        }
        Obstacle::Unreadable => {
            "The live value is another one, but the provider does not report it. Look it up, and edit it yourself."
        }
        Obstacle::Computed => {
            "The value is computed here in a way that cannot be followed back. Edit it yourself."
        }
        Obstacle::WouldLoseCode => {
            "Several parts differ, and replacing the whole would lose its comments or references. Edit it yourself."
        }
        Obstacle::SharedWithSecret(other) => {
            return format!(
                "Editing the value here would also change a secret of {other}, which no plan shows. Give each its own value."
            );
        }
        Obstacle::FromDataSource => {
            "The value comes from a data source. Edit that, or write the value here."
        }
        Obstacle::NotInFile(name) => {
            return format!(
                "The variable `{name}` is set by a flag or by the environment, and not in a file. Change it there."
            );
        }
        Obstacle::InDownloadedModule => {
            "It is written in a downloaded module, which is never edited, and no argument of the call was found to set it."
        }
        Obstacle::InOutsideModule => {
            "It is written in a module outside this folder, which other roots may use, and no argument of the call was found to set it."
        }
        Obstacle::Shared(other) => {
            return format!(
                "The value is shared, so editing it here would change {other} too. Give each its own value."
            );
        }
        Obstacle::ChangesInstances => "Editing it here would add or remove instances.",
        Obstacle::ChangesTarget => {
            "Editing it here would also change the settings of a provider or the backend, or which object is imported."
        }
        Obstacle::Invalid(error) => {
            return format!("With the live value there is an error: {error}.");
        }
        Obstacle::NoEffect => {
            "No edit was found that removes this difference. It may follow from another that is left; `reconcile plan` shows it."
        }
        Obstacle::NoObject => {
            "The block has no live object. Remove the block, import its object, or apply it."
        }
        Obstacle::NotMatched => {
            "Its match is ambiguous, or a look-up failed. `reconcile discover --match` says more."
        }
        Obstacle::NoBlock => {
            "The object has no block, so `apply` would destroy it. Restore the block, or add a `removed` block."
        }
        Obstacle::ReplacedAnyway => {
            "It is tainted, or `replace_triggered_by` replaces it, whatever its arguments say."
        }
    };
    text.to_owned()
}
