//! Input past a limit of `docs/limits.md` is refused by name, before it can exhaust the machine.

use std::fs::File;

use crate::support::{Project, Run};

/// The caps only keep a regression from taking the machine with it. They measure nothing.
fn capped(project: &Project, arguments: &str) -> Run {
    let binary = shlex::try_quote(env!("CARGO_BIN_EXE_reconcile")).unwrap();
    let caps = format!("--data={} --core=0 timeout -s KILL 600", 4_u64 << 30);
    project.run("prlimit", &format!("{caps} {binary} {arguments}"))
}

#[track_caller]
fn assert_refused(config: &str, message: &str) {
    capped(&Project::with_config(config), "plan").fails_with(message);
}

fn output(expression: &str) -> String {
    format!("output \"o\" {{ value = {expression} }}\n")
}

/// Locals up to `local.l{steps}`, each made by `step` from the one before, which is `@`.
fn chain(first: &str, step: &str, steps: usize) -> String {
    let local = |n| {
        format!(
            "l{} = {}\n",
            n + 1,
            step.replace('@', &format!("local.l{n}"))
        )
    };
    let rest: String = (0..steps).map(local).collect();
    format!("locals {{\nl0 = {first}\n{rest}}}\n")
}

/// It takes no room on the disk.
fn write_sparse(project: &Project, name: &str, bytes: u64) {
    let file = File::create(project.path(name)).unwrap();
    file.set_len(bytes).unwrap();
}

#[test]
fn file_sizes() {
    for (name, mebibytes, arguments) in [
        ("more.tf", 64, "plan"),
        ("terraform.tfvars", 64, "plan"),
        ("reconcile.hcl", 64, "plan"),
        (".terraform.lock.hcl", 64, "plan"),
        ("terraform.tfstate", 2048, "plan"),
        ("pushed", 2048, "state push pushed"),
        ("saved", 4096, "apply saved"),
        ("saved", 4096, "show saved"),
    ] {
        let project = Project::with_config("resource \"terraform_data\" \"a\" {}");
        write_sparse(&project, name, (mebibytes << 20) + 1);
        let run = capped(&project, arguments).fails_with(name);
        run.fails_with(&format!("limit of {mebibytes} MiB"));
    }
    let endless = capped(&Project::with_config(""), "plan --var-file /dev/zero");
    endless.fails_with("limit of 64 MiB");
}

#[test]
fn nesting() {
    let deep = "[".repeat(100_000) + &"]".repeat(100_000);
    assert_refused(&output(&deep), "128 levels");
    assert_refused(&output(&["1"; 100_000].join("+")), "Too many operators");
    assert_refused(&output(&["a"; 1000].join(".")), "Too many attributes");
    assert_refused(&chain("1", "[@]", 300), "256 levels");

    let project = Project::new();
    project.write("main.tf.json", format!(r#"{{"locals": {{"a": {deep}}}}}"#));
    capped(&project, "plan").fails_with("128 levels");

    let ty = r#"["list","#.repeat(10_000) + r#""bool""# + &"]".repeat(10_000);
    let outputs = format!(r#"{{"o": {{"value": [], "type": {ty}}}}}"#);
    let state = format!(r#"{{"version": 4, "serial": 1, "lineage": "l", "outputs": {outputs}}}"#);
    let project = Project::with_config("");
    project.write("terraform.tfstate", state);
    capped(&project, "plan").fails_with("256 levels");
}

#[test]
fn instances() {
    let resource = r#"resource "terraform_data" "a" { count = 1e9 }"#;
    assert_refused(resource, "at most 1000000 instances");

    // Each count is allowed, but not their product.
    let call = |count| format!("module \"m\" {{\nsource = \"./m\"\ncount = {count}\n}}");
    let project = Project::with_config(&call("2000"));
    project.write("m/m/main.tf", "");
    for inner in [call("10000"), resource.replace("1e9", "10000")] {
        project.write("m/main.tf", inner);
        capped(&project, "plan").fails_with("more than 1000000 instances");
    }
}

#[test]
fn functions() {
    for (expression, message) in [
        ("range(1e12)", "at most 1024"),
        ("setproduct(R, R, R)", "2000000 elements"),
        (r#"indent(1e12, "a\nb")"#, "268435456 bytes"),
        (r#"format("%99999999999s", "")"#, "1000000 characters"),
        (r#"regex("((a{1000}){1000}){1000}", "")"#, "size limit"),
        ("1e999999999", "exponent"),
    ] {
        assert_refused(&output(&expression.replace('R', "range(1000)")), message);
    }
}

#[test]
fn loops_within_loops() {
    let within = |inner: &str| format!("[for a in range(1000) : {inner}]");
    for (innermost, message) in [
        (within("1 if false"), "10000000 iterations"),
        ("range(1000)".into(), "bytes built by one"),
        (r#"format("%1000000s", a)"#.into(), "bytes built by one"),
    ] {
        // `try` must not take a limit for an ordinary error, and go on to the next case.
        let expression = format!("try({}, 1)", within(&within(&innermost)));
        assert_refused(&output(&expression), message);
    }
}

#[test]
fn doubling() {
    assert_refused(&chain("\"x\"", "\"${@}${@}\"", 60), "268435456 bytes");
    assert_refused(&chain("[1]", "concat(@, @)", 60), "2000000 elements");
    assert_refused(&chain("1", "[@, @]", 60), "200000000 parts");

    // These take no memory until they are written out.
    let resource = r#"resource "terraform_data" "a" { input = local.l20 }"#;
    let long = chain(r#"format("%1000000s", "")"#, "[@, @]", 20);
    assert_refused(&(long + resource), "bytes of text in one block");
    let wide = chain("1", "[@, @]", 25) + &output("local.l25");
    assert_refused(&wide, "10000000 parts");
}

#[test]
fn a_flood_of_errors_is_counted() {
    let locals: String = (0..600).map(|n| format!("a{n} = var.b{n}\n")).collect();
    assert_refused(&format!("locals {{\n{locals}}}"), "100 more errors");
}

#[test]
#[ignore = "needs the lab"]
fn provider_replies() {
    // The reply holds the content twice, once in base64.
    let project = Project::with_config(r#"data "local_file" "a" { filename = "large" }"#);
    write_sparse(&project, "large", 120 << 20);
    capped(&project, "plan").fails_with("at most 256 MiB");
}

#[test]
fn archive_size() {
    let mut header = tar::Header::new_gnu();
    header.set_path("main.tf").unwrap();
    header.set_mode(0o644);
    header.set_size(2 << 30);
    header.set_cksum();
    let project = Project::new();
    let archive = project.path("module.tar").display().to_string();
    project.write("module.tar", header.as_bytes());
    let call = format!("module \"m\" {{ source = \"file://{archive}\" }}");
    project.write("main.tf", call);
    capped(&project, "init").fails_with("over 1073741824 bytes");
}
