//! The flags that `TF_CLI_ARGS` and `TF_CLI_ARGS_command` add to a command.

use std::ffi::OsString;

use clap::Command;
use clap::error::ErrorKind;

/// Puts their words right after the command's name, so that the command line overrules them. Gives
/// the names of the variables that were set.
pub fn insert_flags(
    root: &Command,
    words: &mut Vec<OsString>,
    variable: impl Fn(&str) -> Option<String>,
) -> Result<Vec<String>, clap::Error> {
    let Some((position, suffix)) = locate_command(root, words) else {
        return Ok(Vec::new());
    };
    let mut used = Vec::new();
    for name in ["TF_CLI_ARGS".to_owned(), format!("TF_CLI_ARGS{suffix}")] {
        let Some(text) = variable(&name).filter(|text| !text.trim().is_empty()) else {
            continue;
        };
        let flags = shlex::split(&text).ok_or_else(|| {
            let message = format!("{name} has a quote that is not closed\n");
            clap::Error::raw(ErrorKind::InvalidValue, message)
        })?;
        words.splice(position..position, flags.into_iter().map(OsString::from));
        used.push(name);
    }
    Ok(used)
}

/// The position after the command's last word, and its words as in `_state_list`. A hidden command
/// is one that we start ourselves, with an environment that was meant for another.
fn locate_command(root: &Command, words: &[OsString]) -> Option<(usize, String)> {
    let expects_value = |word: &OsString| {
        let flag = word.to_str().and_then(|word| word.strip_prefix('-'));
        let flag = flag.map(|flag| flag.trim_start_matches('-'));
        let mut valued = root
            .get_arguments()
            .filter(|it| it.get_action().takes_values());
        flag.is_some()
            && valued.any(|it| {
                it.get_long() == flag || it.get_short().map(String::from).as_deref() == flag
            })
    };
    let (mut command, mut suffix, mut found) = (root, String::new(), None);
    for (position, pair) in words.windows(2).enumerate() {
        if expects_value(&pair[0]) || pair[1].as_encoded_bytes().starts_with(b"-") {
            continue;
        }
        match command
            .find_subcommand(&pair[1])
            .filter(|it| !it.is_hide_set())
        {
            Some(named) => command = named,
            None => break,
        }
        suffix += &format!("_{}", command.get_name().replace('-', "_"));
        if !command.is_subcommand_required_set() {
            found = Some((position + 2, suffix.clone()));
        }
        if !command.has_subcommands() {
            break;
        }
    }
    found
}
