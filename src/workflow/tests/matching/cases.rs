//! One test for each way in which an instance is matched, or is not.

use super::account::{Account, Settings};
use super::{Project, write};
use crate::plan::{Action, MatchStatus};
use crate::report::{Detail, Style, matches_text};

/// Each line is an ID that starts with the object's type, followed by `name=value` pairs.
fn account(objects: &'static str) -> Account {
    let account = Account::default();
    for line in objects.lines().filter(|line| !line.trim().is_empty()) {
        let mut words = line.split_whitespace();
        let id = words.next().unwrap();
        let pairs = words.map(|word| word.split_once('=').unwrap());
        let settings: Settings = pairs
            .map(|(name, value)| (name, value.to_owned()))
            .collect();
        account.add(
            &format!("cloud_{}", id.split('-').next().unwrap()),
            id,
            &settings,
        );
    }
    account
}

const NET: &str = r#"
    resource "cloud_net" "main" {
      range = "a"
      tags  = { Name = "shop" }
    }
"#;

fn part(name: &str, arguments: &str) -> String {
    format!(
        "resource \"cloud_part\" \"{name}\" {{\n{}\n}}\n",
        arguments.replace("; ", "\n")
    )
}

#[tokio::test]
async fn a_name_and_then_a_parent_lead_to_the_objects_in_any_module() {
    let objects = "
        net-1 range=a Name=shop note=edited
        net-2 range=a Name=staging
        part-1 parent=net-2 range=0
        part-2 parent=net-1 range=0
        part-3 parent=net-1 range=1";
    let call = "module \"parts\" {\nsource = \"./parts\"\ncount = 2\nnet = cloud_net.main.id\nrange = count.index\n}";
    let project = Project::new(account(objects), &format!("{NET}{call}"));
    let module = part("one", "parent = var.net; range = var.range")
        + "variable \"net\" {}\nvariable \"range\" {}";
    write(project.folder.path(), "parts/main.tf", &module);
    let imported = project.import(&[]).await;
    imported.result.as_ref().unwrap();
    assert_eq!(imported.ids(), ["net-1", "part-2", "part-3"]);
    assert!(imported.of("cloud_net.main").reason.contains("`Name` tag"));
    let actions: Vec<_> = imported.plan.changes.iter().map(|it| it.action).collect();
    assert_eq!(
        actions.iter().filter(|it| **it == Action::Update).count(),
        1
    );
}

#[tokio::test]
async fn two_fits_are_not_decided_by_which_fits_better() {
    let objects = "
        net-1 range=a Name=shop
        net-2 range=a Name=shop note=edited
        part-1 parent=net-1 range=0
        key-1 Name=data";
    let key = "resource \"cloud_key\" \"data\" {\ntags = { Name = \"data\" }\n}";
    let configuration =
        NET.to_owned() + &part("one", "parent = cloud_net.main.id; range = 0") + key;
    let imported = Project::new(account(objects), &configuration)
        .import(&[])
        .await;
    assert_eq!(imported.of("cloud_net.main").status, MatchStatus::Ambiguous);
    assert_eq!(imported.of("cloud_net.main").objects.len(), 2);
    assert_eq!(
        imported.of("cloud_part.one").status,
        MatchStatus::NotSearched
    );
    assert_eq!(imported.ids(), ["key-1"]);
    assert!(
        imported
            .result
            .unwrap_err()
            .to_string()
            .contains("1 instance unresolved")
    );
}

#[tokio::test]
async fn an_object_that_fits_two_instances_goes_to_neither() {
    let configuration = NET.to_owned() + &NET.replace("main", "twin");
    let imported = Project::new(account("net-1 range=a Name=shop"), &configuration)
        .import(&[])
        .await;
    assert!(
        imported
            .of("cloud_net.main")
            .reason
            .contains("fits cloud_net.twin too")
    );
    assert!(imported.stored.is_empty());
}

#[tokio::test]
async fn an_object_that_would_be_replaced_or_is_in_another_environment_is_turned_down() {
    let objects = "
        net-1 range=b Name=shop
        net-2 range=a Name=shop Environment=staging";
    let configuration = NET.replace("Name =", "Environment = \"production\", Name =");
    let imported = Project::new(account(objects), &configuration)
        .import(&[])
        .await;
    let found = imported.of("cloud_net.main");
    let objections: Vec<_> = found
        .objects
        .iter()
        .map(|it| it.objection.as_deref().unwrap())
        .collect();
    assert_eq!(found.status, MatchStatus::NotFound);
    assert!(
        objections[1].contains("another environment") && objections[0].contains("`range`"),
        "{objections:?}"
    );
    assert!(imported.stored.is_empty() && imported.result.is_ok());
}

