use super::*;
use crate::value::{Marks, Type, Value};

fn values(project: &Project, environment: &[(&str, &str)], flags: &[InputFlag]) -> Result<String> {
    let environment = environment
        .iter()
        .map(|(key, text)| (key.to_string(), text.to_string()));
    let inputs = Inputs::collect(
        &project.working_dir(),
        environment,
        flags,
        &Default::default(),
    )?;
    let mut warnings = Diagnostics::default();
    let values = inputs.values(
        &*load_root(&project.working_dir(), &mut warnings)?,
        &mut warnings,
    )?;
    Ok(format!("{values:?}{}", project.show(&warnings)))
}

fn flag(assignment: &str) -> InputFlag {
    InputFlag::Var(assignment.into())
}

#[test]
fn later_sources_win() {
    let project = Project::new(
        "variable a {}\nvariable b {}\nvariable c {}\nvariable d {}\nvariable e {}\nvariable f {}\nvariable g {}
-- terraform.tfvars\nb = 2\nc = 2
-- terraform.tfvars.json\n{\"c\": \"${3}\", \"d\": 3}
-- a.auto.tfvars.json\n{\"d\": 4, \"e\": 4}
-- b.auto.tfvars\ne = 5\nf = 5
-- ._b.auto.tfvars\na = 0
-- named.tfvars\nf = 7\ng = 7",
    );
    let environment = [
        ("TF_VAR_a", "1"),
        ("TF_VAR_b", "1"),
        ("TF_VAR_other", "1"),
        ("a", "0"),
    ];
    let flags = [
        flag("f=6"),
        InputFlag::File(project.dir().join("named.tfvars")),
        flag("g=8="),
    ];
    let expected = r#"{"a": "1", "b": 2, "c": "${3}", "d": 4, "e": 5, "f": 7, "g": "8="}"#;
    assert_eq!(values(&project, &environment, &flags).unwrap(), expected);
}

#[test]
fn text_is_parsed_only_for_structured_types() {
    let project =
        Project::new("variable a {}\nvariable b { type = string }\nvariable c { type = any }");
    let flags = [flag("a=[1]"), flag("b=[1]"), flag("c=[1]")];
    assert_eq!(
        values(&project, &[], &flags).unwrap(),
        r#"{"a": "[1]", "b": "[1]", "c": Tuple([1])}"#
    );
}

#[test]
fn an_undeclared_name_is_a_warning_in_a_file_and_an_error_in_a_flag() {
    let project = Project::new("variable name {}\n-- terraform.tfvars\nnmae = 1");
    assert!(
        values(&project, &[], &[])
            .unwrap()
            .contains("terraform.tfvars:1: A value is given for `nmae`")
    );
    let errors = values(&project, &[], &[flag("nam=1")]).unwrap_err();
    assert!(project.show(&errors).contains("Did you mean `name`?"));
}

#[test]
fn defaults_nulls_and_marks() {
    let config = config(
        r#"
variable "strict" {
  type      = object({ a = optional(number, 1) })
  default   = {}
  nullable  = false
  sensitive = true
}
variable "loose" { default = 1 }
variable "required" { nullable = false }
"#,
    );
    let variables = &config.root().variables;
    let null = || Some(Value::null(Type::Dynamic));
    let value = variables["strict"].accept(null()).unwrap();
    assert_eq!(
        (value.get("a"), value.marks()),
        (Some(&1.into()), Marks::SENSITIVE)
    );
    assert!(variables["loose"].accept(null()).unwrap().is_null());
    assert!(
        variables["required"].accept(null()).is_err()
            && variables["required"].accept(None).is_err()
    );
    check_errors(&[
        (
            "variable a {\ntype = number\ndefault = \"x\"\n}",
            "main.tf:3: Invalid value for variable `a`",
        ),
        (
            "variable a {\nnullable = false\ndefault = null\n}",
            "cannot default to null",
        ),
    ]);
}

#[track_caller]
fn assert_keeps_secret(errors: &Diagnostics) {
    assert!(!format!("{errors:?}").contains("hunter2"), "{errors}");
    let mut spans = errors.iter().flat_map(|error| &error.span);
    assert!(spans.all(|span| !span.source().quotable), "{errors}");
}

#[test]
fn errors_never_show_a_given_value() {
    let declarations = "variable a { type = list(number) }";
    let project = Project::new(declarations);
    for given in [
        "hunter2",
        "a=hunter2",
        "a=[hunter2]",
        "a=[\"hunter2\"]",
        "a=[\"hunter2",
        "a=hunter2()",
    ] {
        assert_keeps_secret(&values(&project, &[], &[flag(given)]).unwrap_err());
        let project = Project::new(&format!("{declarations}\n-- terraform.tfvars\n{given}"));
        assert_keeps_secret(&values(&project, &[], &[]).unwrap_err());
    }
}

#[test]
fn errors_never_show_a_sensitive_default() {
    for default in ["\"hunter2\"", "hunter2", "\"hunter2", "{ hunter2 = \"x\" }"] {
        let text = format!(
            "variable a {{\n  type = map(number)\n  default = {default}\n  sensitive = true\n}}"
        );
        assert_keeps_secret(&Project::new(&text).load().unwrap_err());
    }
    let one_line = config(
        "\n-- a.tf.json\n{\"variable\": {\"a\": {\"default\": \"hunter2\", \"sensitive\": true}}}",
    );
    assert!(!one_line.root().variables["a"].span.source().quotable);
}

#[test]
fn backend_arguments_are_evaluated_and_merged() {
    let project = Project::new(
        r#"
variable "team" {
  default   = "web"
  sensitive = true
}
terraform {
  backend "s3" {
    bucket = "state-${var.team}"
    key    = "replaced"
    assume_role { role_arn = "r" }
  }
}
-- extra.tfbackend
key    = "file"
region = "file"
"#,
    );
    let root = load_root(&project.working_dir(), &mut Diagnostics::default()).unwrap();
    let file = project.dir().join("extra.tfbackend").display().to_string();
    let overrides = [
        file,
        "region=a=b".into(),
        "endpoints={s3=\"e\"}".into(),
        "password={x".into(),
    ];
    let body = root.backend.as_ref().map(|backend| &backend.body);
    let arguments = backend_arguments(body, &overrides, &root, &Inputs::default(), "default");
    let expected = r#"Object({"assume_role": Object({"role_arn": "r"}), "bucket": "state-web", "endpoints": Object({"s3": "e"}), "key": "file", "password": "{x", "region": "a=b"})"#;
    assert_eq!(format!("{:?}", arguments.unwrap()), expected);
}

#[test]
fn a_given_value_calls_no_function() {
    let project = Project::new("variable a {}\n-- terraform.tfvars\na = timestamp()");
    let errors = values(&project, &[], &[]).unwrap_err();
    assert!(errors.to_string().contains("is not a constant"), "{errors}");
}

#[test]
fn a_hidden_file_that_the_other_tools_read_gets_a_warning() {
    let project = Project::new("variable a {}\n-- .auto.tfvars\na = 1");
    let unnamed = values(&project, &[], &[]).unwrap();
    assert!(unnamed.starts_with("{}.auto.tfvars is hidden"), "{unnamed}");
    let named = InputFlag::File(project.dir().join(".auto.tfvars"));
    assert_eq!(values(&project, &[], &[named]).unwrap(), r#"{"a": 1}"#);
}

#[test]
fn a_file_without_an_extension_may_be_json() {
    let project = Project::new("variable a {}\n-- 63\n {\"a\": 1}");
    let pipe = InputFlag::File(project.dir().join("63"));
    assert_eq!(values(&project, &[], &[pipe]).unwrap(), r#"{"a": 1}"#);
}
