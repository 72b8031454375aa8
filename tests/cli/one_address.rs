//! An object has one address, and two objects with one ID stay two.

use insta::assert_snapshot;

use crate::support::{FILES, PEERS, POSTGRES, Project, Service, import_block};

fn file(name: &str) -> String {
    format!("resource \"files_file\" \"{name}\" {{ path = \"data.txt\" }}\n")
}

/// `files_file.old` is in the state, and `blocks` are now the configuration.
fn after_importing_old(blocks: &str) -> Project {
    let project = Project::with_config(&format!("{FILES}{}", file("old")));
    project.write("data.txt", "rows");
    project
        .reconcile("import files_file.old data.txt")
        .success();
    project.write("main.tf", format!("{FILES}{blocks}"));
    project
}

#[track_caller]
fn assert_only_at(project: &Project, address: &str) {
    assert_eq!(
        project.reconcile("state list").success().stdout,
        format!("{address}\n")
    );
    project
        .reconcile("apply --auto-approve")
        .success()
        .says("No changes");
    assert_eq!(project.read("data.txt"), "rows");
}

#[test]
fn adopting_a_renamed_block_is_a_move() {
    let with_block = file("new") + &import_block("files_file.new", "data.txt");
    let cases = [
        (&with_block, "apply --auto-approve"),
        (&with_block, "import"),
        (&file("new"), "apply --auto-approve --adopt-existing"),
        (&file("new"), "import --adopt-existing"),
        (&file("new"), "import files_file.new ./data.txt"),
        (&file("new"), "import files_file.new"),
    ];
    for (blocks, command) in cases {
        let project = after_importing_old(blocks);
        project
            .reconcile(command)
            .success()
            .says("moved from files_file.old");
        assert_only_at(&project, "files_file.new");
    }
}