#[tokio::test]
async fn a_namesake_is_not_moved_from_its_parent() {
    let gateway = NET.to_owned()
        + &part(
            "gateway",
            "link = cloud_net.main.id; tags = { Name = \"gateway\" }",
        );
    let staging = "
        net-2 range=a Name=staging
        part-2 link=net-2 Name=gateway";
    let without_parent = Project::new(account(staging), &gateway).import(&[]).await;
    assert!(without_parent.stored.is_empty());

    let with_parent = account(staging);
    with_parent.add(
        "cloud_net",
        "net-1",
        &[("range", "a".into()), ("Name", "shop".into())].into(),
    );
    let with_parent = Project::new(with_parent, &gateway).import(&[]).await;
    assert_eq!(with_parent.ids(), ["net-1"]);
    assert_eq!(
        with_parent.of("cloud_part.gateway").status,
        MatchStatus::Ambiguous
    );
}

#[tokio::test]
async fn a_block_that_says_nothing_needs_a_dependant() {
    let keys = "resource \"cloud_key\" \"data\" {\ncount = 2\n}\n";
    let alone = Project::new(account("key-1"), &keys.replace('2', "1"))
        .import(&[])
        .await;
    assert_eq!(alone.of("cloud_key.data[0]").status, MatchStatus::Ambiguous);

    let objects = "
        key-1
        key-2
        key-3
        part-1 link=key-3 Name=alias0
        part-2 link=key-1 Name=alias1";
    let aliases = "count = 2; link = try(cloud_key.data[count.index].id, null); tags = { Name = \"alias${count.index}\" }";
    let imported = Project::new(
        account(objects),
        &(keys.to_owned() + &part("alias", aliases)),
    )
    .import(&[])
    .await;
    assert_eq!(imported.ids(), ["key-3", "key-1", "part-1", "part-2"]);
    assert!(
        imported
            .of("cloud_key.data[1]")
            .reason
            .contains("cloud_part.alias[1]")
    );
}

#[tokio::test]
async fn a_dependant_does_not_vouch_for_an_object_that_differs() {
    let objects = "
        key-1 note=shared Owner=security
        part-1 link=key-1 Name=logs";
    let logs = part(
        "logs",
        "link = cloud_key.own.id; tags = { Name = \"logs\" }",
    );
    let configuration = logs + "resource \"cloud_key\" \"own\" {\nnote = \"for logs\"\n}";
    let imported = Project::new(account(objects), &configuration)
        .import(&[])
        .await;
    assert_eq!(imported.of("cloud_key.own").status, MatchStatus::Ambiguous);
    assert!(imported.stored.is_empty());
}

#[tokio::test]
async fn a_namesake_does_not_win_by_having_the_only_dependant() {
    let objects = "
        net-1 range=a Name=shop
        net-2 range=a Name=shop
        part-1 parent=net-2 Name=web";
    let web = part(
        "web",
        "parent = cloud_net.main.id; tags = { Name = \"web\" }",
    );
    let imported = Project::new(account(objects), &(NET.to_owned() + &web))
        .import(&[])
        .await;
    assert_eq!(imported.of("cloud_net.main").status, MatchStatus::Ambiguous);
    assert!(imported.stored.is_empty());
}

#[tokio::test]
async fn a_renamed_block_does_not_get_the_lookalike_of_its_stored_object() {
    let project = Project::new(
        account("net-1 range=a Name=shop"),
        &NET.replace("main", "old"),
    );
    project.import(&[]).await.result.unwrap();
    project.account.add(
        "cloud_net",
        "net-2",
        &[("range", "a".into()), ("Name", "shop".into())].into(),
    );
    write(project.folder.path(), "main.tf", NET);
    let imported = project.import(&[]).await;
    assert!(
        imported
            .of("cloud_net.main")
            .reason
            .contains("stored as cloud_net.old")
    );
    assert_eq!(imported.ids(), ["net-1"]);
}

#[tokio::test]
async fn a_namesake_that_would_be_replaced_is_named_beside_the_match() {
    let objects = "
        net-1 range=b Name=shop
        net-2 range=a Name=shop";
    let imported = Project::new(account(objects), NET).import(&[]).await;
    let text = matches_text(&imported.plan.matches, Style::PLAIN, Detail::Normal);
    assert!(
        text.contains("\"net-1\" was turned down. It differs in `range`"),
        "{text}"
    );
    assert_eq!(imported.ids(), ["net-2"]);
}

