//! What there is to tell while applying, as a line of text or a line of JSON.
//!
//! The JSON follows Terraform's machine-readable output, so that its readers can be reused. No
//! attribute of an object is ever in it.

use std::collections::BTreeMap;
use std::time::Duration;

use serde_json::{Value as Json, json};

use super::json::{self, Object};
use super::object_name;
use super::page::printable;
use super::summary::Summary;
use super::text::Detail;
use crate::address::{DeposedKey, Instance};
use crate::config::LOCAL_EXEC;
use crate::diagnostic::Diagnostic;
use crate::engine::Tally;
use crate::plan::{Action, Change, Plan, ProvisionStep, Work};
use crate::value::{Name, Value};

/// Rises by a minor step when a field or a type of message is added.
const FORMAT_VERSION: &str = "1.2";

/// A call to a provider about one object.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Call {
    pub address: Instance,
    pub deposed: Option<DeposedKey>,
    pub work: Work,
}

#[derive(Clone, Copy)]
pub enum Message<'a> {
    Version,
    Drift(&'a Change),
    Planned(&'a Change),
    PlanSummary(&'a Plan),
    Started(&'a Call),
    /// A heartbeat.
    Running(&'a Call, Duration),
    Completed(&'a Call, Duration),
    Failed(&'a Call, Duration),
    Provisioning(&'a Instance, &'a ProvisionStep),
    /// The plan has been carried out.
    Applied(&'a Plan),
    /// Applying began, and then failed or was interrupted.
    Stopped(Tally),
    Outputs(&'a BTreeMap<Name, Value>),
    Diagnostic(&'a Diagnostic),
}

impl<'a> Message<'a> {
    /// What there is to tell about a plan before it is applied.
    pub fn about(plan: &'a Plan) -> impl Iterator<Item = Self> {
        let changes = plan.changes.iter().filter(|change| change.has_effect());
        (plan.drift.iter().map(Self::Drift))
            .chain(changes.map(Self::Planned))
            .chain([Self::PlanSummary(plan)])
    }

    /// One line, without its newline.
    pub fn text(self) -> String {
        let name = |change: &Change| object_name(&change.address, change.deposed.as_ref());
        let text = match self {
            Self::Version => format!("reconcile {}", env!("CARGO_PKG_VERSION")),
            Self::Drift(change) => format!("{}: changed outside", name(change)),
            Self::Planned(change) => format!("{}: plan to {}", name(change), action_name(change)),
            Self::PlanSummary(plan) => Summary::of(plan).sentences(plan, Detail::Explain).join(" "),
            Self::Started(call) => format!("{}: {}", call.name(), call.words().doing),
            Self::Running(call, time) => {
                format!(
                    "{}: still {} after {}",
                    call.name(),
                    call.words().doing,
                    elapsed(time)
                )
            }
            Self::Completed(call, time) => {
                format!(
                    "{}: {} in {}",
                    call.name(),
                    call.words().done,
                    elapsed(time)
                )
            }
            Self::Failed(call, time) => {
                format!(
                    "{}: failed to {} after {}",
                    call.name(),
                    call.words().verb,
                    elapsed(time)
                )
            }
            Self::Provisioning(address, step) => match step {
                ProvisionStep::Started => format!("{address}: running {LOCAL_EXEC}"),
                ProvisionStep::Printed(line) => format!("{address} ({LOCAL_EXEC}): {line}"),
                ProvisionStep::Completed => format!("{address}: {LOCAL_EXEC} succeeded"),
                ProvisionStep::Failed => format!("{address}: {LOCAL_EXEC} failed"),
            },
            Self::Applied(plan) => Summary::of(plan).applied(),
            Self::Stopped(tally) => format!(
                "Apply stopped: {} created, {} updated, {} deleted, {} failed, {} not started.",
                tally.created, tally.updated, tally.deleted, tally.failed, tally.not_started
            ),
            Self::Outputs(outputs) => format!("Outputs: {}", outputs.len()),
            Self::Diagnostic(diagnostic) => diagnostic.summary.clone(),
        };
        printable(&text).into_owned()
    }

    /// One line, without its newline.
    pub fn json(self, time: jiff::Timestamp) -> String {
        let level = match self {
            Self::Diagnostic(diagnostic) if !diagnostic.is_error() => "warn",
            Self::Diagnostic(_) | Self::Failed(..) => "error",
            _ => "info",
        };
        let (kind, member, body) = match self {
            Self::Version => ("version", "ui", FORMAT_VERSION.into()),
            Self::Drift(change) => ("resource_drift", "change", change_json(change)),
            Self::Planned(change) => ("planned_change", "change", change_json(change)),
            Self::PlanSummary(plan) => ("change_summary", "changes", summary_json(plan, "plan")),
            Self::Applied(plan) => ("change_summary", "changes", summary_json(plan, "apply")),
            Self::Stopped(tally) => ("stopped_summary", "changes", tally_json(tally)),
            Self::Started(call) => ("apply_start", "hook", call.json(None)),
            Self::Running(call, time) => ("apply_progress", "hook", call.json(Some(time))),
            Self::Completed(call, time) => ("apply_complete", "hook", call.json(Some(time))),
            Self::Failed(call, time) => ("apply_errored", "hook", call.json(Some(time))),
            Self::Provisioning(address, step) => {
                let (kind, output) = match step {
                    ProvisionStep::Started => ("provision_start", None),
                    ProvisionStep::Printed(line) => ("provision_progress", Some(&**line)),
                    ProvisionStep::Completed => ("provision_complete", None),
                    ProvisionStep::Failed => ("provision_errored", None),
                };
                let hook = Object::default()
                    .with("resource", resource_json(address))
                    .with("provisioner", LOCAL_EXEC);
                (kind, "hook", hook.maybe("output", output).into())
            }
            Self::Outputs(outputs) => ("outputs", "outputs", outputs_json(outputs)),
            Self::Diagnostic(found) => ("diagnostic", "diagnostic", diagnostic_json(found)),
        };
        let line = Object::default()
            .with("@level", level)
            .with("@message", self.text())
            .with("@module", "reconcile.ui")
            .with("@timestamp", time.to_string())
            .with("type", kind)
            .with(member, body);
        Json::from(line).to_string()
    }
}

struct Words {
    verb: &'static str,
    doing: &'static str,
    done: &'static str,
}

impl Call {
    fn name(&self) -> String {
        object_name(&self.address, self.deposed.as_ref())
    }

    fn words(&self) -> Words {
        let (verb, doing, done) = match self.work {
            Work::Refresh => ("refresh", "refreshing", "refreshed"),
            Work::Import => ("import", "importing", "imported"),
            Work::Plan => ("plan", "planning", "planned"),
            Work::Read => ("read", "reading", "read"),
            Work::Create => ("create", "creating", "created"),
            Work::Update => ("update", "updating", "updated"),
            Work::Delete => ("delete", "deleting", "deleted"),
        };
        Words { verb, doing, done }
    }

    fn json(&self, time: Option<Duration>) -> Json {
        Object::default()
            .with("resource", resource_json(&self.address))
            .maybe("deposed", self.deposed.as_ref().map(ToString::to_string))
            .with("action", self.words().verb)
            .maybe("elapsed_seconds", time.map(|time| time.as_secs()))
            .into()
    }
}

/// `250ms`, `4.2s`, `3m05s`
pub fn elapsed(time: Duration) -> String {
    match time.as_secs() {
        0 => format!("{}ms", time.as_millis()),
        1..10 => format!("{:.1}s", time.as_secs_f64()),
        seconds @ 10..60 => format!("{seconds}s"),
        seconds => format!("{}m{:02}s", seconds / 60, seconds % 60),
    }
}

fn action_name(change: &Change) -> &'static str {
    match change.action {
        Action::Unchanged if change.is_import() => "import",
        Action::Unchanged if change.moved_from.is_some() => "move",
        Action::Unchanged => "noop",
        Action::Create => "create",
        Action::Update => "update",
        Action::Replace(_) => "replace",
        Action::Delete => "delete",
        Action::Forget => "remove",
        Action::Read => "read",
    }
}

fn resource_json(address: &Instance) -> Json {
    json!({
        "addr": address.to_string(),
        "module": address.module.to_string(),
        "resource": format!("{}{}", address.resource, address.key),
        "resource_type": address.resource.type_name,
        "resource_name": address.resource.name,
        "resource_key": json::key_json(&address.key),
    })
}

fn change_json(change: &Change) -> Json {
    Object::default()
        .with("resource", resource_json(&change.address))
        .maybe(
            "previous_resource",
            change.moved_from.as_ref().map(resource_json),
        )
        .maybe("deposed", change.deposed.as_ref().map(ToString::to_string))
        .with("action", action_name(change))
        .maybe("importing", change.is_import().then(Object::default))
        .filled("blocked", change.is_blocked())
        .into()
}

fn summary_json(plan: &Plan, operation: &str) -> Json {
    let summary = Summary::of(plan);
    json!({
        "operation": operation,
        "add": summary.create + summary.replace,
        "change": summary.update,
        "remove": summary.all_deleted(),
        "import": summary.import,
        "forget": summary.all_forgotten(),
        "assumed": summary.assumed,
        "unverified": summary.unverified,
        "unchecked": summary.unchecked,
    })
}

fn tally_json(tally: Tally) -> Json {
    json!({
        "add": tally.created,
        "change": tally.updated,
        "remove": tally.deleted,
        "failed": tally.failed,
        "not_started": tally.not_started,
    })
}

fn outputs_json(outputs: &BTreeMap<Name, Value>) -> Json {
    let outputs = outputs.iter().map(|(name, value)| {
        if value.deep_marks().is_empty() {
            (&**name, json::output_json(value))
        } else {
            (&**name, json!({"sensitive": true}))
        }
    });
    outputs.collect()
}

fn position_json(text: &str, byte: usize) -> Json {
    let before = &text[..text.floor_char_boundary(byte)];
    let column = before.chars().rev().take_while(|c| *c != '\n').count() + 1;
    json!({"line": before.matches('\n').count() + 1, "column": column, "byte": byte})
}

/// Without the source's text, which may hold a secret.
pub(super) fn diagnostic_json(diagnostic: &Diagnostic) -> Json {
    let range = diagnostic.span.as_ref().map(|span| {
        let source = span.source();
        let [start, end] =
            [span.range().start, span.range().end].map(|it| position_json(&source.text, it));
        json!({"filename": source.name, "start": start, "end": end})
    });
    Object::default()
        .with(
            "severity",
            if diagnostic.is_error() {
                "error"
            } else {
                "warning"
            },
        )
        .with("summary", &*diagnostic.summary)
        .with("detail", &*diagnostic.detail)
        .maybe("help", diagnostic.help.as_deref())
        .maybe("address", diagnostic.subject.as_deref())
        .maybe("range", range)
        .into()
}
