use insta::assert_snapshot;
use serde_json::{Value as Json, json};

use super::*;
use crate::plan::Order;
use crate::report::samples::{self, change, imported, unchanged};
use crate::report::{Message, plan_markdown};
use crate::state::Evidence;
use crate::value::Path;

fn text(plan: &Plan) -> String {
    plan_text(plan, Style::PLAIN, Detail::Normal)
}

fn update(before: Json, after: Json) -> Change {
    change("a.b", Action::Update, before, after)
}

#[test]
fn an_adoption() {
    assert_snapshot!(text(&samples::adoption()), @r#"
    = cloud_db.orders       Unchanged, importing "orders"  1 assumed: password
    = cloud_group.web       Unchanged, importing "web"  2 defaults filled in
    = cloud_lb.public       Unchanged, importing "arn:clo…p/public/50dc6c495c0c9188"
        1 inferred directive: force

    ! cloud_grant.sns["a"]  Replace, blocked, importing "g"
        source = (not reported) -> "arn:sns"   unverified, forces replacement
        known after apply: id
        If the live object already has this value:
          --assume 'cloud_grant.sns["a"].source'
        If it must be recreated:
          --replace 'cloud_grant.sns["a"]'

    ~ cloud_queue.jobs      Update, importing "jobs"
        timeout = 30 -> 60

    3 unchanged, 1 to update, 1 to replace (blocked). 5 to import.
    1 value assumed, 1 value unverified; --explain lists every reason.
    "#);
}

#[test]
fn an_adoption_explained() {
    assert_snapshot!(plan_text(&samples::adoption(), Style::PLAIN, Detail::Explain), @r#"
    = cloud_db.orders       Unchanged, importing "orders"
        assumed (inferred): password
          The reason for assumed evidence.
    = cloud_group.web       Unchanged, importing "web"
        default: a, b
          The reason for default evidence.
    = cloud_lb.public       Unchanged
        importing "arn:cloud:balancing:us-east-1:123456789012:balancer/app/public/50dc6c495c0c9188"
        directive (inferred): force
          The reason for directive evidence.

    ! cloud_grant.sns["a"]  Replace, blocked, importing "g"
        source = (not reported) -> "arn:sns"   unverified, forces replacement
        known after apply: id
        unverified: source
          The reason for unverified evidence.
        If the live object already has this value:
          --assume 'cloud_grant.sns["a"].source'
        If it must be recreated:
          --replace 'cloud_grant.sns["a"]'

    ~ cloud_queue.jobs      Update, importing "jobs"
        timeout = 30 -> 60

    3 unchanged, 1 to update, 1 to replace (blocked). 5 to import.
    1 value assumed, 1 value unverified.
    "#);
}

#[test]
fn a_heading_stays_within_the_width() {
    let id = "arn:cloud:balancing:us-east-1:123456789012:balancer/app/public/50dc6c495c0c9188";
    let changes = [28, 50, 72].map(|length| {
        let mut change = unchanged(&format!("a.{}", "b".repeat(length)), json!({}));
        change.origin = Origin::ImportedById(id.into());
        change
    });
    assert_snapshot!(text(&samples::plan(changes.into())), @r#"
    = a.bbbbbbbbbbbbbbbbbbbbbbbbbbbb  Unchanged, importing "arn:c…/50dc6c495c0c9188"
    = a.bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb  Unchanged
        importing "arn:cloud:balan…23456789012:balancer/app/public/50dc6c495c0c9188"
    = a.bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb
        Unchanged, importing "arn:cloud:ba…012:balancer/app/public/50dc6c495c0c9188"

    3 unchanged. 3 to import.
    "#);
}

#[test]
fn a_long_plan_ends_by_naming_what_is_blocked() {
    let mut plan = samples::adoption();
    let padding = (0..5).map(|n| update(json!({"n": n}), json!({"n": 9})));
    plan.changes.extend(padding);
    let last_section = "as shown above:\n  cloud_grant.sns[\"a\"]\n\n3 unchanged";
    assert!(text(&plan).contains(last_section));
}

#[test]
fn changes_to_stored_objects() {
    assert_snapshot!(text(&samples::maintenance()), @r#"
    Since the state was written (stored -> live):
    * cloud_vm.a       Changed outside
        size = 1 -> 2

    = cloud_db.shared  Unchanged, observed
        Its block says otherwise, which is never applied (live -> block):
        size = 8 -> 1
    = cloud_vm.is      Unchanged
        moved from cloud_vm.was

    ~ cloud_vm.a       Update
        size = 2 -> 1

    - cloud_vm.old     Delete, not in the configuration
        id = "i-1"

    + module.m[0].module.n.cloud_vm.new  Create
        key = (sensitive)
        name = "new"
        ports = [80, (known after apply)]
        known after apply: id

    Taken on trust at import, and not checked since:
      cloud_user.team (2 instances)  1 assumed: password

    Outputs:
        ip = "10.0.0.1" -> (known after apply)
      + key = (sensitive)

    Checks:
      check.up fails
        It is down.

    3 unchanged, 1 observed, 1 to create, 1 to update, 1 to delete.
    1 to move, 2 outputs change, 1 changed outside. 1 check fails.
    2 values assumed; --explain lists every reason.
    "#);
}

#[test]
fn nested_values() {
    let rule = |port, note| json!({"port": port, "range": "10.0.0.0/8", "note": note, "on": true});
    let zones = |last| {
        json!([
            "set",
            "europe-west1-a",
            "europe-west1-b",
            "europe-west1-c",
            last
        ])
    };
    let before = json!({
        "spec": [{"container": [{"image": "app:1", "name": "app"}]}],
        "rule": ["set", rule(22, "ssh"), rule(80, "web"), rule(443, "tls")],
        "tags": {"Env": "dev", "a.b/c": "1", "Old": "x"},
        "ports": [1, 2], "zones": zones("x"), "log": null, "empty": null,
    });
    let after = json!({
        "spec": [{"container": [{"image": "app:2", "name": "app"}]}],
        "rule": ["set", rule(80, "http"), rule(443, "tls")],
        "tags": {"Env": "prod", "a.b/c": "2"},
        "ports": [1, 2, 3], "zones": zones("y"), "log": {"to": "b", "unset": null}, "empty": [],
    });
    let replace = Change {
        action: Action::Replace(Order::CreateFirst),
        replace_paths: vec![Path::attr("zones"), Path::attr("write_only")],
        ..update(before, after)
    };
    assert_snapshot!(text(&samples::plan(vec![replace])), @r#"
    ! a.b  Replace, creating first
      + log = { to = "b" }
        ports = [1, 2] -> [1, 2, 3]
        rule = [
          - { note = "ssh", on = true, port = 22, range = "10.0.0.0/8" }
            {
                port = 80
                range = "10.0.0.0/8"
                note = "web" -> "http"
            }
            (1 unchanged)
        ]
        spec[0].container[0].image = "app:1" -> "app:2"
        tags = {
            Env = "dev" -> "prod"
          - Old = "x"
            "a.b/c" = "1" -> "2"
        }
        zones = [   forces replacement
          - "x"
          + "y"
            (3 unchanged)
        ]
        write_only   forces replacement

    1 to replace.
    "#);
}

#[test]
fn long_strings() {
    let policy =
        |action| json!({"Statement": [{"Action": action, "Effect": "Allow", "Resource": "*"}]});
    let before = json!({
        "policy": policy("get").to_string(),
        "same": policy("get").to_string(),
        "script": "a\nb\nc\nd\ne\nf\ng\nh\n",
        "blob": "x".repeat(500) + "1",
    });
    let after = json!({
        "policy": policy("put").to_string(),
        "same": format!("{:#}", policy("get")),
        "script": "a\nb\nc\nd \ne\nf\ng\nh",
        "blob": "x".repeat(500) + "2",
    });
    assert_snapshot!(text(&samples::plan(vec![update(before, after)])), @r#"
    ~ a.b  Update
        blob:
          - "…xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx1"
          + "…xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx2"
        policy = <<JSON
            (1 unchanged line)
              "Statement": [
                {
          -       "Action": "get",
          +       "Action": "put",
                  "Effect": "Allow",
                  "Resource": "*"
            (3 unchanged lines)
        JSON
        same = (the same JSON, written differently)
        script = <<EOT
            (1 unchanged line)
            b
            c
          - d
          + d (1 trailing space)
            e
            f
            (2 unchanged lines)
          - (final newline)
        EOT

    1 to update.
    "#);
}

#[test]
fn no_form_shows_a_secret() {
    let replace = Action::Replace(Order::DeleteFirst);
    let changes = [
        update(
            json!({"k": "MARKER-old"}),
            json!({"k": "secret:MARKER-new"}),
        ),
        update(
            json!({"k": "secret:MARKER-old"}),
            json!({"k": "MARKER-new"}),
        ),
        update(
            json!({"k": "secret:MARKER\n1"}),
            json!({"k": "secret:MARKER\n2"}),
        ),
        update(
            json!({"k": ["MARKER-old"]}),
            json!({"k": ["secret:MARKER-new", "b"]}),
        ),
        update(
            json!({"k": ["set", "MARKER"]}),
            json!({"k": ["set", "secret:MARKER-2"]}),
        ),
        update(
            json!({"k": "MARKER", "id": "MARKER"}),
            json!({"k": "secret:MARKER", "id": "?"}),
        ),
        change(
            "a.b",
            replace,
            json!({"k": "secret:MARKER", "url": "db://MARKER@h"}),
            json!({"url": ""}),
        ),
        change(
            "a.b",
            Action::Delete,
            json!({"k": "secret:MARKER", "id": "MARKER"}),
            json!(null),
        ),
        change(
            "a.b",
            Action::Create,
            json!(null),
            json!({"k": [{"v": "secret:MARKER"}]}),
        ),
        imported(
            "MARKER",
            &[],
            unchanged("a.b", json!({"result": "secret:MARKER"})),
        ),
        imported(
            "secret:MARKER",
            &[],
            update(json!({"id": "MARKER"}), json!({"id": "?"})),
        ),
        imported("db://user:MARKER@host/x", &[], unchanged("a.b", json!({}))),
        imported(
            "x",
            &[("k.MARKER", Evidence::Assumed)],
            unchanged("a.b", json!({"k": "secret:s"})),
        ),
    ];
    for change in changes {
        let mut plan = samples::plan(vec![change.clone()]);
        plan.drift.extend((!change.is_import()).then_some(change));
        let events = Message::about(&plan).map(|message| message.json(Default::default()));
        let mut shown: String = events.collect();
        for detail in [Detail::Normal, Detail::Explain] {
            shown += &(plan_text(&plan, Style::PLAIN, detail) + &plan_markdown(&plan, detail));
        }
        assert!(
            shown.contains("a.b") && !shown.contains("MARKER"),
            "{shown}"
        );
    }
}

#[test]
fn a_change_of_sensitivity_alone_is_named() {
    let plan = samples::plan(vec![update(json!({"k": "v"}), json!({"k": "secret:v"}))]);
    assert!(text(&plan).contains("k becomes sensitive"));
}

#[test]
fn live_text_cannot_steer_the_terminal() {
    let hostile = "\u{1b}[2J\u{9b}\r\u{202e}";
    let lines = format!("{hostile}\n{hostile}");
    let change = update(
        json!({hostile: hostile, "l": ""}),
        json!({hostile: 1, "l": lines}),
    );
    let shown = text(&samples::plan(vec![imported(
        hostile,
        &[(hostile, Evidence::Assumed)],
        change,
    )]));
    assert!(shown.is_ascii(), "{shown}");
    assert!(!shown.contains(['\u{1b}', '\r']), "{shown}");
}

#[test]
fn colour_adds_nothing_but_colour() {
    let style = Style {
        colour: true,
        ..Style::PLAIN
    };
    let coloured = plan_text(&samples::maintenance(), style, Detail::Normal);
    let codes = regex::Regex::new("\u{1b}\\[[0-9;]*m").unwrap();
    assert!(codes.is_match(&coloured));
    assert_eq!(
        codes.replace_all(&coloured, ""),
        text(&samples::maintenance())
    );
}

#[test]
fn blocks_that_come_go_or_become_unknown() {
    let block =
        json!({"name": "n".repeat(60), "inner": {"script": "a\n\nb", "text": "t".repeat(60)}});
    let before = json!({"new": null, "report": block, "meta": {"uid": null, "n": 1}, "unread": []});
    let after = json!({"new": block, "report": "?", "meta": {"uid": "?", "n": 2}, "unread": [1]});
    let change = imported(
        "x",
        &[("unread", Evidence::Unverified)],
        update(before, after),
    );
    assert_snapshot!(text(&samples::plan(vec![change])), @r#"
    ~ a.b  Update, importing "x"
        meta = {
            n = 1 -> 2
            known after apply: uid
        }
      + new = {
      +   inner = {
      +     script = <<EOT
      +       a
      +
      +       b
      +     EOT
      +     text = "tttttttttttttttttttttttttttttttttttttttttttttttttttttttttttt"
      +   }
      +   name = "nnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnn"
      + }
        report = {…} -> (known after apply)
        unread = (not reported) -> [1]   unverified
        If the live object already has this value:  --assume a.b.unread

    1 to update. 1 to import. 1 value unverified; --explain lists every reason.
    "#);
}

#[test]
fn a_new_object_shows_the_empty_strings_inside_a_value() {
    let after = json!({"input": {"x": "1", "y": "", "z": null}});
    let plan = samples::plan(vec![change("a.b", Action::Create, Json::Null, after)]);
    assert!(text(&plan).contains(r#"input = { x = "1", y = "" }"#));
}

#[test]
fn unchecked_arguments_are_counted_and_explained() {
    let notes = [("local", crate::state::Evidence::Unchecked)];
    let plan = samples::plan(vec![samples::imported(
        "b",
        &notes,
        unchanged("a.b", json!({})),
    )]);
    let counted = text(&plan);
    assert!(
        counted.contains("1 value unchecked; --explain"),
        "{counted}"
    );
    assert!(
        !counted.contains("settled") && !counted.contains("local"),
        "{counted}"
    );
    assert!(plan_text(&plan, Style::PLAIN, Detail::Explain).contains("unchecked: local"));
}
