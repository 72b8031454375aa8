//! Signs that text is secret, for where no mark says so.

use crate::value::{Marks, Value};

const SECRET_WORDS: [&str; 17] = [
    "password",
    "passwd",
    "passphrase",
    "secret",
    "token",
    "credential",
    "sensitive",
    "ephemeral",
    "privatekey",
    "apikey",
    "accesskey",
    "accountkey",
    "clientkey",
    "authorization",
    "connstr",
    "connectionstring",
    "randombytes",
];

/// Whether the text has a word that names of secrets tend to have.
pub fn sounds_secret(text: &str) -> bool {
    let letters = text.to_ascii_lowercase().replace(['_', '-'], "");
    SECRET_WORDS.iter().any(|word| letters.contains(word))
}

/// Whether the text has a URL with a password in it.
pub fn holds_credentials(text: &str) -> bool {
    text.split("://").skip(1).any(|rest| {
        let authority = rest.split(['/', ' ', '\n']).next().unwrap_or_default();
        let user = authority.rsplit_once('@');
        user.is_some_and(|(user, _)| user.contains(':'))
    })
}

/// `value` with a mark on each string that has a URL with a password in it.
pub fn mark_credentials(value: &Value) -> Value {
    if value.as_str().is_some_and(holds_credentials) {
        value.clone().marked(Marks::SENSITIVE)
    } else {
        value.map_children(|_, child| mark_credentials(child))
    }
}
