//! Recognises secrets that people keep where no schema expects one, such as in environment variables
//! and start-up scripts, by the name that they gave them or by their shape.
//!
//! This can mislead both ways. A password under the name `DB_PW` is missed, and so is one that starts
//! with `$` or `/`, which is taken for a variable or a file. The name of a secret is taken for the
//! secret itself if its key is `DB_SECRET`.

use std::ops::Range;
use std::sync::LazyLock;

use base64::prelude::{BASE64_STANDARD, Engine};
use regex::Regex;

use crate::value::{Data, Marks, Step, Value};

/// How the name of a secret ends. `TOKEN_URL` and `SECRET_ARN` only say something about one.
const NAME_ENDING: &str = "(?i-u:password|passwd|passphrase|secret|token|credentials?\
    |(?:secret|private|api|access|account|client|encryption|signing)[_.-]?key\
    |connection[_.-]?string)";

/// Ways to give a name a value in a script or a document. `NAME` stands for [`NAME_ENDING`], and the
/// one group is the value. A value in quotes never starts as the rest of a JSON document would.
const ASSIGNMENTS: [&str; 5] = [
    r#"NAME["']?[ \t]*[=:][ \t]*"((?:[^"\\\n,\]} ]|\\.)(?:[^"\\\n]|\\.)*)""#,
    r#"NAME["']?[ \t]*[=:][ \t]*'([^'\n,\]} ][^'\n]*)'"#,
    r#"NAME=(?:\\")?([^ \t\r\n"'\\;&]+)"#,
    r#"(?m)^[ \t]*[A-Za-z0-9_.-]*NAME[ \t]*[=:][ \t]+([^ \t\r\n"']+)[ \t\r]*$"#,
    r#"NAME"[ \t\r\n]*,[ \t\r\n]*"[Vv]alue"[ \t]*:[ \t]*"((?:[^"\\\n]|\\.)+)""#,
];

/// Text that is a secret under any name. The one group is the secret.
const SHAPES: [&str; 10] = [
    // The password in a URL.
    r#"://[^/:@ \t\r\n"]*:([^/@ \t\r\n"]+)@"#,
    r"(?s)(-----BEGIN [A-Z ]*PRIVATE KEY-----.*?-----END [A-Z ]*PRIVATE KEY-----)",
    // A JSON Web Token.
    r"(eyJ[A-Za-z0-9_-]{8,}\.eyJ[A-Za-z0-9_-]{8,}\.[A-Za-z0-9_-]{8,})",
    // Stripe, GitHub, GitLab, Slack (twice), Google and Vault.
    r"(?-u:\b)([sr]k_(?:live|test)_[A-Za-z0-9]{10,})",
    r"(?-u:\b)((?:gh[pousr]|github_pat)_[A-Za-z0-9_]{30,})",
    r"(?-u:\b)(glpat-[A-Za-z0-9_-]{20,})",
    r"(?-u:\b)(xox[abprs]-[A-Za-z0-9-]{20,})",
    r"hooks\.slack\.com/services/([A-Za-z0-9/]{20,})",
    r"(?-u:\b)(AIza[A-Za-z0-9_-]{35})",
    r"(?-u:\b)(hv[sb]\.[A-Za-z0-9_-]{20,})",
];

/// How a value starts that only says where the secret is: a variable, a template, a file or an ID.
const POINTERS: [&str; 11] = [
    "$",
    "{",
    "<",
    "%",
    "`",
    "@",
    "/",
    "arn:",
    "projects/",
    "http://",
    "https://",
];

const KEYWORDS: [&str; 10] = [
    "true", "false", "yes", "no", "on", "off", "null", "none", "|", ">",
];

fn compiled(pattern: &str) -> Regex {
    Regex::new(&pattern.replace("NAME", NAME_ENDING)).expect("the pattern is a tested constant")
}

static SECRET_NAME: LazyLock<Regex> = LazyLock::new(|| compiled("NAME$"));

static PATTERNS: LazyLock<Vec<Regex>> = LazyLock::new(|| {
    let patterns = ASSIGNMENTS.into_iter().chain(SHAPES);
    patterns.map(compiled).collect()
});

/// Whether the text can be the secret itself.
fn is_literal(text: &str) -> bool {
    !text.is_empty()
        && !POINTERS.iter().any(|start| text.starts_with(start))
        && !KEYWORDS.iter().any(|word| text.eq_ignore_ascii_case(word))
}

/// Whether the part of `parent` at `step` is text that the user has given a secret's name: as a key
/// of a map, or as the `name` beside a `value`. The names of a provider's own attributes do not count,
/// because its schema says which of those are secret.
pub fn is_named_as_secret(parent: &Value, step: &Step) -> bool {
    let name = match (parent.data(), step.name()) {
        (Data::Map(_), key) => key,
        (Data::Object(_), Some("value")) => parent.get("name").and_then(Value::as_str),
        _ => None,
    };
    // An annotation such as `example.com/auth-secret` holds the name of another object.
    let is_annotation = |name: &str| name.split_once('/').is_some_and(|(a, _)| a.contains('.'));
    let text = || parent.child(step).and_then(Value::as_str);
    name.is_some_and(|name| !is_annotation(name) && SECRET_NAME.is_match(name))
        && text().is_some_and(is_literal)
}

