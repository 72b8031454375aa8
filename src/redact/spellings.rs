//! The forms in which a secret may turn up in text.

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};

use super::Matching;

/// What commonly stands between the fields of a compound value.
pub(super) const SEPARATORS: [char; 6] = [',', '/', ':', '|', ';', '@'];

/// Any this many consecutive characters of a compound value are taken for a part of it.
const FRAGMENT_LENGTH: usize = 6;

/// The secret itself, and those of its encodings that are long enough to be recognised.
pub(super) fn of(secret: &str, matching: Matching) -> Vec<String> {
    let quoted = serde_json::Value::from(secret).to_string();
    let quoted = &quoted[1..quoted.len() - 1];
    let go_json = quoted
        .replace('<', "\\u003c")
        .replace('>', "\\u003e")
        .replace('&', "\\u0026");
    let query = url::form_urlencoded::byte_serialize(secret.as_bytes()).collect::<String>();
    let mut spellings = vec![
        go_json,
        query.replace('+', "%20"),
        query,
        BASE64_STANDARD_NO_PAD.encode(secret),
    ];
    let eager = matching == Matching::Eager;
    if eager {
        // Text that is read a line at a time has a secret of several lines in pieces.
        spellings.extend(secret.lines().map(|line| line.trim().to_owned()));
    }
    spellings.retain(|text| text.len() >= matching.min_embedded_length());
    spellings.extend([secret.to_owned(), quoted.to_owned()]);
    // White space would match between any two punctuation marks.
    spellings.retain(|text| !(if eager { text.trim() } else { text }).is_empty());
    spellings
}

/// The parts that a compound value may be cut into. Nothing says where it will be cut, so these
/// are its fields, its words, and overlapping fragments that add up to any longer stretch of it.
pub(super) fn parts(text: &str) -> Vec<&str> {
    let starts = text.char_indices().map(|(start, _)| start);
    let boundaries: Vec<usize> = starts.chain([text.len()]).collect();
    let fragments = boundaries
        .windows(FRAGMENT_LENGTH + 1)
        .map(|window| &text[window[0]..window[FRAGMENT_LENGTH]]);
    text.split(SEPARATORS)
        .chain(text.split(|c: char| !c.is_alphanumeric()))
        .chain(fragments)
        .collect()
}
