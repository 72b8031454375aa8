//! The password file: lines of `host:port:database:user:password`, where `*` matches anything.

use std::path::Path;

use crate::platform::{file, permissions};

const MAX_BYTES: u64 = 16 << 20;

/// The password of the first line that matches. `wanted` has the first four fields.
pub fn find(path: &Path, wanted: [&str; 4]) -> Result<Option<String>, String> {
    let unusable = |why: &str| format!("The password file {} {why}.", path.display());
    let Some(metadata) = path.metadata().ok().filter(|it| it.is_file()) else {
        return Ok(None);
    };
    let bytes = file::read(path, MAX_BYTES).map_err(|_| unusable("cannot be read"))?;
    match search(&String::from_utf8_lossy(&bytes), wanted) {
        Some(_) if permissions::mode(&metadata) & 0o077 != 0 => {
            Err(unusable("is open to other users; give it mode 0600"))
        }
        found => Ok(found),
    }
}

fn search(text: &str, wanted: [&str; 4]) -> Option<String> {
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    lines.map(fields).find_map(|fields| {
        let mut pairs = fields.iter().zip(wanted);
        let matches = pairs.all(|(field, wanted)| field == "*" || field == wanted);
        fields.get(wanted.len()).filter(|_| matches).cloned()
    })
}

fn fields(line: &str) -> Vec<String> {
    let (mut fields, mut field, mut chars) = (Vec::new(), String::new(), line.chars());
    while let Some(next) = chars.next() {
        match next {
            ':' => fields.push(std::mem::take(&mut field)),
            '\\' => field.push(chars.next().unwrap_or(next)),
            _ => field.push(next),
        }
    }
    fields.push(field);
    fields
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_first_line_that_matches_gives_the_password() {
        let text =
            "#*:*:*:*:no\ndb:5432\ndb:5432:app:me:a\\:b\\\\\r\n\\:\\:1:*:*:*:six\n*:*:*:me:any\n";
        for (wanted, password) in [
            (["db", "5432", "app", "me"], Some(r"a:b\")),
            (["::1", "1", "x", "y"], Some("six")),
            (["db", "5433", "app", "me"], Some("any")),
            (["db", "5432", "app", "you"], None),
        ] {
            assert_eq!(super::search(text, wanted).as_deref(), password);
        }
    }
}
