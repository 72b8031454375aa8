//! Terraform's one-dash spelling of long flags.

use std::collections::HashMap;
use std::ffi::OsString;

/// Turns `-var-file=x` into `--var-file=x`, and a switch's `=true` or `=false` into its presence
/// or absence.
pub fn normalise(command: &clap::Command, words: Vec<OsString>) -> Vec<OsString> {
    let mut flags = HashMap::from([("help", false), ("version", false)]);
    collect(command, &mut flags);
    let (mut respelt, mut literal) = (Vec::new(), false);
    for word in words {
        literal |= word == "--";
        let flag = word.to_str().and_then(|word| word.strip_prefix('-'));
        let Some(flag) = flag.filter(|_| !literal) else {
            respelt.push(word);
            continue;
        };
        let flag = flag.strip_prefix('-').unwrap_or(flag);
        let (name, value) = flag.split_once('=').unwrap_or((flag, ""));
        let switch = OsString::from(format!("--{name}"));
        match (flags.get(name), value) {
            (None, _) => respelt.push(word),
            (Some(false), "false") => respelt.retain(|earlier| *earlier != switch),
            (Some(false), "true") => respelt.push(switch),
            _ => respelt.push(format!("--{flag}").into()),
        }
    }
    respelt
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