#[test]
fn the_plan_shows_the_moved_block_to_add() {
    let project = after_importing_old(&(file("new") + &import_block("files_file.new", "data.txt")));
    assert_snapshot!(project.reconcile("plan --out saved").success().transcript(), @r"
    $ reconcile plan --out saved
    --- stdout
    = files_file.new  Unchanged  2 defaults filled in
        moved from files_file.old
        The import found it in the state. To record the move for every tool, add:
          moved {
            from = files_file.old
            to   = files_file.new
          }

    1 unchanged. 1 to move.
    --- exit 0
    ");
    assert_eq!(
        project.plan("reconcile").change("files_file.new")["previous_address"],
        "files_file.old"
    );
    project.reconcile("apply saved").success();
    assert_only_at(&project, "files_file.new");
}

#[test]
fn a_new_key_in_the_same_block_is_a_move_too() {
    let project = after_importing_old(
        "resource \"files_file\" \"old\" {\nfor_each = toset([\"a\"])\npath = \"data.txt\"\n}\n",
    );
    project
        .reconcile("import 'files_file.old[\"a\"]' data.txt")
        .success();
    assert_only_at(&project, "files_file.old[\"a\"]");
}

#[test]
fn a_second_address_for_a_stored_object_is_refused() {
    let project = after_importing_old(&(file("old") + &file("new")));
    let both = "files_file.old and files_file.new are the same object";
    project
        .reconcile("import files_file.new data.txt")
        .fails_with(both);
    project
        .reconcile("apply --auto-approve --adopt-existing")
        .fails_with(both);
    project.write("imports.tf", import_block("files_file.new", "data.txt"));
    project
        .reconcile("plan --target files_file.new")
        .fails_with(both);
    assert_eq!(project.reconcile("state list").stdout, "files_file.old\n");
}

#[test]
fn forgetting_the_old_address_while_importing_works_as_in_terraform() {
    let removed = "removed {\nfrom = files_file.old\nlifecycle { destroy = false }\n}\n";
    let project =
        after_importing_old(&(file("new") + removed + &import_block("files_file.new", "data.txt")));
    project
        .plan("reconcile")
        .changes(&[("files_file.old", "forget")]);
    project.reconcile("apply --auto-approve").success();
    assert_only_at(&project, "files_file.new");
}

/// Another tool has put one object at two addresses.
fn stored_twice(blocks: &str) -> Project {
    let project = after_importing_old(blocks);
    let mut state = project.read_json("terraform.tfstate");
    let mut copy = state["resources"][0].clone();
    copy["name"] = "new".into();
    state["resources"].as_array_mut().unwrap().push(copy);
    project.write("terraform.tfstate", state.to_string());
    project
}

#[test]
fn an_object_that_is_stored_twice_is_not_destroyed_at_one_address() {
    let project = stored_twice(&(file("old") + &file("new")));
    let both = "files_file.old and files_file.new are the same object";
    project
        .reconcile("destroy --auto-approve --target files_file.old")
        .fails_with(both);
    project
        .reconcile("apply --auto-approve --replace files_file.old")
        .fails_with(both);

    for command in [
        "apply --auto-approve",
        "apply --auto-approve --target files_file.old",
    ] {
        let project = stored_twice(&file("new"));
        project.reconcile(command).success();
        assert_only_at(&project, "files_file.new");
    }
}

const AWS: &str = "skip_credentials_validation = true\nmax_retries = 1\n";

fn log_group(name: &str, provider: &str) -> String {
    format!(
        "resource \"aws_cloudwatch_log_group\" \"{name}\" {{\nprovider = {provider}\nname = \"audit\"\n}}\n"
    )
}

#[test]
#[ignore = "needs the lab"]
fn an_id_is_one_object_in_one_region_and_two_in_two() {
    let aws = Service::start("aws");
    let project = Project::with_config(&(log_group("old", "aws") + &log_group("west", "aws.west")))
        .using(&aws);
    let aliases = format!(
        "provider \"aws\" {{\n{AWS}alias = \"west\"\nregion = \"us-west-2\"\n}}\nprovider \"aws\" {{\nskip_credentials_validation = true\nalias = \"same\"\n}}\n"
    );
    project.write(
        "providers.tf",
        format!("provider \"aws\" {{\n{AWS}}}\n{aliases}"),
    );
    project.reconcile("apply --auto-approve").success();
    project
        .reconcile("state rm aws_cloudwatch_log_group.west")
        .success();

    // The object in the other region is no reason to keep this one.
    project.write("main.tf", log_group("west", "aws.west"));
    let plan = project.reconcile("plan --json --adopt-existing").success();
    plan.never_says("same object")
        .changes(&[("aws_cloudwatch_log_group.old", "delete")]);

    // Another provider configuration for the same account and region reaches the same object.
    project.write(
        "main.tf",
        log_group("new", "aws.same") + &log_group("west", "aws.west"),
    );
    let applied = project
        .reconcile("apply --auto-approve --adopt-existing")
        .success();
    applied.says("Applied: 1 imported, 1 moved.");
    project.plan("reconcile").changes(&[]);
}

#[test]
#[ignore = "needs the lab"]
fn where_nothing_tells_two_servers_apart_a_deletion_is_an_error() {
    let servers = [(); 2].map(|()| Service::start("postgres"));
    let role = |name: &str, provider: &str| {
        format!(
            "resource \"postgresql_role\" \"{name}\" {{\nprovider = {provider}\nname = \"app\"\n}}\n"
        )
    };
    let (first, second) = (
        role("first", "postgresql"),
        role("second", "postgresql.second"),
    );
    let project = Project::with_config(&format!("{first}{second}")).using(&servers[0]);
    let [port, password] = ["PGPORT", "PGPASSWORD"].map(|name| servers[1].var(name));
    project.write("providers.tf", format!("{POSTGRES}provider \"postgresql\" {{}}\nprovider \"postgresql\" {{\nalias = \"second\"\nport = {port}\npassword = \"{password}\"\n}}\n"));
    project.reconcile("apply --auto-approve").success();
    project
        .reconcile("state rm postgresql_role.second")
        .success();

    project.write("main.tf", &second);
    project
        .reconcile("apply --auto-approve --adopt-existing")
        .fails_with("postgresql_role.first and postgresql_role.second may be the same object");

    project.write("main.tf", format!("{first}{second}"));
    project
        .reconcile("import postgresql_role.second app")
        .success()
        .says("Two addresses have one ID");
    project.write("main.tf", &second);
    project
        .reconcile("apply --auto-approve")
        .success()
        .says("1 deleted");
    project.plan("reconcile").changes(&[]);
}

#[test]
#[ignore = "needs the lab"]
fn an_object_is_not_deleted_under_one_name_of_its_type_and_imported_under_another() {
    let aws = Service::start("aws");
    let group = |ty: &str| {
        format!(
            "provider \"aws\" {{\n{AWS}}}\nresource \"{ty}\" \"a\" {{\nname = \"web\"\ntarget_type = \"lambda\"\n}}\n"
        )
    };
    let project = Project::with_config(&group("aws_alb_target_group")).using(&aws);
    project.reconcile("apply --auto-approve").success();
    let state = project.read_json("terraform.tfstate");
    let arn = state["resources"][0]["instances"][0]["attributes"]["arn"]
        .as_str()
        .unwrap();
    project.write(
        "main.tf",
        group("aws_lb_target_group") + &import_block("aws_lb_target_group.a", arn),
    );
    project
        .reconcile("apply --auto-approve")
        .fails_with("the same object")
        .says("`removed` block");
}

#[test]
#[ignore = "needs the lab"]
fn unrelated_objects_may_have_one_id() {
    let project = Project::with_config(
        r#"
        resource "random_password" "a" {
          count  = 3
          length = 8
        }
        resource "random_integer" "a" {
          count = 3
          min   = 1
          max   = 1
        }
        resource "local_file" "a" {
          count    = 3
          filename = "file-${count.index}"
          content  = "same"
        }
        "#,
    );
    project.reconcile("apply --auto-approve").success();
    project.edit("main.tf", "= 3", "= 2");
    let replace =
        "--replace random_password.a[0] --replace random_integer.a[0] --replace local_file.a[0]";
    project
        .reconcile(&format!("apply --auto-approve {replace}"))
        .success()
        .says("3 replaced, 3 deleted");
}

#[test]
#[ignore = "needs the lab"]
fn an_import_into_a_module_that_is_moving_stores_the_move_too() {
    for peer in PEERS {
        let project = Project::with_config("module \"old\" { source = \"./child\" }\n");
        let kept = "resource \"terraform_data\" \"kept\" {}\n";
        project.write("child/main.tf", kept);
        project.reconcile("apply --auto-approve").success();
        project.write(
            "child/main.tf",
            format!("{kept}resource \"terraform_data\" \"found\" {{}}\n"),
        );
        let moved = "moved {\nfrom = module.old\nto = module.new\n}\n";
        project.write(
            "main.tf",
            format!("module \"new\" {{ source = \"./child\" }}\n{moved}"),
        );
        let import = project
            .reconcile("import module.new.terraform_data.found found")
            .success();
        import.says("module.old.terraform_data.kept to module.new.terraform_data.kept");
        project.plan("reconcile").changes(&[]);
        project.plan(peer).changes(&[]);
    }
}

#[test]
fn an_import_leaves_an_unrelated_move_pending() {
    let moved = "moved {\nfrom = files_file.old\nto = files_file.new\n}\nresource \"terraform_data\" \"a\" {}\n";
    let project = after_importing_old(&(file("new") + moved));
    project.reconcile("import terraform_data.a a").success();
    project
        .reconcile("state list")
        .success()
        .says("files_file.old");
}

#[test]
fn import_looks_at_the_block_and_the_provider_of_the_other_address() {
    let alias = "provider \"files\" {}\nprovider \"files\" { alias = \"two\" }\n";
    let new = "resource \"files_file\" \"new\" {\nprovider = files.two\npath = \"data.txt\"\n}\n";
    let project = after_importing_old(&format!("{alias}{new}{}", file("old")));
    let import = "import files_file.new data.txt";
    project.reconcile(import).fails_with("are the same object");

    let emptied = "resource \"files_file\" \"old\" {\ncount = 0\npath = \"data.txt\"\n}\n";
    for old in ["", emptied] {
        let project = after_importing_old(&format!("{alias}{new}{old}"));
        project.reconcile(import).success().says("moved from");
        assert_only_at(&project, "files_file.new");
    }
}

#[test]
fn the_moved_block_to_add_continues_those_that_exist() {
    let moved = "moved {\nfrom = files_file.old\nto = files_file.middle\n}\n";
    let project = after_importing_old(&(file("new") + moved));
    project
        .reconcile("import files_file.new")
        .success()
        .says("from = files_file.middle");
    assert_only_at(&project, "files_file.new");
}

#[test]
#[ignore = "needs the lab"]
fn an_object_that_two_types_give_different_ids_is_known_by_its_arn() {
    let aws = Service::start("aws");
    let kept = r#"
        resource "aws_s3_bucket" "a" { bucket = "bkt" }
        resource "aws_s3_object" "source" {
          bucket  = aws_s3_bucket.a.id
          key     = "src"
          content = "rows"
        }
        "#;
    let copy = "resource \"aws_s3_object_copy\" \"old\" {\nbucket = \"bkt\"\nkey = \"dst\"\nsource = \"bkt/${aws_s3_object.source.key}\"\n}\n";
    let project = Project::with_config(copy).using(&aws);
    project.write(
        "kept.tf",
        format!("provider \"aws\" {{\n{AWS}s3_use_path_style = true\n}}\n{kept}"),
    );
    project.reconcile("apply --auto-approve").success();
    let object = "resource \"aws_s3_object\" \"new\" {\nbucket = \"bkt\"\nkey = \"dst\"\n}\n";
    project.write(
        "main.tf",
        object.to_owned() + &import_block("aws_s3_object.new", "bkt/dst"),
    );
    project
        .reconcile("apply --auto-approve")
        .fails_with("may be the same object");
}
