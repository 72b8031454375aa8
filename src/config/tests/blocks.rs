use super::*;
use crate::eval::{Constant, Evaluator};
use crate::schema::IgnoreChanges;
use crate::value::Value;

const NATIVE: &str = r#"
terraform {
  required_version = ">= 99"
  required_providers {
    cloud = { source = "Acme/aws", version = "~> 1.0" }
    old   = "1.2"
  }
  provider_meta "cloud" {
    user_agent = ["x"]
  }
}
provider "cloud" {
  alias    = "each"
  for_each = ["a"]
}
resource "aws_a" "b" {
  for_each   = var.names
  provider   = cloud.each[each.key]
  depends_on = [data.c_d.e, "module.f"]
  size       = 1
  lifecycle {
    create_before_destroy = true
    ignore_changes        = [tags["Name"], "rule[0].port"]
    replace_triggered_by  = [terraform_data.g[each.key].output[each.key]]
  }
  provisioner "local-exec" {
    when    = destroy
    command = "x"
  }
  _ {
    count = 2
  }
}
import {
  to = module.m["k"].aws_a.b[each.key]
  id = "x"
}
moved {
  from = aws_a.old[0]
  to   = aws_a.b["x"]
}
variable "names" {
  type    = set(string)
  default = ["$${x}"]
}
"#;

const JSON: &str = r#"
-- main.tf.json
{
  "terraform": {
    "required_providers": { "cloud": { "source": "Acme/aws", "version": "~> 1.0" }, "old": "1.2" }
  },
  "provider": { "cloud": [{ "alias": "each", "for_each": ["a"] }] },
  "resource": { "aws_a": { "b": {
    "//": "A comment",
    "for_each": "${var.names}",
    "provider": "cloud.each[each.key]",
    "depends_on": ["data.c_d.e", "module.f"],
    "size": 1,
    "lifecycle": {
      "create_before_destroy": true,
      "ignore_changes": ["tags[\"Name\"]", "rule[0].port"],
      "replace_triggered_by": ["terraform_data.g[each.key].output[each.key]"]
    },
    "provisioner": [{ "local-exec": { "when": "destroy", "command": "x" } }],
    "_": { "count": 2 }
  } } },
  "import": { "to": "module.m[\"k\"].aws_a.b[each.key]", "id": "x" },
  "moved": [{ "from": "aws_a.old[0]", "to": "aws_a.b[\"x\"]" }],
  "variable": { "names": { "type": "set(string)", "default": ["${x}"] } }
}
"#;

#[test]
fn both_syntaxes_give_the_same_model() {
    for text in [NATIVE, JSON] {
        let config = config(text);
        let root = config.root();
        let block = resource(root, "aws_a.b");
        assert_eq!(written(&block.body), "size=1 count=2");
        assert!(matches!(block.repetition, Repetition::ForEach(_)));
        assert_eq!(block.provider.to_string(), "cloud.each");
        assert_eq!(block.provider.key.as_ref().unwrap().span.text(), "each.key");
        let dependencies: Vec<_> = block.depends_on.iter().map(|it| it.span.text()).collect();
        assert_eq!(dependencies, ["data.c_d.e", "module.f"]);
        assert!(
            block.lifecycle.create_before_destroy
                && block.provisioners[0].when == crate::config::When::Destroy
        );
        let IgnoreChanges::Paths(paths) = &block.lifecycle.ignore_changes else {
            panic!()
        };
        assert_eq!(
            format!("{} {}", paths[0], paths[1]),
            r#"tags["Name"] rule[0].port"#
        );
        let trigger = &block.lifecycle.replace_triggered_by[0];
        let each = Value::object([("key", Value::from("k"))]);
        let path = trigger.path(&Evaluator::new(&Constant).with("each", each));
        assert_eq!(
            format!("{} {}", trigger.resource, path.unwrap()),
            r#"terraform_data.g output["k"]"#
        );
        let target = &root.imports[0].to;
        assert_eq!(
            (&*target.module[0].0, &target.resource),
            ("m", &block.address)
        );
        let moved = &root.moved[0];
        assert_eq!(
            format!("{} {}", moved.from, moved.to),
            r#"aws_a.old[0] aws_a.b["x"]"#
        );
        assert_eq!(
            format!("{:?}", root.variables["names"].default),
            r#"Some(Set(["${x}"]))"#
        );
        let required = config.required_providers().into_iter();
        let required: Vec<_> = required
            .map(|(it, versions)| format!("{}/{} {}", it.namespace, it.name, versions[0].0))
            .collect();
        assert_eq!(required, ["acme/aws ~> 1.0", "hashicorp/old 1.2"]);
    }
}

