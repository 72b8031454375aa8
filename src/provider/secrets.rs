//! Taking secrets out of text that a provider wrote.

use std::collections::{BTreeSet, HashSet};

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};

use crate::value::{Data, Value};

const MASK: &str = "(sensitive value)";

/// A shorter secret is only masked where it stands as a word, or no message would be readable.
const MIN_EMBEDDED_LENGTH: usize = 4;

/// Secrets, in the spellings that a provider is likely to print. Scrubbing takes no longer for
/// more of them.
#[derive(Default)]
pub(super) struct Secrets {
    /// Spelling them out waits until there is text to scrub, which in most runs is never.
    pending: HashSet<crate::value::Name>,
    spellings: HashSet<Box<str>>,
    lengths: BTreeSet<usize>,
    starts: HashSet<Box<[u8]>>,
}

impl Secrets {
    pub fn is_empty(&self) -> bool {
        self.pending.is_empty() && self.spellings.is_empty()
    }

    /// Adds everything in `value` that is under a mark.
    pub fn collect(&mut self, value: &Value) {
        if !value.marks().is_empty() {
            self.collect_all(value);
        } else if !value.deep_marks().is_empty() {
            value.children().for_each(|child| self.collect(child));
        }
    }

    fn collect_all(&mut self, value: &Value) {
        match value.data() {
            Data::String(text) => self.pending.extend([text.clone()]),
            Data::Number(number) => self.pending.extend([number.to_string().into()]),
            Data::Map(entries) => self.pending.extend(entries.keys().cloned()),
            _ => {}
        }
        value.children().for_each(|child| self.collect_all(child));
    }

    fn spell_out(&mut self, secret: &str) {
        let quoted = serde_json::Value::from(secret).to_string();
        let quoted = &quoted[1..quoted.len() - 1];
        let go_json = quoted
            .replace('<', "\\u003c")
            .replace('>', "\\u003e")
            .replace('&', "\\u0026");
        let query = url::form_urlencoded::byte_serialize(secret.as_bytes()).collect::<String>();
        let encoded = [
            go_json,
            query.replace('+', "%20"),
            query,
            BASE64_STANDARD_NO_PAD.encode(secret),
        ];
        // Output is read a line at a time, so a secret of several lines arrives in pieces.
        let derived = secret
            .lines()
            .map(str::trim)
            .chain(encoded.iter().map(String::as_str));
        let derived = derived.filter(|text| text.len() >= MIN_EMBEDDED_LENGTH);
        for text in derived
            .chain([secret, quoted])
            .filter(|text| !text.trim().is_empty())
        {
            self.lengths.insert(text.len());
            self.starts
                .insert(text.as_bytes()[..text.len().min(MIN_EMBEDDED_LENGTH)].into());
            self.spellings.insert(text.into());
        }
    }

    pub fn scrub(&mut self, text: &str) -> String {
        for secret in std::mem::take(&mut self.pending) {
            self.spell_out(&secret);
        }
        let mut scrubbed = String::with_capacity(text.len());
        let mut hidden_until = 0;
        for (start, character) in text.char_indices() {
            let end = self.secret_end(text, start);
            if start >= hidden_until {
                match end {
                    Some(_) => scrubbed.push_str(MASK),
                    None => scrubbed.push(character),
                }
            }
            hidden_until = hidden_until.max(end.unwrap_or(0));
        }
        scrubbed
    }

    /// The end of the longest secret that begins at `start`.
    fn secret_end(&self, text: &str, start: usize) -> Option<usize> {
        let (before, rest) = text.split_at(start);
        let mut beginnings =
            (1..=MIN_EMBEDDED_LENGTH).filter_map(|length| rest.as_bytes().get(..length));
        if !beginnings.any(|beginning| self.starts.contains(beginning)) {
            return None;
        }
        let is_secret = |&&length: &&usize| {
            rest.split_at_checked(length)
                .is_some_and(|(candidate, after)| {
                    let is_word = !before.ends_with(char::is_alphanumeric)
                        && !after.starts_with(char::is_alphanumeric);
                    (length >= MIN_EMBEDDED_LENGTH || is_word) && self.spellings.contains(candidate)
                })
        };
        self.lengths
            .range(..=rest.len())
            .rev()
            .find(is_secret)
            .map(|length| start + length)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::Marks;

    #[test]
    fn secrets_are_masked_however_they_are_spelt() {
        let cases: [(&[&str], &str, &str); 8] = [
            (&["hunter2"], "bad xhunter2y", "bad x#y"),
            (
                &["a\"b<c>"],
                r#"got "a\"b<c>" and "a\"b\u003cc\u003e""#,
                r##"got "#" and "#""##,
            ),
            (&["p@ss word"], "?q=p%40ss+word&r=p%40ss%20word", "?q=#&r=#"),
            (&["hunter2"], "body aHVudGVyMg==", "body #=="),
            (&["first line\nsecond line"], "saw second line", "saw #"),
            (&["ab"], "about ab, cab", "about #, cab"),
            (&["abcdef", "defghi"], "<abcdefghi>", "<#>"),
            (&["", " ", "é"], "café é x", "café # x"),
        ];
        for (values, text, expected) in cases {
            let mut secrets = Secrets::default();
            for value in values {
                let secret = Value::from(*value).marked(Marks::SENSITIVE);
                secrets.collect(&Value::tuple([secret, "bad".into()]));
            }
            assert_eq!(secrets.scrub(text).replace(MASK, "#"), expected);
        }
    }
}
