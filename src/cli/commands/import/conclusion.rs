//! What `import` says after the plan: what it stored, and why it left the rest pending.

use crate::address::Instance;
use crate::cli::console::Console;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::engine::{Import, Move, Obstacle};
use crate::plan::Action;
use crate::report;

/// Whether the next apply would change the instance.
fn differs(import: &Import, address: &Instance) -> bool {
    import
        .plan
        .change(address)
        .is_some_and(|it| it.action != Action::Unchanged)
}

/// The error that `--strict` calls for, if any.
pub fn check_strict(import: &Import) -> Result<()> {
    let differing = import
        .instances
        .keys()
        .filter(|it| differs(import, it))
        .count();
    if differing == 0 {
        return Ok(());
    }
    let all = import.instances.len();
    Err(
        Diagnostic::error("Nothing was imported, because of --strict")
            .detail(format!(
                "Not every object is Unchanged: {differing} of {all} would change."
            ))
            .help("Correct the configuration, or settle unverified values as shown above.")
            .into(),
    )
}

pub fn print(console: &Console, import: &Import) -> Result<()> {
    let adopted = || {
        import
            .instances
            .iter()
            .filter(|(_, obstacle)| obstacle.is_none())
    };
    let left = match adopted()
        .filter(|(address, _)| differs(import, address))
        .count()
    {
        0 => String::new(),
        differing => format!(" The next apply would change {differing} of them, as shown."),
    };
    let objects = report::count(adopted().count(), "object");
    let text = format!("Adopted {objects}; nothing remote was changed.{left}");
    console.print(&format!("\n{}", report::prose(&text, console.style)))?;
    if !import.moves.is_empty() {
        let text = "These pending moves were stored too, since other tools would now skip them:";
        let line = |Move { from, to }: &Move| format!("  {from} to {to}\n");
        let lines: String = import.moves.iter().map(line).collect();
        console.print(&format!("{}{lines}", report::prose(text, console.style)))?;
    }
    let pending = import
        .instances
        .iter()
        .filter_map(|(address, obstacle)| Some(explain(obstacle.as_ref()?).about(address)));
    let pending: Diagnostics = pending.collect();
    if pending.has_errors() {
        console.tell("\n");
    }
    pending.or(())
}

fn explain(obstacle: &Obstacle) -> Diagnostic {
    const WITH_FLAGS: &str = "Run `reconcile import` again with one of the flags shown above.";
    const CORRECT_OR_REPLACE: &str = "Correct the block and run `reconcile import` again.";
    match obstacle {
        Obstacle::Blocked => Diagnostic::error("Not imported, because the replacement is blocked")
            .detail(
                "Stored as it is, any tool would destroy the object on the next apply. So would \
                 Terraform or OpenTofu if they carried out its import.",
            )
            .help(WITH_FLAGS),
        Obstacle::StillBlocked => Diagnostic::error("Repaired, but the replacement is blocked")
            .detail("The object stays in the state. Terraform and OpenTofu would destroy it on their next apply.")
            .help(WITH_FLAGS),
        Obstacle::AlsoForced => Diagnostic::error("Not imported, because an unverified value may force its replacement")
            .detail(
                "A real difference forces it too. If it were stored, and that difference were then \
                 corrected, the object could be destroyed over the unverified value alone.",
            )
            .help("Correct the real difference and run `reconcile import` again, or pass --replace to have it recreated."),
        Obstacle::Endangers(other) => Diagnostic::error(format!("Not imported, because its unverified values may destroy {other}"))
            .detail("If it were stored, Terraform and OpenTofu would take the difference for a real one.")
            .help(WITH_FLAGS),
        Obstacle::DependsOn(other) => Diagnostic::error(format!("Not imported, because it depends on {other}"))
            .detail("That is left pending, and an apply that created it anew could replace this object.")
            .help("Settle that import first."),
        Obstacle::PreventDestroy => Diagnostic::error("Not imported, because it would be destroyed, but has `prevent_destroy`")
            .detail("It differs from its block in what only a replacement can change.")
            .help(CORRECT_OR_REPLACE),
        Obstacle::Generated => Diagnostic::error("Not imported, because its generated block would replace it")
            .detail("The block has `prevent_destroy`, so that no tool can destroy the object meanwhile.")
            .help(CORRECT_OR_REPLACE),
    }
}