#[test]
fn checks_ephemerals_and_removals() {
    let project = Project::new(
        r#"
check "up" {
  data "http" "site" {}
  assert {
    condition     = true
    error_message = "down"
  }
}
ephemeral "random_password" "p" {
  lifecycle { enabled = false }
}
resource "terraform_data" "d" {
  lifecycle { ignore_changes = all }
}
import {
  to = tls_key.new
}
removed {
  from = module.a.b_c.d
}
removed {
  from = module.e
  lifecycle { destroy = true }
}
"#,
    );
    let mut warnings = Diagnostics::default();
    let config = project.load_with(&[], &mut warnings).unwrap();
    let root = config.root();
    assert_eq!(
        resource(root, "data.http.site").check.as_deref(),
        Some("up")
    );
    assert!(matches!(
        resource(root, "ephemeral.random_password.p").repetition,
        Repetition::Enabled(_)
    ));
    assert_eq!(
        resource(root, "terraform_data.d").lifecycle.ignore_changes,
        IgnoreChanges::All
    );
    assert_eq!(
        Vec::from_iter(root.removed.values().iter().map(|it| it.destroy)),
        [false, true]
    );
    assert!(
        project
            .show(&warnings)
            .contains("does not say whether to destroy")
            && warnings.len() == 1
    );
    let required = config.required_providers().into_keys();
    let required: Vec<_> = required
        .map(|it| format!("{}/{}", it.namespace, it.name))
        .collect();
    assert_eq!(
        required,
        [
            "hashicorp/http",
            "hashicorp/random",
            "hashicorp/tls",
            "builtin/terraform"
        ]
    );
}

#[test]
fn mistakes() {
    check_errors(&[
        (
            "resorce \"a\" \"b\" {}",
            "main.tf:1: `resorce` is not expected in a configuration file [Did you mean `resource`?]",
        ),
        (
            "resource \"a\" {}",
            "Wrong number of labels for a `resource` block",
        ),
        ("resource \"a\" \"1b\" {}", "Invalid name"),
        (
            "resource a b {}\n-- z.tf\nresource a b {}",
            "z.tf:1: `a.b` is declared twice: It is also at main.tf:1",
        ),
        (
            "locals { a = 1 }\nlocals { a = 2 }",
            "`local.a` is declared twice",
        ),
        (
            "provider a {}\nprovider a {}",
            "default configuration of registry.terraform.io/hashicorp/a is declared twice",
        ),
        ("output a {}", "The argument `value` is missing"),
        (
            "output a {\nvalue = 1\nsensitve = true\n}",
            "Did you mean `sensitive`?",
        ),
        (
            "resource a b {\ncount = 1\nfor_each = {}\n}",
            "exclude each other",
        ),
        ("resource a b {\nlifecycle = {}\n}", "It is a block"),
        (
            "resource a b {\nlifecycle {}\nlifecycle {}\n}",
            "`lifecycle` is declared twice",
        ),
        (
            "resource a b {\nlifecycle { create_before_destroy = var.x }\n}",
            "main.tf:2: ",
        ),
        (
            "resource a b {\nlifecycle { ignore_changes = [\"*\"] }\n}",
            "ignore_changes = all",
        ),
        (
            "resource a b {\nlifecycle { replace_triggered_by = [var.x] }\n}",
            "`terraform_data`",
        ),
        (
            "resource a b {\nlifecycle { replace_triggered_by = [c.d.e[var.x]] }\n}",
            "Invalid reference",
        ),
        (
            "resource a b { depends_on = concat([]) }",
            "Expected a list",
        ),
        (
            "data a b {\nlifecycle { prevent_destroy = true }\n}",
            "not expected in the `lifecycle` of a data source",
        ),
        ("provider a { for_each = {} }", "needs an `alias`"),
        ("import { to = data.a.b }", "Name a managed resource"),
        (
            "import {\nto = a.b\nid = 1\nidentity = {}\n}",
            "exclude each other",
        ),
        ("moved {\nfrom = a.b\nto = module.c\n}", "of the same kind"),
        (
            "moved {\nfrom = a.b[var.k]\nto = a.c\n}",
            "Keys must be constants",
        ),
        ("removed { from = a.b[0] }", "without any key"),
        (
            "resource a b {}\nremoved { from = a.b }",
            "`a.b` is removed but still declared",
        ),
        ("variable a { default = uuid() }", "not a valid constant"),
        (
            "variable a { description = file(\"main.tf\") }",
            "A function call is not allowed here",
        ),
        ("check a {}", "needs an `assert`"),
        ("variable count {}", "cannot be named `count`"),
        (
            "terraform {\nrequired_providers {\na = { sorce = \"b/c\" }\n}\n}",
            "Did you mean `source`?",
        ),
        (
            "terraform {\nbackend a {}\nbackend b {}\n}",
            "The backend is declared twice",
        ),
    ]);
}

