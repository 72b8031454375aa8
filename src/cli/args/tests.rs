use std::ffi::OsString;

use clap::CommandFactory;

use super::{Cli, dashes, environment};

fn words(line: &str) -> Vec<OsString> {
    format!("reconcile {line}")
        .split(' ')
        .map(Into::into)
        .collect()
}

fn variable(name: &str) -> Option<String> {
    let text = match name {
        "TF_CLI_ARGS" => "-no-color",
        "TF_CLI_ARGS_plan" => "-var='a=b c' -parallelism=2",
        "TF_CLI_ARGS_apply" => "-auto-approve",
        "TF_CLI_ARGS_state_list" => "-timings",
        "TF_CLI_ARGS_validate" => "-compact-warnings",
        "TF_CLI_ARGS_init" => "-backend-config='open",
        _ => return None,
    };
    Some(text.into())
}

fn respelt(words: Vec<OsString>) -> OsString {
    dashes::normalise(&Cli::command(), words)[1..].join(" ".as_ref())
}

#[test]
fn terraform_spellings_become_ours() {
    for (given, meant) in [
        (
            "-chdir=x plan -var a=-b -refresh=false",
            "--chdir=x plan --var a=-b --refresh=false",
        ),
        (
            "apply -auto-approve=true -destroy=false -vv",
            "apply --auto-approve -vv",
        ),
        ("import a.b -- -json", "import a.b -- -json"),
    ] {
        assert_eq!(respelt(words(given)), meant);
    }
}

#[test]
fn flags_from_the_environment_come_before_those_of_the_command_line() {
    for (given, meant) in [
        (
            "-C apply plan --json",
            "-C apply plan --var=a=b c --parallelism=2 --no-color --json",
        ),
        (
            "-v state list a.b",
            "-v state list --timings --no-color a.b",
        ),
        ("apply -auto-approve=false", "apply --no-color"),
        ("--help", "--help"),
        (crate::builtin::SERVE_COMMAND, crate::builtin::SERVE_COMMAND),
    ] {
        let mut words = words(given);
        environment::insert_flags(&Cli::command(), &mut words, variable).unwrap();
        assert_eq!(respelt(words), meant);
    }
    let cli = Cli::read(words("plan -no-color -parallelism=3"), variable).unwrap();
    assert_eq!(cli.global.parallelism, 3);
}

#[test]
fn what_only_the_other_tools_have_is_named_with_a_next_step() {
    for (given, said) in [
        ("taint a.b", "use `reconcile apply --replace ADDRESS`"),
        (
            "plan -generate-config-out=x",
            "use `reconcile import --generate-config-out=FILE`",
        ),
        ("apply -lock=false", "always takes the lock"),
        (
            "plan -nonsense=secret",
            "unexpected argument '--nonsense' found",
        ),
        ("validate", "unexpected argument '--compact-warnings' found"),
        ("validate", "come from TF_CLI_ARGS and TF_CLI_ARGS_validate"),
        ("init", "TF_CLI_ARGS_init has a quote that is not closed"),
    ] {
        let error = Cli::read(words(given), variable).err().unwrap().to_string();
        assert!(error.contains(said), "{given}: {error}");
    }
}

#[test]
fn every_command_has_an_example() {
    fn check(command: &clap::Command) {
        for command in command
            .get_subcommands()
            .filter(|command| !command.is_hide_set())
        {
            let help = command
                .get_after_help()
                .map(ToString::to_string)
                .unwrap_or_default();
            assert!(help.contains("  reconcile "), "{}", command.get_name());
            check(command);
        }
    }
    Cli::command().debug_assert();
    check(&Cli::command());
}