#[tokio::test]
async fn a_lookalike_does_not_win_by_having_more_of_the_dependants() {
    let objects = "
        net-1 range=a
        net-2 range=a
        part-1 parent=net-1 Name=old
        part-2 parent=net-2 Name=old
        part-3 parent=net-2 Name=new";
    let parts = "for_each = toset([\"old\", \"new\"]); parent = cloud_net.main.id; tags = { Name = each.key }";
    let imported = Project::new(
        account(objects),
        &(NET.replace("tags", "# tags") + &part("all", parts)),
    )
    .import(&[])
    .await;
    assert_eq!(imported.of("cloud_net.main").status, MatchStatus::Ambiguous);
    assert!(imported.stored.is_empty());
}

#[tokio::test]
async fn objects_in_this_state_in_another_or_in_an_import_block_are_no_candidates() {
    let objects = "
        net-1 range=a Name=shop
        net-2 range=a Name=shop
        net-3 range=a Name=shop";
    let named = |name: &str, id: &str| {
        NET.replace("main", name) + &format!("import {{\nto = cloud_net.{name}\nid = \"{id}\"\n}}")
    };
    let staging = Project::new(account(objects), &named("main", "net-1"));
    staging.import(&[]).await.result.unwrap();
    let production = Project::new(
        account(objects),
        &(NET.to_owned() + &named("other", "net-2")),
    );
    let first = production.import(&[]).await;
    assert_eq!(first.of("cloud_net.main").objects.len(), 2);
    assert_eq!(first.ids(), ["net-2"]);
    assert_eq!(
        production.import(&[&staging]).await.ids(),
        ["net-3", "net-2"]
    );

    let never_applied = Project::new(account(objects), NET);
    let error = production
        .import(&[&never_applied])
        .await
        .result
        .unwrap_err();
    assert!(error.to_string().contains("gives no objects"), "{error}");
}

#[tokio::test(start_paused = true)]
async fn a_list_that_fails_or_hangs_is_never_taken_for_an_empty_one() {
    let mut account = account("net-1 range=a Name=shop");
    (account.failing, account.hanging) = (Some("cloud_part"), Some("cloud_key"));
    let configuration =
        NET.to_owned() + &part("one", "range = 0") + "resource \"cloud_key\" \"data\" {}";
    let imported = Project::new(account, &configuration).import(&[]).await;
    for (address, cause) in [
        ("cloud_part.one", "Access denied"),
        ("cloud_key.data", "No answer came"),
    ] {
        let found = imported.of(address);
        assert_eq!(found.status, MatchStatus::Failed);
        assert!(found.errors.to_string().contains(cause), "{}", found.errors);
    }
    assert_eq!(imported.ids(), ["net-1"]);
    assert!(imported.result.is_err());
}

#[tokio::test]
async fn a_match_that_the_plan_would_replace_is_taken_back() {
    let objects = "
        net-1 range=a Name=shop note=edited
        part-1 Name=one";
    let lifecycle =
        "tags = { Name = \"one\" }; lifecycle {; replace_triggered_by = [cloud_net.main]; }";
    let imported = Project::new(
        account(objects),
        &(NET.to_owned() + &part("one", lifecycle)),
    )
    .import(&[])
    .await;
    assert!(
        imported
            .of("cloud_part.one")
            .reason
            .contains("would replace it")
    );
    assert_eq!(imported.ids(), ["net-1"]);
}

#[tokio::test]
async fn the_number_of_calls_is_linear_in_instances_and_objects() {
    let calls = async |instances: usize| {
        let account = Account::default();
        for number in 0..instances * 10 {
            let (net, key) = (format!("net-{number}"), format!("key-{number}"));
            account.add("cloud_key", &key, &Settings::new());
            account.add(
                "cloud_net",
                &net,
                &[("Name", number.to_string()), ("link", key)].into(),
            );
            account.add(
                "cloud_part",
                &format!("part-{number}"),
                &[("parent", net)].into(),
            );
        }
        let configuration = format!(
            "resource \"cloud_key\" \"all\" {{\ncount = {instances}\n}}
            resource \"cloud_net\" \"all\" {{\ncount = {instances}
            link = cloud_key.all[count.index].id\ntags = {{ Name = count.index }}\n}}\n{}",
            part(
                "all",
                &format!("count = {instances}; parent = cloud_net.all[count.index].id")
            )
        );
        let project = Project::new(account, &configuration);
        assert_eq!(project.import(&[]).await.stored.len(), 3 * instances);
        project.account.calls()
    };
    let (small, large) = (calls(5).await, calls(50).await);
    assert!(large <= 10 * small, "{small} calls became {large}");
}