/// Where in `text` the likely secrets are, in order. They may overlap.
pub(super) fn spans(text: &str) -> Vec<Range<usize>> {
    // Nearly all text has no match, and that is much quicker to tell without the groups.
    let matching = PATTERNS.iter().filter(|it| it.is_match(text));
    let matches = matching.flat_map(|it| it.captures_iter(text));
    let values = matches.filter_map(|groups| groups.get(1));
    let secrets = values.filter(|value| is_literal(value.as_str()));
    let mut spans: Vec<_> = secrets.map(|secret| secret.range()).collect();
    spans.sort_by_key(|span| span.start);
    spans
}

/// `text` with `mask` in place of each likely secret. `None` if it has none.
pub fn without_likely_secrets(text: &str, mask: &str) -> Option<String> {
    let spans = spans(text);
    (!spans.is_empty()).then(|| super::masked(text, spans, mask))
}

/// Whether the text is base64 for text that has a likely secret, as start-up scripts often are.
pub fn encodes_likely_secret(text: &str) -> bool {
    let decoded = BASE64_STANDARD.decode(text).ok();
    let decoded = decoded.and_then(|bytes| String::from_utf8(bytes).ok());
    decoded.is_some_and(|decoded| !spans(&decoded).is_empty())
}

/// `value` with a mark on each string that is or holds a likely secret.
pub fn mark_likely_secrets(value: &Value) -> Value {
    let holds_one = |text: &str| !spans(text).is_empty() || encodes_likely_secret(text);
    if !value.marks().is_empty() {
        value.clone()
    } else if value.as_str().is_some_and(holds_one) {
        value.clone().marked(Marks::SENSITIVE)
    } else {
        value.map_children(|step, child| match is_named_as_secret(value, step) {
            true => child.clone().marked(Marks::SENSITIVE),
            false => mark_likely_secrets(child),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::Type;

    #[test]
    fn only_the_secret_is_taken_out_of_a_script_or_a_document() {
        let key = "-----BEGIN EC PRIVATE KEY-----\nabc\n-----END EC PRIVATE KEY-----";
        let stripe = ["sk", "live", "0123456789abcdef"].join("_");
        for (text, expected) in [
            ("export DB_PASSWORD=oak\nrun", "export DB_PASSWORD=#\nrun"),
            ("run --env=PGPASSWORD=oak; ls", "run --env=PGPASSWORD=#; ls"),
            ("API_KEY='a b' TOKEN=\"c d\"", "API_KEY='#' TOKEN=\"#\""),
            ("db:\r\n  password: oak\r\n", "db:\r\n  password: #\r\n"),
            (r#"{"apiKey":"o\"k","a":1}"#, r##"{"apiKey":"#","a":1}"##),
            (r#"["TOKEN=\"oak\" run"]"#, r##"["TOKEN=\"#\" run"]"##),
            (
                r#"[{"name":"DB_SECRET","value":"oak"}]"#,
                r##"[{"name":"DB_SECRET","value":"#"}]"##,
            ),
            ("postgres://shop:oak@db/x", "postgres://shop:#@db/x"),
            ("Server=db;Password=öak;", "Server=db;Password=#;"),
            (&format!("cat <<E\n{key}\nE"), "cat <<E\n#\nE"),
            (&format!("pay {stripe}"), "pay #"),
            (&format!("SECRET_KEY={stripe}"), "SECRET_KEY=#"),
        ] {
            assert_eq!(without_likely_secrets(text, "#").unwrap(), expected);
        }
    }

    #[test]
    fn text_that_only_speaks_of_a_secret_is_left_alone() {
        for text in [
            "DB_PASSWORD=$(cat /run/password) TOKEN=\"${TOKEN}\"",
            "SECRET_ARN=x TOKEN_TTL=60 PASSWORD_FILE=x USE_TOKEN=true",
            "Enter the password: then wait",
            "postgres://{{username}}:{{password}}@db:5432/shop",
            "arn:aws:secretsmanager:us-east-1:123456789012:secret:shop",
            r#"["arn:aws:secretsmanager:*:*:secret:", "?token=", "a"]"#,
            r#"{"name":"DB_PASSWORD","valueFrom":"shop"}"#,
            "-----BEGIN CERTIFICATE-----\nabc\n-----END CERTIFICATE-----",
        ] {
            assert_eq!(without_likely_secrets(text, "#"), None, "{text}");
        }
    }

    #[test]
    fn names_count_where_the_user_chose_them() {
        let is_marked = |value: Value| !mark_likely_secrets(&value).deep_marks().is_empty();
        let entry = |key, text: &str| Value::map(Type::String, [(key, text.into())]);
        let pair = |name: &str| Value::object([("name", name.into()), ("value", "oak".into())]);
        assert!(is_marked(entry("STRIPE_SECRET_KEY", "oak")));
        assert!(is_marked(pair("dbPassword")));
        assert!(is_marked(BASE64_STANDARD.encode("PASSWORD=oak").into()));

        assert!(!is_marked(entry("DB_SECRET", "arn:aws:secretsmanager")));
        assert!(!is_marked(entry("example.com/auth-secret", "users")));
        assert!(!is_marked(pair("LOG_LEVEL")));
        assert!(!is_marked(Value::object([("secret", "smtp".into())])));
        assert!(!is_marked(BASE64_STANDARD.encode("LEVEL=info").into()));
    }
}
