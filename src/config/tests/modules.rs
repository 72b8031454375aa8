use super::*;

#[test]
fn sources_are_evaluated_from_variables_and_locals() {
    let project = Project::new(
        r#"
variable "kind" {}
variable "unrelated" {}
locals {
  source = "./${lower(var.kind)}-${terraform.workspace}"
  later  = a_b.c.id
}
module "outer" {
  source  = local.source
  release = 1 + 1
  later   = local.later
}
-- x-default/main.tf
variable "release" { type = string }
variable "later" {}
module "inner" {
  source  = "./v"
  version = var.release
}
-- x-default/v2/main.tf
output "found" { value = 1 }
"#,
    );
    let flags = [InputFlag::Var("kind=X".into())];
    let config = project
        .load_with(&flags, &mut Diagnostics::default())
        .unwrap();
    let (path, inner) = config.modules.last_key_value().unwrap();
    assert_eq!(path.to_string(), "module.outer.module.inner");
    assert!(inner.outputs.contains_key("found"));
    assert!(
        project
            .load()
            .unwrap_err()
            .to_string()
            .contains("Variable `kind` has no value")
    );
}

#[test]
fn mistakes_in_calls() {
    check_errors(&[
        (
            "module m { source = \"./m\" }\n-- m/a.tf\nmodule n { source = \"..\" }",
            "m/a.tf:1: A module includes itself",
        ),
        (
            "module m { source = \"./gone\" }",
            "main.tf:1: Cannot read the folder",
        ),
        ("module m { source = a_b.c.id }", "not known early enough"),
        (
            "locals { a = local.a }\nmodule m { source = local.a }",
            "depends on itself",
        ),
        (
            "module m { source = sensitive(\"./m\") }",
            "cannot be sensitive",
        ),
        (
            "module m { source = \"./m\" }\n-- m/a.tf\nvariable v {}",
            "Module `m` needs the argument `v`",
        ),
        (
            "module m {\nsource = \"./m\"\nnmae = 1\n}\n-- m/a.tf\nvariable name { default = 1 }",
            "Did you mean `name`?",
        ),
        (
            "module m {\nsource = \"./m\"\ntags {}\n}",
            "write `tags = { … }`",
        ),
        (
            "module m { source = \"./m\" }\nmodule n { source = \"./m\" }\n-- m/a.tf\nfoo {}",
            "m/a.tf:1: `foo`",
        ),
    ]);
}

#[test]
fn a_long_chain_of_locals_is_refused() {
    let locals: String = (0..5000)
        .map(|n| format!("l{n} = [local.l{0}, local.l{0}]\n", n + 1))
        .collect();
    check_errors(&[(
        &format!("locals {{\n{locals}}}\nmodule m {{ source = local.l0 }}"),
        "Too long a chain",
    )]);
}

#[test]
fn deprecations_are_reported_where_they_are_used() {
    let project = Project::new(
        r#"module "m" {
  source = "./m"
  old    = 1
}
output "o" { value = module.m.old }
-- m/a.tf
variable "old" { deprecated = "Use new." }
output "old" {
  value      = 1
  deprecated = "Use newer."
}"#,
    );
    let mut warnings = Diagnostics::default();
    project.load_with(&[], &mut warnings).unwrap();
    let expected = "main.tf:3: Variable `old` of module `m` is deprecated: Use new. []\n\
                    main.tf:5: Output `old` of module `m` is deprecated: Use newer. []\n";
    assert_eq!(project.show(&warnings), expected);
}

#[test]
fn providers_are_passed_and_inherited() {
    let config = config(
        r#"
terraform {
  required_providers {
    c = { source = "registry.opentofu.org/hashicorp/c" }
  }
}
provider "a" { alias = "west" }
provider "a" {
  alias    = "each"
  for_each = {}
}
provider "c" { x = 1 }
module "m" {
  source    = "./m"
  providers = { a = a.west, a.other = a.each["k"] }
}
-- m/main.tf
terraform {
  required_providers {
    a = { configuration_aliases = [a.other] }
  }
}
provider "own" { x = 1 }
module "n" {
  source    = "./n"
  providers = { renamed.deep = a.other }
}
-- m/n/main.tf
terraform {
  required_providers {
    renamed = { source = "hashicorp/a", configuration_aliases = [renamed.deep] }
  }
}
resource "a_x" "inherited" { provider = renamed }
resource "a_x" "keyed" { provider = renamed.deep }
resource "b_x" "implied" {}
resource "c_x" "twin" {}
resource "own_x" "nearest" {}
"#,
    );
    let (path, module) = config.modules.last_key_value().unwrap();
    let resolved = module.resources.values().map(|block| {
        let resolved = config.resolve_provider(path, &block.provider).unwrap();
        let key = resolved
            .key
            .map(|(path, key)| format!(" {} at {path}", key.span.text()));
        format!("{}{}", resolved.address, key.unwrap_or_default())
            .replace("registry.terraform.io/hashicorp/", "")
    });
    let expected = [
        r#"provider["a"].west"#,
        r#"provider["a"].each "k" at module.m"#,
        r#"provider["b"]"#,
        r#"provider["c"]"#,
        r#"module.m.provider["own"]"#,
    ];
    assert_eq!(resolved.collect::<Vec<_>>(), expected);
    assert_eq!(config.required_providers().len(), 4);
}

#[test]
fn mistakes_with_providers() {
    let call = |arguments: &str, child: &str| {
        format!(
            "provider a {{ alias = \"west\" }}\nmodule m {{\nsource = \"./m\"\n{arguments}\n}}\n-- m/a.tf\n{child}"
        )
    };
    let expects = "terraform {\nrequired_providers {\na = { configuration_aliases = [a.x] }\n}\n}";
    check_errors(&[
        (
            "provider a { alias = \"west\" }\nresource a b { provider = a.wset }",
            "Did you mean `a.west`?",
        ),
        (
            "provider a { alias = \"x\" }\nresource a b { provider = a.x[0] }",
            "takes no key",
        ),
        (
            "provider a {\nalias = \"x\"\nfor_each = {}\n}\nresource a b { provider = a.x }",
            "needs a key",
        ),
        (
            &call("", "resource a b { provider = a.west }"),
            "Aliases are not inherited",
        ),
        (
            &call("providers = { a = a.east }", "resource a b {}"),
            "no provider configuration `a.east`",
        ),
        (
            &call("providers = { b = a.west }", ""),
            "is not the provider that `b` stands for",
        ),
        (
            &call("providers = { a = a.west }", "provider a { x = 1 }"),
            "configures `a` itself",
        ),
        (&call("", expects), "needs the provider `a.x`"),
        (
            &call("count = 1", "provider a { x = 1 }"),
            "cannot have `count`",
        ),
    ]);
}

#[test]
fn a_provider_may_be_named_like_a_keyword() {
    let config = config(
        "provider null { alias = \"x\" }\nmodule m {\nsource = \"./m\"\nproviders = { null = null.x }\n}
-- m/main.tf\nresource a b { provider = null }",
    );
    let (path, module) = config.modules.last_key_value().unwrap();
    let resolved = config.resolve_provider(path, &resource(module, "a.b").provider);
    let expected = r#"provider["registry.terraform.io/hashicorp/null"].x"#;
    assert_eq!(resolved.unwrap().address.to_string(), expected);
}