#[test]
fn unsupported_features_are_refused_by_name() {
    check_errors(&[
        ("action \"a\" \"b\" {}", "Actions are not supported"),
        (
            "resource a b {\nlifecycle {\naction_trigger {}\n}\n}",
            "Actions are not supported",
        ),
        (
            "terraform { experiments = [x] }",
            "Language experiments are not supported",
        ),
        (
            "terraform {\nprovider_meta a { b = 1 }\n}",
            "`b` in `provider_meta` is not supported",
        ),
    ]);
}

#[test]
fn one_run_reports_several_errors() {
    let text = "output a {}\nfoo {}\nvariable b { nullable = 3 }\n-- reconcile.hcl\nbar = 1";
    assert_eq!(Project::new(text).load().unwrap_err().len(), 4);
}

#[test]
fn a_cloud_block_that_has_no_effect_is_accepted() {
    let cloud = "terraform {\ncloud {}\n}";
    let config = config(&format!(
        "{cloud}\nmodule m {{ source = \"./m\" }}\n-- m/a.tf\n{cloud}
-- override.tf\nterraform {{\nbackend local {{}}\n}}"
    ));
    assert_eq!(config.root().backend.as_ref().unwrap().kind, "local");
}

#[test]
fn an_output_is_converted_to_its_type() {
    let config = config(
        "output a {\nvalue = { a = 1 }\ntype = object({ a = string, b = optional(number, 2) })\n}
-- b.tf.json\n{\"output\": {\"b\": {\"value\": \"x\", \"type\": \"number\"}}}",
    );
    let value = |name| config.root().outputs[name].value(&Evaluator::new(&Constant));
    let expected = Value::object([("a", Value::from("1")), ("b", 2.into())]);
    assert_eq!(value("a").unwrap(), expected);
    let error = value("b").unwrap_err().to_string();
    assert!(
        error.contains("b.tf.json:1: Invalid value for output `b`"),
        "{error}"
    );
}

#[test]
fn a_call_can_silence_the_deprecations_inside_it() {
    for (ignore, expected) in [(false, 1), (true, 0)] {
        let project = Project::new(&format!(
            "module m {{\nsource = \"./m\"\nignore_nested_deprecations = {ignore}\n}}
-- m/a.tf\nmodule n {{\nsource = \"./n\"\nold = 1\n}}
-- m/n/a.tf\nvariable old {{\ndeprecated = \"Gone.\"\nconst = true\n}}"
        ));
        let mut warnings = Diagnostics::default();
        project.load_with(&[], &mut warnings).unwrap();
        assert_eq!(warnings.len(), expected, "{warnings}");
    }
}
