//! The terminal: data to stdout, everything else to stderr, and questions only where someone can
//! answer them.

use std::io::{self, BufWriter, IsTerminal, Write};

use super::inert::Inert;
use super::progress::{Mode, Progress};
use crate::diagnostic::{Diagnostic, Result};
use crate::report::{self, Message, Style};

const DEFAULT_WIDTH: usize = 80;

#[derive(Clone)]
pub struct Console {
    /// For stdout.
    pub style: Style,
    stderr_style: Style,
    /// Stdout is a stream of JSON events, diagnostics included.
    pub streams_events: bool,
    pub progress: Progress,
}

impl Console {
    pub fn new(no_color: bool, streams_events: bool) -> Self {
        let dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        let plain = no_color || dumb || std::env::var_os("NO_COLOR").is_some_and(|v| !v.is_empty());
        let style = |is_terminal: bool| Style {
            colour: is_terminal && !plain,
            width: terminal_size::terminal_size()
                .filter(|_| is_terminal)
                .map_or(DEFAULT_WIDTH, |(width, _)| width.0.into()),
        };
        let mode = match io::stderr().is_terminal() && !dumb {
            _ if streams_events => Mode::Json,
            true => Mode::Live,
            false => Mode::Lines,
        };
        Self {
            style: style(io::stdout().is_terminal()),
            stderr_style: style(io::stderr().is_terminal()),
            streams_events,
            progress: Progress::start(mode),
        }
    }

    /// Writes data. A reader that has gone away is no error: it has all that it wanted.
    pub fn write(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        self.progress.finish();
        let mut out = BufWriter::new(io::stdout().lock());
        let written = if io::stdout().is_terminal() {
            write(&mut Inert(&mut out))
        } else {
            write(&mut out)
        };
        match written.and_then(|()| out.flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(Diagnostic::error("Cannot write the output")
                    .detail(error)
                    .into())
            }
            _ => Ok(()),
        }
    }

    pub fn print(&self, text: &str) -> Result<()> {
        self.write(|out| out.write_all(text.as_bytes()))
    }

    /// Text from a live object: exact for a script, but escaped line by line for a terminal.
    pub fn print_raw(&self, text: &str) -> Result<()> {
        if !io::stdout().is_terminal() {
            return self.print(text);
        }
        let lines: Vec<_> = text.split('\n').map(report::printable).collect();
        self.print(&lines.join("\n"))
    }

    /// One line of text, or one event.
    pub fn message(&self, message: Message) -> Result<()> {
        let line = if self.streams_events {
            message.json(jiff::Timestamp::now())
        } else {
            message.text()
        };
        self.write(|out| writeln!(out, "{line}"))
    }

    /// Writes to stderr, where a failure leaves nobody to tell.
    pub fn tell(&self, text: &str) {
        self.progress.finish();
        let _ = io::stderr().write_all(text.as_bytes());
    }

    pub fn diagnostics(&self, diagnostics: &[Diagnostic]) {
        let streamed = |diagnostic| self.message(Message::Diagnostic(diagnostic)).is_ok();
        let is_told =
            diagnostics.is_empty() || (self.streams_events && diagnostics.iter().all(streamed));
        if !is_told {
            self.tell(&report::diagnostics(diagnostics, self.stderr_style));
        }
    }

    pub fn is_interactive(&self) -> bool {
        io::stdin().is_terminal() && io::stderr().is_terminal() && !self.streams_events
    }

    /// `None` at the end of the input.
    pub async fn read_line(&self) -> Option<String> {
        let read = || {
            let line = io::BufRead::split(io::stdin().lock(), b'\n').next()?.ok()?;
            Some(encoding_rs::UTF_8.decode(&line).0.into_owned())
        };
        tokio::task::spawn_blocking(read).await.ok().flatten()
    }

    /// Whether the answer is `yes`.
    pub async fn ask(&self, question: &str) -> bool {
        self.tell(&format!("\n{question} Type yes to go on: "));
        let answer = self.read_line().await;
        answer.is_some_and(|answer| answer.trim() == "yes")
    }
}
