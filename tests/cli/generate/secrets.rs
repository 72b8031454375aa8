//! Secrets that no schema marks.

use super::{FILES, GENERATE, UNTAGGED, assert_holds, boto, generated};
use crate::support::{PEERS, Project, Service, import_block};

const SECRET: &str = "orchard-lantern";

#[test]
fn a_secret_in_a_script_is_taken_out_and_the_rest_is_kept() {
    let project = Project::with_config(FILES);
    let script = format!("#!/bin/sh\nexport DB_PASSWORD={SECRET}\nstart-shop\n");
    project.write("start.sh", &script);
    project
        .reconcile(&format!("{GENERATE} files_file.a start.sh"))
        .success()
        .never_says(SECRET);
    let wanted = [
        "export DB_PASSWORD=RECONCILE_SECRET_PLACEHOLDER start-shop",
        "prevent_destroy = true ignore_changes = [content]",
    ];
    assert_holds(&generated(&project), &wanted, &[SECRET]);
    project.plan("reconcile").changes(&[]);

    // An update keeps the live script, and nothing creates a file with the placeholder in it.
    project.edit("generated.tf", "mode = \"0644\"", "mode = \"0600\"");
    project.reconcile("apply --auto-approve").success();
    assert_eq!(project.read("start.sh"), script);
    project
        .remove("start.sh")
        .reconcile("apply --auto-approve")
        .fails_with("`content` is still a placeholder");
    assert!(!project.exists("start.sh"));
}

#[test]
fn a_plan_masks_a_likely_secret_and_still_shows_that_it_changes() {
    let config = |password: &str| {
        let variables = format!("tomap({{ DB_PASSWORD = \"{password}\", LEVEL = \"verbose\" }})");
        format!("resource \"terraform_data\" \"a\" {{ input = {variables} }}\n")
    };
    let project = Project::with_config(&config(SECRET));
    project
        .reconcile("apply --auto-approve")
        .success()
        .says("verbose")
        .never_says(SECRET);
    project.write("main.tf", config("meadow-estuary"));
    for command in ["plan", "plan --markdown", "show"] {
        let run = project.reconcile(command).success().says("DB_PASSWORD");
        run.never_says(SECRET).never_says("meadow-estuary");
    }
    let plan = project.plan("reconcile");
    let change = plan.change("terraform_data.a");
    assert_eq!(change["change"]["before"]["input"]["DB_PASSWORD"], SECRET);
    plan.changes(&[("terraform_data.a", "update")]);
}

#[test]
#[ignore = "needs the lab"]
fn environment_variables_and_user_data_are_screened() {
    let aws = Service::start("aws");
    let project = Project::with_config(UNTAGGED).using(&aws);
    let environment = format!(
        "[{{'name': 'STRIPE_SECRET_KEY', 'value': '{SECRET}'}}, {{'name': 'LEVEL', 'value': 'info'}}]"
    );
    let task = format!(
        "client('ecs').register_task_definition(family='web', containerDefinitions=[{{'name': 'web', \
         'image': 'web:1', 'memory': 64, 'environment': {environment}}}])['taskDefinition']['taskDefinitionArn']"
    );
    let template = format!(
        "client('ec2').create_launch_template(LaunchTemplateName='web', LaunchTemplateData={{'UserData': \
         __import__('base64').b64encode(b'DB_PASSWORD={SECRET}').decode()}})['LaunchTemplate']['LaunchTemplateId']"
    );
    let imports = import_block("aws_ecs_task_definition.web", &boto(&project, &task))
        + &import_block("aws_launch_template.web", &boto(&project, &template));
    project.write("imports.tf", imports);
    project.reconcile(GENERATE).success().never_says(SECRET);
    let wanted = [
        r#"name = "STRIPE_SECRET_KEY" value = "RECONCILE_SECRET_PLACEHOLDER""#,
        r#"name = "LEVEL" value = "info""#,
        "ignore_changes = [container_definitions]",
        "ignore_changes = [user_data]",
    ];
    assert_holds(&generated(&project), &wanted, &[SECRET, "REJfUEFTU1dPUkQ"]);
    project.plan(PEERS[0]).changes(&[]);
}
