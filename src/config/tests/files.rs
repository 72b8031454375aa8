use super::*;
use crate::schema::IgnoreChanges;

#[test]
fn which_files_are_read() {
    let config = config(
        "locals { shadowed = 1 }
-- main.tofu\nlocals { a = 1 }
-- main.tf.json\n{\"locals\": {\"b\": 1}}
-- c.tf.json\nshadowed
-- c.tofu.json\n{\"locals\": {\"c\": 1}}
-- .hidden.tf\n!
-- main.tf~\n!
-- #main.tf#\n!
-- main.tf.bak\n!
-- a.tftest.hcl\n!
-- folder.tf/inner.tf\n!",
    );
    let names: Vec<_> = config.root().locals.keys().map(|it| &**it).collect();
    assert_eq!(names, ["a", "b", "c"]);
}

#[test]
fn a_folder_without_configuration_is_refused() {
    for (name, expected) in [
        ("notes.txt", "No configuration files"),
        ("a.tfcomponent.hcl", "Stacks are not"),
    ] {
        let project = Project::new(&format!("\n-- {name}\n"));
        fs::remove_file(project.dir().join("main.tf")).unwrap();
        assert!(project.load().unwrap_err().to_string().contains(expected));
    }
}

#[test]
fn every_format_is_read_as_people_save_it() {
    let files = [
        (
            "main.tf",
            "variable \"a\" {\n\tdefault = \"é語\"\n}\nvariable \"b\" {}\n",
        ),
        ("b.tf.json", "{\n\"variable\": {\"c\": {}}\n}\n"),
        ("terraform.tfvars", "b = \"é語\"\n"),
        ("terraform.tfvars.json", "{\n\"c\": \"é語\"\n}\n"),
        ("reconcile.hcl", "project = \"é語\"\n"),
    ];
    let variations: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| text.trim_end().into(),
        |text| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
    ];
    for save in variations {
        let project = Project::new("");
        for (name, text) in files {
            fs::write(project.dir().join(name), save(text)).unwrap();
        }
        let config = project.load().unwrap();
        let inputs = Inputs::collect(&project.working_dir(), [], &[], &Default::default()).unwrap();
        let given = inputs
            .values(config.root(), &mut Diagnostics::default())
            .unwrap();
        for (name, variable) in &config.root().variables {
            assert_eq!(
                variable.accept(given.get(name).cloned()).unwrap(),
                "é語".into()
            );
        }
        assert_eq!(
            (config.root().variables.len(), &*config.settings.project),
            (3, "é語")
        );
    }
}

#[test]
fn overrides_merge_in_order() {
    let config = config(
        r#"
terraform {
  backend "s3" {}
  required_providers { a = "1" }
}
provider "a" {
  alias = "x"
  b     = 1
}
locals { l = 1 }
variable "v" { default = "1" }
resource "a_b" "c" {
  kept     = 1
  replaced = 1
  rule { n = 1 }
  other { n = 1 }
  lifecycle {
    prevent_destroy = true
    ignore_changes  = [kept]
  }
}
-- a_override.tf
terraform {
  backend "local" {}
  required_providers { a = "2" }
}
provider "a" { b = 3 }
locals { l = 2 }
variable "v" { type = number }
resource "a_b" "c" {
  replaced = 2
  dynamic "rule" {}
  lifecycle {
    create_before_destroy = true
    ignore_changes        = []
  }
}
-- override.tf.json
{"resource": {"a_b": {"c": {"replaced": 3, "count": 2}}}, "provider": {"a": {"alias": "x", "b": 2}}}
"#,
    );
    let root = config.root();
    let block = resource(root, "a_b.c");
    assert_eq!(
        written(&block.body),
        "kept=1 replaced=3 other{n=1} dynamic{}"
    );
    assert!(
        matches!(
            block.lifecycle.prevent_destroy,
            crate::config::Protection::Always
        ) && block.lifecycle.create_before_destroy
    );
    assert!(matches!(
        block.lifecycle.ignore_changes,
        IgnoreChanges::Paths(_)
    ));
    assert!(matches!(block.repetition, Repetition::Count(_)));
    assert_eq!(root.backend.as_ref().unwrap().kind, "local");
    assert_eq!(root.requirements["a"].version.as_ref().unwrap().0, "2");
    assert_eq!(root.locals["l"].expr.span.text(), "2");
    assert_eq!(root.variables["v"].default, Some(1.into()));
    let providers: Vec<_> = root.providers.iter().map(|it| written(&it.body)).collect();
    assert_eq!(providers, ["b=2", "b=3"]);
}

#[test]
fn mistakes_in_overrides() {
    check_errors(&[
        (
            "\n-- override.tf\nresource a b {}",
            "no such resource to override",
        ),
        (
            "\n-- override.tf\nlocals { a = 1 }",
            "no such local value to override",
        ),
        (
            "\n-- override.tf\nprovider a { alias = \"b\" }",
            "no such provider to override",
        ),
        ("\n-- override.tf\nimport {}", "cannot hold `import` blocks"),
        (
            "resource a b {}\n-- override.tf\nresource a b { depends_on = [] }",
            "`depends_on` cannot be overridden",
        ),
    ]);
}

#[test]
fn the_digest_follows_the_text_and_not_the_folder() {
    let digest = |child: &str, settings: &str| {
        config(&format!(
            "module m {{ source = \"./m\" }}\n-- m/a.tf\n{child}\n-- reconcile.hcl\n{settings}"
        ))
        .digest()
    };
    assert_eq!(digest("", ""), digest("", ""));
    assert_ne!(digest("", ""), digest("locals {}", ""));
    assert_ne!(digest("", ""), digest("", "project = \"a\""));
}
