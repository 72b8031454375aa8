//! What a command did.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::process::Output;
use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

/// What differs from one run to the next, and what a transcript shows in its place.
const FILTERS: &[(&str, &str)] = &[
    (r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", "[UUID]"),
    (r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?Z?", "[TIME]"),
    (r"\b(\d+m ?)?\d+(\.\d+)? ?(ms|s)\b", "[DURATION]"),
    (r"(127\.0\.0\.1|localhost):\d+", "[SERVER]"),
    (r"\b(linux|darwin)_(amd64|arm64)\b", "[PLATFORM]"),
    (r"(?m) +$", ""),
];

/// A failed assertion prints the command and all its output.
pub struct Run {
    line: String,
    root: String,
    /// `None` if a signal ended it.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub(super) fn new(line: String, root: &Path, output: Output) -> Self {
        Self {
            line,
            root: root.display().to_string(),
            code: output.status.code(),
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert!(self.code == Some(code), "expected exit {code}\n{self}");
        self
    }

    #[track_caller]
    pub fn success(self) -> Self {
        self.exits(0)
    }

    /// Exit 1, with `message` on stderr.
    #[track_caller]
    pub fn fails_with(self, message: &str) -> Self {
        let said = holds(&self.stderr, message);
        assert!(said, "expected {message:?} on stderr\n{self}");
        self.exits(1)
    }

    /// `text` is on stdout or stderr.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.contains(text), "expected {text:?}\n{self}");
        self
    }

    /// `text` is on neither.
    #[track_caller]
    pub fn never_says(self, text: &str) -> Self {
        assert!(!self.contains(text), "did not expect {text:?}\n{self}");
        self
    }

    fn contains(&self, text: &str) -> bool {
        holds(&self.stdout, text) || holds(&self.stderr, text)
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        match serde_json::from_str(&self.stdout) {
            Ok(json) => json,
            Err(error) => panic!("stdout is not JSON: {error}\n{self}"),
        }
    }

    /// A JSON plan's entry for one address.
    #[track_caller]
    pub fn change(&self, address: &str) -> Value {
        let mut entries = self.entries().into_iter();
        match entries.find(|entry| entry["address"] == address) {
            Some(entry) => entry,
            None => panic!("{address} is not in the plan\n{self}"),
        }
    }

    /// A JSON plan's actions by address: `no-op`, `create`, `update`, `replace`, `delete`, and so
    /// on. A deposed object is listed as `ADDRESS (deposed)`.
    #[track_caller]
    pub fn actions(&self) -> BTreeMap<String, String> {
        let action = |entry: &Value| {
            let mut address = entry["address"].as_str().unwrap().to_owned();
            if entry["deposed"].is_string() {
                address.push_str(" (deposed)");
            }
            let action = match entry["change"]["actions"].as_array().unwrap().as_slice() {
                [action] => action.as_str().unwrap(),
                _ => "replace",
            };
            (address, action.to_owned())
        };
        self.entries().iter().map(action).collect()
    }

    /// Apart from `no-op`, a JSON plan has exactly these addresses and actions.
    #[track_caller]
    pub fn changes(self, expected: &[(&str, &str)]) -> Self {
        let actions = self.actions();
        let planned: BTreeMap<_, _> = (actions.iter())
            .filter(|(_, action)| *action != "no-op")
            .map(|(address, action)| (address.as_str(), action.as_str()))
            .collect();
        let expected: BTreeMap<_, _> = expected.iter().copied().collect();
        assert_eq!(planned, expected, "{}", self.line);
        self
    }

    #[track_caller]
    fn entries(&self) -> Vec<Value> {
        let plan = self.json();
        assert!(plan["format_version"].is_string(), "not a plan\n{self}");
        let entries = plan["resource_changes"].as_array();
        entries.cloned().unwrap_or_default()
    }

    /// The command, its output and its exit code, stable enough for `insta::assert_snapshot!`.
    pub fn transcript(&self) -> String {
        static PATTERNS: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| {
            let compile = |&(pattern, mask)| (Regex::new(pattern).unwrap(), mask);
            FILTERS.iter().map(compile).collect()
        });
        let mut text = self.to_string().replace(&self.root, "[TEMP]");
        if let Some(lab) = super::lab() {
            text = text.replace(&lab.display().to_string(), "[LAB]");
        }
        for (pattern, mask) in PATTERNS.iter() {
            text = pattern.replace_all(&text, *mask).into_owned();
        }
        text
    }
}

/// Also where a message has been wrapped in the middle of `text`.
fn holds(output: &str, text: &str) -> bool {
    let unwrapped = || output.split_whitespace().collect::<Vec<_>>().join(" ");
    output.contains(text) || unwrapped().contains(text)
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "$ {}", self.line)?;
        for (name, text) in [("stdout", &self.stdout), ("stderr", &self.stderr)] {
            if !text.is_empty() {
                writeln!(f, "--- {name}\n{}", text.trim_end())?;
            }
        }
        match self.code {
            Some(code) => write!(f, "--- exit {code}"),
            None => write!(f, "--- ended by a signal"),
        }
    }
}
