//! The results of conditions, with their addresses taken apart.

use serde_json::{Value as Json, json};

use super::Object;
use super::values::{key_json, mode_name};
use crate::address::{Instance, Key};
use crate::state::{CheckKind, CheckResult};

pub(super) fn json(checks: &[CheckResult]) -> Vec<Json> {
    let mut checks: Vec<_> = checks.iter().collect();
    checks.sort_by_key(|check| &check.address);
    checks.into_iter().map(check_json).collect()
}

fn check_json(check: &CheckResult) -> Json {
    let instances = check.objects.iter().map(|(address, status, messages)| {
        let parsed = parse(check.kind, address);
        let key = parsed.as_ref().map_or(&Key::None, |parsed| &parsed.key);
        let address = located(address, parsed.as_ref()).maybe("instance_key", key_json(key));
        let problems = messages.iter().map(|message| json!({"message": message}));
        Object::default()
            .with("address", address)
            .with("status", status.name())
            .filled("problems", problems.collect::<Json>())
    });
    let parsed = parse(check.kind, &check.address);
    let resource = parsed.as_ref().map(|parsed| &parsed.resource);
    let typed = resource.filter(|_| check.kind == CheckKind::Resource);
    let kind = match check.kind {
        CheckKind::Resource => "resource",
        CheckKind::Output => "output_value",
        CheckKind::Check => "check",
        CheckKind::Variable => "var",
    };
    let address = located(&check.address, parsed.as_ref())
        .with("kind", kind)
        .maybe("name", resource.map(|resource| &*resource.name))
        .maybe("mode", typed.map(|resource| mode_name(resource.mode)))
        .maybe("type", typed.map(|resource| &*resource.type_name));
    Object::default()
        .with("address", address)
        .with("status", check.status().name())
        .filled("instances", instances.collect::<Json>())
        .into()
}

fn located(address: &str, parsed: Option<&Instance>) -> Object {
    let module = parsed.map(|parsed| parsed.module.to_string());
    let object = Object::default().with("to_display", address);
    object.filled("module", module)
}

/// `var.x` and the like have the shape of a resource's address, once the reserved word is changed.
fn parse(kind: CheckKind, address: &str) -> Option<Instance> {
    if kind == CheckKind::Resource {
        return address.parse().ok();
    }
    let (start, name) = address.rsplit_once('.')?;
    format!("{start}_.{name}").parse().ok()
}
