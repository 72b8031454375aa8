use super::*;

const SHARED: &str = r#"
-- web/reconcile.hcl
disable_packs = ["aws"]
rule "a_*" {}
adopt "a_b.own[\"k\"]" {
  id   = 1
  mode = "manage"
}
-- jobs/reconcile.hcl
project = "batch"
-- shared/imports.hcl
adopt "module.m.a_b.all" {
  state   = "network.tfstate"
  address = "a_b.theirs"
}
adopt "a_b.some" {
  id       = "for web"
  projects = ["web"]
}
adopt "a_b.some" {
  backend "s3" { key = "k" }
  workspace = "prod"
  projects  = ["batch"]
}
"#;

#[test]
fn each_project_gets_its_own_entries() {
    let project = Project::new(SHARED);
    let lists = [project.dir().join("shared/imports.hcl")];
    let entries = |name: &str| {
        let settings = Settings::load(&WorkingDir::at(project.dir().join(name)), &lists).unwrap();
        let entries = settings.adoptions.iter().map(|entry| {
            let source = match &entry.source {
                AdoptSource::Id(id) => id.clone(),
                AdoptSource::State {
                    backend,
                    workspace,
                    address,
                } => {
                    let (root, inputs) = (Default::default(), Inputs::default());
                    let arguments = backend_arguments(Some(&backend.body), &[], &root, &inputs, "");
                    format!(
                        "{} {:?} {workspace} {address}",
                        backend.kind,
                        arguments.unwrap()
                    )
                }
            };
            let source = source.replace(&project.dir().display().to_string(), "");
            format!("{} {:?} {source}", entry.address, entry.mode)
        });
        entries.collect::<Vec<_>>()
    };
    let all = r#"module.m.a_b.all Observe local Object({"path": "/shared/network.tfstate"}) default a_b.theirs"#;
    assert_eq!(
        entries("web"),
        [r#"a_b.own["k"] Manage 1"#, all, "a_b.some Observe for web"]
    );
    assert_eq!(
        entries("jobs"),
        [
            all,
            r#"a_b.some Observe s3 Object({"key": "k"}) prod a_b.some"#
        ]
    );
    let web = Settings::load(&WorkingDir::at(project.dir().join("web")), &[]).unwrap();
    assert_eq!((web.rules.len(), &*web.disabled_packs[0].0), (1, "aws"));
}

#[test]
fn mistakes() {
    let cases = [
        (
            "projcet = \"a\"",
            "reconcile.hcl:1: `projcet` is not expected in reconcile.hcl [Did you mean `project`?]",
        ),
        ("adopt \"a.b\" {}", "exactly one of"),
        (
            "adopt \"a.b\" {\nid = 1\nstate = \"x\"\n}",
            "exactly one of",
        ),
        ("adopt \"a.b\" { id = \"\" }", "cannot be empty"),
        (
            "adopt \"a.b\" {\nid = 1\naddress = \"c.d\"\n}",
            "do not go with `id`",
        ),
        (
            "adopt \"a.b\" {\nid = 1\nmode = \"managed\"\n}",
            "Did you mean `manage`?",
        ),
        (
            "adopt \"a.b\" {\nid = 1\nprojects = \"x\"\n}",
            "Expected a list",
        ),
        ("adopt \"data.a.b\" { id = 1 }", "Only a managed resource"),
        ("\nadopt \"a\" { id = 1 }", "reconcile.hcl:2: "),
        (
            "adopt \"a.b\" { id = 1 }\nadopt \"a.b\" { id = 2 }",
            "declared twice",
        ),
    ];
    for (text, expected) in cases {
        check_errors(&[(&format!("\n-- reconcile.hcl\n{text}"), expected)]);
    }
}
