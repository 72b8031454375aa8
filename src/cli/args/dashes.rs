//! Terraform's one-dash spelling of long flags.

use std::collections::HashMap;
use std::ffi::OsString;

/// Turns `-var-file=x` into `--var-file=x`, and a switch's `=true` or `=false` into its presence
/// or absence.
pub fn normalise(command: &clap::Command, words: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut flags = HashMap::from([("help", false), ("version", false)]);
    collect(command, &mut flags);
    let mut literal = false;
    let respell = |word: OsString| {
        literal |= word == "--";
        let Some(flag) = word
            .to_str()
            .filter(|_| !literal)
            .and_then(|word| word.strip_prefix('-'))
        else {
            return Some(word);
        };
        let flag = flag.strip_prefix('-').unwrap_or(flag);
        let (name, value) = flag.split_once('=').unwrap_or((flag, ""));
        match (flags.get(name), value) {
            (None, _) => Some(word),
            (Some(false), "false") => None,
            (Some(false), "true") => Some(format!("--{name}").into()),
            _ => Some(format!("--{flag}").into()),
        }
    };
    words.filter_map(respell).collect()
}

/// Every long flag, and whether it takes a value.
fn collect<'a>(command: &'a clap::Command, flags: &mut HashMap<&'a str, bool>) {
    for argument in command.get_arguments() {
        if let Some(long) = argument.get_long() {
            *flags.entry(long).or_default() |= argument.get_action().takes_values();
        }
    }
    command
        .get_subcommands()
        .for_each(|command| collect(command, flags));
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use crate::cli::args::Cli;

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
            let words = super::normalise(&Cli::command(), given.split(' ').map(Into::into));
            assert_eq!(words.join(" ".as_ref()), meant);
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
}
