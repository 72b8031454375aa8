//! What to do in place of a command or flag that only the other tools have.

use std::ffi::OsString;

use clap::error::{ContextKind, ContextValue, ErrorKind};

const OTHER_TOOLS: &str = "run it with Terraform or OpenTofu, which read the same files and state";

fn tip(word: &str) -> Option<&'static str> {
    Some(match word {
        "taint" => "use `reconcile apply --replace ADDRESS`",
        "get" => "use `reconcile init`, which fetches modules too",
        "graph" | "mirror" | "login" | "logout" | "test" | "untaint" => OTHER_TOOLS,
        "--generate-config-out" => "use `reconcile import --generate-config-out=FILE`",
        "--lock" => "only `plan` has this flag; a command that writes always takes the lock",
        "--compact-warnings" => "leave it out; warnings that say the same are shown once",
        "--state" | "--state-out" | "--backup" => {
            "the backend says where the state is; the `local` one has a `path`"
        }
        _ => return None,
    })
}

/// Adds what clap cannot know. `variables` are those that gave some of the `words`.
pub fn improve(mut error: clap::Error, words: &[OsString], variables: &[String]) -> clap::Error {
    let kind = match error.kind() {
        ErrorKind::InvalidSubcommand => ContextKind::InvalidSubcommand,
        ErrorKind::UnknownArgument => ContextKind::InvalidArg,
        _ => return error,
    };
    let Some(ContextValue::String(word)) = error.get(kind) else {
        return error;
    };
    if may_be_secret(word, words) {
        let tip = "it is not shown, because it may be a secret; write NAME=VALUE as one word, in quotes if it has spaces";
        error.insert(
            ContextKind::Suggested,
            ContextValue::StyledStrs(vec![tip.into()]),
        );
        error.insert(kind, ContextValue::String("***".into()));
        return error;
    }
    let word = whole_flag(word, words).unwrap_or(word.clone());
    let mut tips = Vec::from_iter(tip(&word).map(str::to_owned));
    if !tips.is_empty() {
        error.remove(ContextKind::SuggestedArg);
        error.remove(ContextKind::SuggestedSubcommand);
    }
    if !variables.is_empty() {
        tips.push(format!("some flags come from {}", variables.join(" and ")));
    }
    if !tips.is_empty() {
        let tips = tips.into_iter().map(Into::into).collect();
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(tips));
    }
    error.insert(kind, ContextValue::String(word));
    error
}

/// Whether `stray` follows a flag that sets a value, so that it may be the rest of that value.
fn may_be_secret(stray: &str, words: &[OsString]) -> bool {
    let sets_value = |word: &OsString| {
        let word = word.to_string_lossy();
        matches!(word.split('=').next(), Some("--var" | "--backend-config"))
    };
    let mut later = words.iter().skip_while(|word| !sets_value(word));
    !stray.starts_with('-') && later.any(|word| word == stray)
}

/// clap takes an unknown flag with one dash for a row of letters, and names only the first.
fn whole_flag(letter: &str, words: &[OsString]) -> Option<String> {
    let is_letter = letter.len() == 2 && letter.starts_with('-');
    let mut words = words.iter().filter_map(|word| word.to_str());
    let word = words.find(|word| is_letter && word.starts_with(letter))?;
    let name = word.split('=').next().filter(|name| name.len() > 2)?;
    Some(format!("-{name}"))
}
