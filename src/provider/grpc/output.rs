//! What a provider's process prints. It is read without pause, because a full pipe would hang it.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncRead, AsyncReadExt, BufReader};

use crate::provider::MASK;
use crate::provider::pool::lock;
use crate::redact::Secrets;
use crate::value::Name;

const MAX_LINE_BYTES: u64 = 64 << 10;

/// How many lines are kept to explain a crash.
const MAX_KEPT_LINES: usize = 24;

/// How Go begins to report that it is dying.
const CRASH_OPENINGS: [&str; 2] = ["panic: ", "fatal error: "];

/// The start of a crash report if there is one, and otherwise the latest lines that are not logs.
#[derive(Default)]
pub struct LastWords {
    lines: VecDeque<String>,
    crashing: bool,
}

impl LastWords {
    fn push(&mut self, line: &str) {
        if !self.crashing
            && CRASH_OPENINGS
                .iter()
                .any(|opening| line.starts_with(opening))
        {
            self.crashing = true;
            self.lines.clear();
        }
        if self.lines.len() == MAX_KEPT_LINES {
            if self.crashing {
                return;
            }
            self.lines.pop_front();
        }
        self.lines.push_back(line.to_owned());
    }

    pub fn text(&self) -> String {
        Vec::from(self.lines.clone()).join("\n")
    }
}

/// Passes a provider's log on to ours.
pub struct Relay {
    pub provider: Name,
    pub secrets: Arc<Mutex<Secrets>>,
}

#[derive(serde::Deserialize)]
struct Record {
    #[serde(rename = "@message")]
    message: String,
}

impl Relay {
    /// Fields and free-form lines are where providers dump requests and responses, in any encoding.
    /// So fields are always dropped, and free-form lines are once there is a secret to lose.
    fn fit_for_log(&self, line: &str) -> Option<String> {
        let secrets = lock(&self.secrets);
        match serde_json::from_str::<Record>(line) {
            Ok(record) => Some(secrets.scrub(&record.message, MASK)),
            Err(_) => secrets.is_empty().then(|| line.to_owned()),
        }
    }
}

/// The next line, without its ending. One that is too long comes back empty, since a part of it
/// could hold a part of a secret, which scrubbing would miss.
pub async fn next_line(reader: &mut (impl AsyncBufRead + Unpin)) -> Option<String> {
    let (mut line, mut whole) = (Vec::new(), true);
    loop {
        let read = (&mut *reader)
            .take(MAX_LINE_BYTES)
            .read_until(b'\n', &mut line)
            .await
            .ok()?;
        if read == 0 {
            return None;
        }
        if line.ends_with(b"\n") || (read as u64) < MAX_LINE_BYTES {
            let text = String::from_utf8_lossy(if whole { &line } else { &[] });
            return Some(text.trim_end().to_owned());
        }
        whole = false;
        line.clear();
    }
}

pub async fn drain(
    stderr: impl AsyncRead + Unpin,
    last_words: Arc<Mutex<LastWords>>,
    relay: Option<Relay>,
) {
    let mut reader = BufReader::new(stderr);
    while let Some(line) = next_line(&mut reader).await {
        if line.is_empty() {
            continue;
        }
        if !is_log(&line) {
            lock(&last_words).push(&line);
        }
        if let Some(relay) = &relay
            && let Some(message) = relay.fit_for_log(&line)
        {
            tracing::debug!("{}: {}", relay.provider, message.escape_debug());
        }
    }
}

fn is_log(line: &str) -> bool {
    line.starts_with('{')
        || ["[TRACE]", "[DEBUG]", "[INFO]", "[WARN]"]
            .iter()
            .any(|level| line.contains(level))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::{Marks, Value};

    #[tokio::test]
    async fn the_start_of_a_crash_report_is_kept() {
        let long = "x".repeat(200_000);
        let frames = "frame\n".repeat(100);
        let stderr =
            format!("noise\n{{\"@message\":\"hi\"}}\npanic: boom\n{long}\n[DEBUG] aside\n{frames}");
        let last_words = Arc::default();
        drain(stderr.as_bytes(), Arc::clone(&last_words), None).await;
        let expected = format!("panic: boom{}", "\nframe".repeat(MAX_KEPT_LINES - 1));
        assert_eq!(lock(&last_words).text(), expected);
    }

    #[test]
    fn no_secret_is_fit_for_the_log() {
        let relay = Relay {
            provider: "test".into(),
            secrets: Arc::new(Mutex::new(Secrets::new(crate::redact::Matching::Eager))),
        };
        assert_eq!(relay.fit_for_log("[INFO] up").unwrap(), "[INFO] up");
        lock(&relay.secrets).collect(&Value::from("hunter2").marked(Marks::SENSITIVE));
        let record = r#"{"@message":"sent hunter2","body":"68756e74657232"}"#;
        assert_eq!(relay.fit_for_log(record).unwrap(), "sent (sensitive value)");
        assert_eq!(relay.fit_for_log("[DEBUG] 68756e74657232"), None);
    }
}
