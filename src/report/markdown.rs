//! The plan as a comment on a pull request.
//!
//! Addresses and values stand only inside code blocks, where they cannot become markup or mentions.

use super::page::{Page, Style, count};
use super::summary::Summary;
use super::text::{self, Detail, Entry, Layout};
use crate::plan::{Action, Change, Plan};

/// GitHub's limit in characters. Counting bytes stays on the safe side of it.
const MAX_BYTES: usize = 65_536;

/// Kept free for the summary, the markup around each section, and a line of the pipeline's own.
const RESERVED_BYTES: usize = 4_096;

const STYLE: Style = Style {
    colour: false,
    width: 100,
};

/// Something to show: in full if there is room, else by its first line.
pub(super) struct Item {
    text: String,
    shown: usize,
}

pub(super) struct Section {
    /// Markup, so it has none of the user's text.
    pub title: String,
    /// Whether it is unfolded. What destroys something is.
    pub open: bool,
    pub items: Vec<Item>,
}

pub fn plan_markdown(plan: &Plan, detail: Detail) -> String {
    let summary = Summary::of(plan);
    let sentences = summary.sentences(plan, detail);
    let (verdict, rest) = sentences.split_at(sentences.len().min(1));
    let mut markdown = format!("### Plan: {}\n", verdict.join(" "));
    if !rest.is_empty() {
        markdown += &format!("\n{}\n", rest.join(" ").replace("--explain", "`--explain`"));
    }
    let blocked = [
        (summary.blocked_replace, "blocked replacement"),
        (summary.blocked_delete, "blocked deletion"),
    ];
    let blocked = blocked.into_iter().filter(|(number, _)| *number > 0);
    let blocked: Vec<_> = blocked.map(|(number, what)| count(number, what)).collect();
    if !blocked.is_empty() {
        let blocked = blocked.join(" and ");
        markdown += &format!("\n> **This plan cannot be applied:** it has {blocked}.\n");
    }
    let apology = "**This comment is not the whole plan,** which is too long for one. \
        Read the rest with `reconcile show` before applying.";
    with_sections(markdown, sections(plan, detail), apology)
}

/// `markdown` with as much of the sections as fits in a comment, and with `apology` if that is not all.
pub(super) fn with_sections(
    mut markdown: String,
    mut sections: Vec<Section>,
    apology: &str,
) -> String {
    if !allot(&mut sections, MAX_BYTES - RESERVED_BYTES) {
        markdown += &format!("\n> {apology}\n");
    }
    for section in &sections {
        section.write(&mut markdown);
    }
    markdown
}

/// In order of what a reviewer most needs to see, which is also who gets room first.
fn sections(plan: &Plan, detail: Detail) -> Vec<Section> {
    let listed: Vec<&Change> = text::listed(plan, detail).collect();
    let layout = Layout::of(listed.iter().copied().chain(&plan.drift), STYLE, detail);
    let title = |action| match action {
        Action::Replace(_) => "Replace",
        Action::Delete => "Delete",
        Action::Update => "Update",
        Action::Create => "Create",
        Action::Forget => "Forget",
        Action::Read => "Read during apply",
        Action::Unchanged => "Unchanged",
    };
    let titles = [
        "Replace",
        "Delete",
        "Update",
        "Create",
        "Forget",
        "Read during apply",
        "Unchanged",
    ];
    let by_action = titles.into_iter().map(|wanted| {
        let changes = listed
            .iter()
            .filter(|change| title(change.action) == wanted);
        let items = changes.map(|change| Item::new(|page| Entry::new(change, layout).write(page)));
        let items: Vec<_> = items.collect();
        Section {
            title: format!("{wanted} ({})", items.len()),
            open: matches!(wanted, "Replace" | "Delete"),
            items,
        }
    });
    let others = [
        (
            "Matching",
            Item::new(|page| text::write_matches(page, plan, detail)),
        ),
        (
            "Checks",
            Item::new(|page| text::write_checks(page, plan, detail)),
        ),
        (
            "Outputs",
            Item::new(|page| text::write_outputs(page, plan, detail)),
        ),
        (
            "Changed outside",
            Item::new(|page| text::write_drift(page, plan, layout)),
        ),
        (
            "Assumed",
            Item::new(|page| text::write_remembered(page, plan, detail)),
        ),
        (
            "Skipped",
            Item::new(|page| text::write_skipped(page, plan, detail)),
        ),
    ];
    let others = others.into_iter().map(|(title, item)| Section {
        title: title.into(),
        open: false,
        items: Vec::from_iter((!item.text.is_empty()).then_some(item)),
    });
    let sections = by_action.chain(others);
    sections
        .filter(|section| !section.items.is_empty())
        .collect()
}

