//! `accept`, on files that were changed behind its back. Only `aws` needs the lab.

mod aws;
mod files;
mod places;

use crate::support::{FILES, Project};

/// A project with these files, applied. The blocks manage `a.txt` and perhaps `b.txt`.
fn applied(files: &[(&str, &str)]) -> Project {
    let project = Project::new();
    project.write("providers.tf", FILES);
    for (name, text) in files {
        project.write(name, text);
        if let Some(folder) = name.strip_suffix("/main.tf") {
            project.write(format!("{folder}/providers.tf"), FILES);
        }
    }
    project.reconcile("apply --auto-approve").success();
    project
}

fn file(name: &str, content: &str) -> String {
    format!(
        "resource \"files_file\" \"{name}\" {{\n  path    = \"{name}.txt\"\n  content = {content}\n}}\n"
    )
}

#[test]
fn a_pending_import_is_corrected_and_the_state_is_not_written() {
    let main = file("a", "\"roughly\" # keep this")
        + &crate::support::import_block("files_file.a", "a.txt");
    let project = Project::with_config(&main);
    project
        .write("providers.tf", FILES)
        .write("a.txt", "exactly ${x}");
    insta::assert_snapshot!(project.reconcile("accept --diff").transcript(), @r#"
    $ reconcile accept --diff
    --- stdout
    --- a/main.tf
    +++ b/main.tf
    @@ -1,6 +1,6 @@
     resource "files_file" "a" {
       path    = "a.txt"
    -  content = "roughly" # keep this
    +  content = "exactly $${x}" # keep this
     }
     import {
       to = files_file.a
    --- stderr
    ~ files_file.a.content  main.tf:3

    Would accept 1 difference in 1 file.
    --- exit 0
    "#);
    assert_eq!(project.read("main.tf"), main);
    project
        .reconcile("accept")
        .success()
        .says("Accepted 1 difference in 1 file.");
    assert_eq!(
        project.read("main.tf"),
        main.replace("roughly", "exactly $${x}")
    );
    assert!(!project.exists("terraform.tfstate"));
    project
        .reconcile("accept")
        .success()
        .says("Nothing to accept");
    project.reconcile("import --strict").success();
}

#[test]
fn a_shared_value_is_edited_only_if_every_user_has_drifted_alike() {
    let main = format!(
        "locals {{\n  text = \"old\"\n}}\n{}{}",
        file("a", "local.text"),
        file("b", "local.text")
    );
    let project = applied(&[("main.tf", &main)]);
    project.write("a.txt", "new");
    insta::assert_snapshot!(project.reconcile("accept").transcript(), @r#"
    $ reconcile accept
    --- stdout
    ! files_file.a.content  main.tf:2
        The value is shared, so editing it here would change files_file.b too. Give
        each its own value.

    No file was edited. Left 1 difference.
    --- stderr
    error: 1 difference could not be accepted
     |
     = help: See the reasons above.
    --- exit 1
    "#);
    project
        .write("b.txt", "other")
        .reconcile("accept")
        .exits(1)
        .says("Left 2 differences");
    project
        .write("b.txt", "new")
        .reconcile("accept files_file.a")
        .exits(1)
        .says("would change files_file.b too");
    assert_eq!(project.read("main.tf"), main);
    project.reconcile("accept").success();
    assert_eq!(project.read("main.tf"), main.replace("old", "new"));
}

#[test]
fn what_cannot_be_accepted_is_left_with_its_reason_and_the_rest_is_accepted() {
    let variable = "variable \"v\" { default = \"old\" }\n";
    for (content, live, flags, reason) in [
        ("sensitive(\"old\")", "elm-and-yew", "", "It is a secret"),
        ("\"old\"", "DB_PASSWORD=elm-and-yew\n", "", "It is a secret"),
        ("md5(\"old\")", "new", "", "cannot be followed back"),
        ("var.v", "new", "--var v=old", "`v` is set by a flag"),
    ] {
        let main = format!(
            "{variable}{}{}",
            file("a", content),
            file("b", "\"before\"")
        );
        let project = applied(&[("main.tf", &main)]);
        project.write("a.txt", live).write("b.txt", "after");
        project
            .reconcile(&format!("accept {flags}"))
            .exits(1)
            .says(reason)
            .says("main.tf:")
            .never_says("elm-and");
        assert_eq!(project.read("main.tf"), main.replace("before", "after"));
    }
}

#[test]
fn blocks_and_instances_are_never_added_or_removed() {
    let counted =
        "resource \"terraform_data\" \"x\" { count = local.n }\nlocals {\n  n = \"1\"\n}\n";
    let main = format!("{counted}{}{}", file("a", "local.n"), file("b", "\"\""));
    let project = applied(&[("main.tf", &main), ("other.tf", &file("c", "\"\""))]);
    project
        .write("a.txt", "2")
        .remove("b.txt")
        .remove("other.tf");
    let run = project
        .reconcile("accept")
        .exits(1)
        .says("would add or remove instances");
    run.says("The block has no live object")
        .says("The object has no block");
    assert_eq!(project.read("main.tf"), main);
    project
        .reconcile("accept files_file.typo")
        .fails_with("files_file.typo matches nothing");
}

#[test]
fn an_edit_never_changes_which_object_is_imported() {
    let import =
        "import {\n  to = files_file.a\n  id = local.name\n}\nlocals {\n  name = \"a.txt\"\n}\n";
    let main = file("a", "local.name") + import;
    let project = Project::with_config(&main);
    project
        .write("providers.tf", FILES)
        .write("a.txt", "b.txt")
        .write("b.txt", "b.txt");
    project
        .reconcile("accept")
        .exits(1)
        .says("which object is imported");
    assert_eq!(project.read("main.tf"), main);
}

#[test]
fn comments_and_references_are_not_lost_to_an_edit() {
    let list = "join(\",\", [\n    \"a\", # first\n    \"b\",\n  ])";
    let main = file("a", list);
    let project = applied(&[("main.tf", &main)]);
    project
        .write("a.txt", "x,y")
        .reconcile("accept")
        .exits(1)
        .says("would lose its comments");
    assert_eq!(project.read("main.tf"), main);

    let main = file("a", "\"one\"") + &file("b", "files_file.a.content\n  mode = \"0644\"");
    let project = applied(&[("main.tf", &main)]);
    project
        .write("a.txt", "two")
        .run("chmod", "0600 b.txt")
        .success();
    project
        .reconcile("accept files_file.a")
        .exits(1)
        .says("would change files_file.b too");
    project.reconcile("accept files_file.b").success();
    assert_eq!(project.read("main.tf"), main.replace("0644", "0600"));
}

#[test]
fn an_emptied_value_is_written_and_not_left_to_the_provider() {
    let main = file("a", "\"old\"");
    let project = applied(&[("main.tf", &main)]);
    project.write("a.txt", "").reconcile("accept").success();
    assert_eq!(project.read("main.tf"), main.replace("old", ""));
}
