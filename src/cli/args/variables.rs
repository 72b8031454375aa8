//! `--var` and `--var-file`, whose order among each other decides which value wins.

use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

use crate::config::InputFlag;

#[derive(Default)]
pub struct Variables(pub Vec<InputFlag>);

impl Args for Variables {
    fn augment_args(command: Command) -> Command {
        let flag = |name: &'static str| Arg::new(name).long(name).action(ArgAction::Append);
        let file = flag("var-file")
            .value_name("FILE")
            .value_parser(clap::value_parser!(PathBuf));
        command
            .arg(
                flag("var")
                    .value_name("NAME=VALUE")
                    .help("Set a variable (repeatable)"),
            )
            .arg(file.help("Set variables from a file (repeatable)"))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Variables {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let positions = |name| matches.indices_of(name).into_iter().flatten();
        let values = matches
            .get_many("var")
            .into_iter()
            .flatten()
            .cloned()
            .map(InputFlag::Var);
        let files = matches
            .get_many("var-file")
            .into_iter()
            .flatten()
            .cloned()
            .map(InputFlag::File);
        let mut flags: Vec<_> = positions("var")
            .zip(values)
            .chain(positions("var-file").zip(files))
            .collect();
        flags.sort_by_key(|(position, _)| *position);
        Ok(Self(flags.into_iter().map(|(_, flag)| flag).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
