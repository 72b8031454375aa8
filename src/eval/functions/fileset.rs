//! `fileset`, and its patterns.

use std::path::Path;

use regex::Regex;
use walkdir::WalkDir;

use crate::eval::limits::WALKED_FILES;
use crate::value::{Type, Value};

use super::paths::{clean, on_disk, with_slashes};
use super::signature::*;

pub(super) const FUNCTIONS: &[Function] = &[Function::new(
    "fileset",
    &[STRING, STRING],
    Parameter::of(Kind::Set(&Kind::String)),
    fileset,
)];

/// As in Terraform, the two arguments are joined first, so the path is part of the pattern.
fn fileset(call: &Call) -> Outcome {
    let base = clean(call.text(0));
    let joined = clean(&format!("{base}/{}", call.text(1)));
    let plain = joined.split(['*', '?', '[', '{', '\\']).next();
    // Only the folder that the pattern spells out needs to be searched.
    let spelled = plain.and_then(|plain| plain.rfind('/'));
    let (folder, pattern) = joined.split_at(spelled.map_or(0, |at| at + 1));
    let matcher = translate(pattern).and_then(|regex| Regex::new(&regex).ok());
    let matcher = matcher.ok_or_else(|| Fault::argument(1, "it is not a valid pattern"))?;
    let depth = if pattern.contains("**") {
        usize::MAX
    } else {
        pattern.split('/').count()
    };
    let root = on_disk(call, &clean(folder));
    let matching = |path: &Path| {
        let inside = with_slashes(path.strip_prefix(&root).ok()?);
        (matcher.is_match(&inside)).then(|| relative(&format!("{folder}{inside}"), &base))
    };
    let entries = WalkDir::new(&root).follow_links(true);
    let mut found = Vec::new();
    for (count, entry) in entries.max_depth(depth).into_iter().enumerate() {
        WALKED_FILES.check(count)?;
        match entry {
            Ok(entry) if entry.depth() > 0 && entry.file_type().is_file() => {
                found.extend(matching(entry.path()).map(Value::from));
            }
            // Left out, a broken link would pass for a file that was deleted on purpose.
            Err(error)
                if let Some(path) = error.path().filter(|it| it.is_symlink() && !it.exists())
                    && let Some(name) = matching(path) =>
            {
                let fault = Fault::new("the pattern matches a link that leads nowhere");
                return Err(fault.quoting(format!("{name:?}")));
            }
            // Terraform passes over what it cannot list, a missing folder included.
            _ => {}
        }
    }
    Ok(Value::set(Type::String, found))
}

/// The way from the folder `base` to `path`. Both are clean.
fn relative(path: &str, base: &str) -> String {
    fn parts(path: &str) -> impl Iterator<Item = &str> {
        path.split('/').filter(|part| !matches!(*part, "" | "."))
    }
    let pairs = parts(path).zip(parts(base));
    let shared = pairs.take_while(|(a, b)| a == b).count();
    let up = parts(base).skip(shared).map(|_| "..");
    clean(&Vec::from_iter(up.chain(parts(path).skip(shared))).join("/"))
}

/// The regular expression for a pattern. Glob crates will not do: `globset` matches bytes, so that
/// its `?` misses an accented letter, and `glob` has no braces.
fn translate(pattern: &str) -> Option<String> {
    let (mut out, mut rest) = (String::new(), pattern.chars());
    let (mut braces, mut starts_name) = (0, true);
    while let Some(character) = rest.next() {
        let double = character == '*' && starts_name;
        let after_double = rest.as_str().strip_prefix('*').filter(|_| double);
        starts_name = character == '/' || (character == '{' && starts_name);
        match (character, after_double) {
            (_, Some(after)) if let Some(after) = after.strip_prefix('/') => {
                out += "(?:.*/)?";
                (rest, starts_name) = (after.chars(), true);
            }
            (_, Some(after)) if after.is_empty() || after.starts_with([',', '}']) => out += ".*",
            ('*', _) => out += "[^/]*",
            ('?', _) => out += "[^/]",
            ('[', _) => out += &class(&mut rest)?,
            ('{', _) => (out, braces) = (out + "(?:", braces + 1),
            (',', _) if braces > 0 => (out, starts_name) = (out + "|", true),
            ('}', _) if braces > 0 => (out, braces) = (out + ")", braces - 1),
            ('\\', _) => out += &literal(rest.next()?),
            _ => out += &literal(character),
        }
    }
    Some(format!("(?s)^{out}$"))
}

/// What follows a `[`, up to its `]`. No class matches a slash.
fn class(rest: &mut std::str::Chars) -> Option<String> {
    let mut members = String::new();
    loop {
        match rest.next()? {
            ']' => return (!members.is_empty()).then(|| format!("[[{members}]--/]")),
            '^' | '!' if members.is_empty() => members.push('^'),
            '-' => members.push('-'),
            '\\' => members += &literal(rest.next()?),
            character => members += &literal(character),
        }
    }
}

fn literal(character: char) -> String {
    regex::escape(character.encode_utf8(&mut [0; 4]))
}

#[cfg(test)]
mod tests {
    use crate::eval::call_function;

    /// The results are OpenTofu's. Names like these do not survive every checkout, so they are not
    /// among the recorded cases.
    #[test]
    fn accents_are_one_character_and_a_broken_link_is_an_error() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["a.txt", "é.txt"] {
            std::fs::write(folder.path().join(name), "").unwrap();
        }
        std::os::unix::fs::symlink("nowhere", folder.path().join("b.lnk")).unwrap();
        for (pattern, expected) in [
            ("?.txt", r#"Set(["a.txt", "é.txt"])"#),
            ("[é].txt", r#"Set(["é.txt"])"#),
            ("[^a].txt", r#"Set(["é.txt"])"#),
            ("*", r#"leads nowhere ("b.lnk")"#),
        ] {
            let arguments = [folder.path().to_str().unwrap().into(), pattern.into()];
            let result = call_function("fileset", &arguments);
            let text = result.map_or_else(|it| it.to_string(), |it| format!("{it:?}"));
            assert!(text.contains(expected), "{pattern}: {text}");
        }
    }
}