/// Names as many items as fit before it shows any in full. Says whether everything is shown.
fn allot(sections: &mut [Section], mut room: usize) -> bool {
    let mut items: Vec<_> = sections.iter_mut().flat_map(|s| &mut s.items).collect();
    for item in &mut items {
        let first_line = item.text.find('\n').map_or(0, |at| at + 1);
        if let Some(left) = room.checked_sub(first_line + 1) {
            (item.shown, room) = (first_line, left);
        }
    }
    for item in items.iter_mut().filter(|item| item.shown > 0) {
        if let Some(left) = room.checked_sub(item.text.len() - item.shown) {
            (item.shown, room) = (item.text.len(), left);
        }
    }
    items.iter().all(|item| item.shown == item.text.len())
}

impl Item {
    pub fn new(write: impl FnOnce(&mut Page)) -> Self {
        let mut page = Page::new(STYLE).with_signs_in_margin();
        write(&mut page);
        let text = page.finish();
        // Indented by four, a row of backquotes does not end the code block.
        let lines = text.split_inclusive('\n').map(|line| {
            let closes = line.trim_start().starts_with("```") && !line.starts_with("    ");
            if closes {
                format!("    {line}")
            } else {
                line.into()
            }
        });
        Self {
            text: lines.collect(),
            shown: 0,
        }
    }
}

impl Section {
    fn write(&self, markdown: &mut String) {
        let open = if self.open { " open" } else { "" };
        *markdown += &format!(
            "\n<details{open}><summary>{}</summary>\n\n```diff\n",
            self.title
        );
        let mut needs_gap = false;
        for item in self.items.iter().filter(|item| item.shown > 0) {
            let text = &item.text[..item.shown];
            *markdown += if needs_gap { "\n" } else { "" };
            *markdown += text;
            needs_gap = text.trim_end().contains('\n');
        }
        *markdown += "```\n\n";
        let cut = self
            .items
            .iter()
            .filter(|item| item.shown < item.text.len());
        if let cut @ 1.. = cut.count() {
            *markdown += &format!("{cut} shortened or left out.\n\n");
        }
        *markdown += "</details>\n";
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::report::samples::{self, change};

    #[test]
    fn folds_all_but_what_destroys() {
        insta::assert_snapshot!(plan_markdown(&samples::adoption(), Detail::Normal), @r#"
        ### Plan: 3 unchanged, 1 to update, 1 to replace (blocked).

        5 to import. 1 value assumed, 1 value unverified; `--explain` lists every reason.

        > **This plan cannot be applied:** it has 1 blocked replacement.

        <details open><summary>Replace (1)</summary>

        ```diff
        ! cloud_grant.sns["a"]  Replace, blocked, importing "g"
            source = (not reported) -> "arn:sns"   unverified, forces replacement
            known after apply: id
            If the live object already has this value:  --assume 'cloud_grant.sns["a"].source'
            If it must be recreated:                    --replace 'cloud_grant.sns["a"]'
        ```

        </details>

        <details><summary>Update (1)</summary>

        ```diff
        ~ cloud_queue.jobs      Update, importing "jobs"
            timeout = 30 -> 60
        ```

        </details>

        <details><summary>Unchanged (3)</summary>

        ```diff
        = cloud_db.orders       Unchanged, importing "orders"  1 assumed: password
        = cloud_group.web       Unchanged, importing "web"  2 defaults filled in
        = cloud_lb.public       Unchanged, importing "arn:cloud:ba…012:balancer/app/public/50dc6c495c0c9188"
            1 inferred directive: force
        ```

        </details>
        "#);
    }

    #[test]
    fn a_large_plan_fits_and_keeps_its_deletions() {
        let body = json!({"text": "é".repeat(200)});
        let create = |n| {
            change(
                &format!("a.b[{n}]"),
                Action::Create,
                json!(null),
                body.clone(),
            )
        };
        for count in [300, 10_000] {
            let mut changes: Vec<_> = (0..count).map(create).collect();
            changes.push(change(
                "z.z",
                Action::Delete,
                json!({"id": "last"}),
                json!(null),
            ));
            let markdown = plan_markdown(&samples::plan(changes), Detail::Normal);
            assert!(markdown.len() <= MAX_BYTES);
            assert!(markdown.contains("not the whole plan") && markdown.contains("- z.z"));
            assert!(markdown.contains("a.b[299]") && markdown.ends_with("</details>\n"));
        }
    }

    #[test]
    fn values_cannot_leave_their_code_block() {
        let body = json!({"text": "```\n</details>\n@everyone\n   ```"});
        let create = change(r#"a.b["\n```\n<b>"]"#, Action::Create, json!(null), body);
        let markdown = plan_markdown(&samples::plan(vec![create]), Detail::Normal);
        let lines = markdown.lines().filter(|line| !line.starts_with("    "));
        let fences: Vec<_> = lines
            .filter(|l| l.trim_start().starts_with("```"))
            .collect();
        assert_eq!(fences, ["```diff", "```"]);
    }
}
