//! Errors and warnings, with the place in the user's files that they are about.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use crate::value::Path;

/// Comparing two names takes time and memory in proportion to the product of their lengths.
const MAX_SUGGESTED_BYTES: usize = 256;
const MAX_ERRORS_WITH_SUGGESTIONS: usize = 20;

/// The text of one file, under the name that messages show.
pub struct Source {
    pub name: String,
    pub text: String,
    /// Whether messages may quote its lines. Variable values may be secret, so theirs may not.
    pub quotable: bool,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Self::shared(name.into(), text.into(), true)
    }

    /// Messages give its line numbers but never its lines.
    pub fn secret(name: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Self::shared(name.into(), text.into(), false)
    }

    fn shared(name: String, text: String, quotable: bool) -> Arc<Self> {
        Arc::new(Self {
            name,
            text,
            quotable,
        })
    }
}

/// A range of bytes in a source.
#[derive(Clone)]
pub struct Span {
    source: Arc<Source>,
    start: u32,
    end: u32,
}

impl Span {
    /// The range is clamped to the source's characters, so that any span can be shown.
    pub fn new(source: &Arc<Source>, range: Range<usize>) -> Self {
        let start = source.text.floor_char_boundary(range.start);
        let end = source.text.ceil_char_boundary(range.end).max(start);
        let source = source.clone();
        Self {
            source,
            start: start as u32,
            end: end as u32,
        }
    }

    pub fn source(&self) -> &Arc<Source> {
        &self.source
    }

    pub fn range(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn text(&self) -> &str {
        &self.source.text[self.range()]
    }

    /// From the start of this span to the end of a later one in the same source.
    pub fn to(&self, last: &Self) -> Self {
        Self::new(&self.source, self.start as usize..last.end as usize)
    }

    pub fn line(&self) -> usize {
        self.source.text[..self.start as usize]
            .matches('\n')
            .count()
            + 1
    }
}

/// `file:line`
impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.source.name, self.line())
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Warning,
}

/// What code may tell diagnostics apart by. Their text is for people, and providers write some.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    General,
    /// The user asked the run to stop, and nothing else is wrong.
    Interrupt,
    /// A value was needed before planning, and only planning can give it.
    NotStatic,
    /// A reference names something that its module does not declare.
    Undeclared,
}

#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub kind: Kind,
    pub severity: Severity,
    pub summary: String,
    /// Empty if the summary says it all.
    pub detail: String,
    /// What to do next.
    pub help: Option<String>,
    pub span: Option<Span>,
    /// The attribute at fault, for code that has no span. Whoever holds the block finds the span.
    pub path: Option<Path>,
    /// The address of the object or module instance that was being worked on.
    pub subject: Option<String>,
    /// A secret may be written at `span`, so the strings on its lines are masked when quoted.
    pub near_secret: bool,
}

impl Diagnostic {
    pub fn error(summary: impl Into<String>) -> Self {
        Self {
            kind: Kind::General,
            severity: Severity::Error,
            summary: summary.into(),
            detail: String::new(),
            help: None,
            span: None,
            path: None,
            subject: None,
            near_secret: false,
        }
    }

    pub fn warning(summary: impl Into<String>) -> Self {
        let severity = Severity::Warning;
        Self {
            severity,
            ..Self::error(summary)
        }
    }

    /// The error of work that was not done because the user asked the run to stop.
    pub fn interrupted() -> Self {
        Self {
            kind: Kind::Interrupt,
            ..Self::error("Interrupted")
        }
    }

    pub fn detail(mut self, detail: impl ToString) -> Self {
        self.detail = detail.to_string();
        self
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    pub fn at(mut self, span: &Span) -> Self {
        self.span = Some(span.clone());
        self
    }

    pub fn on_path(mut self, path: Path) -> Self {
        self.path = Some(path);
        self
    }

    pub fn about(mut self, subject: impl ToString) -> Self {
        self.subject = Some(subject.to_string());
        self
    }

    pub fn near_secret(mut self) -> Self {
        self.near_secret = true;
        self
    }

    /// Adds `Did you mean …?` as the help, if one of `known` is close to `given`.
    pub fn suggest<S: AsRef<str>>(self, given: &str, known: impl IntoIterator<Item = S>) -> Self {
        if given.len() > MAX_SUGGESTED_BYTES {
            return self;
        }
        let most = (given.len() / 3).clamp(1, 4);
        let length = given.chars().count();
        let distance = |name: &S| strsim::damerau_levenshtein(given, name.as_ref());
        let alike = |name: &S| name.as_ref().chars().count().abs_diff(length) <= most;
        match known.into_iter().filter(alike).min_by_key(distance) {
            Some(name) if distance(&name) <= most => {
                self.help(format!("Did you mean `{}`?", name.as_ref()))
            }
            _ => self,
        }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    pub fn is_interrupt(&self) -> bool {
        self.kind == Kind::Interrupt
    }
}

/// One line, for logs and tests. `report` has the form that users see.
impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(span) = &self.span {
            write!(f, "{span}: ")?;
        }
        f.write_str(&self.summary)?;
        if !self.detail.is_empty() {
            write!(f, ": {}", self.detail)?;
        }
        Ok(())
    }
}

/// Diagnostics accumulate, so that one run reports several.
#[derive(Clone, Debug, Default)]
pub struct Diagnostics(Vec<Diagnostic>);

/// An `Err` holds at least one error. Warnings beside a success go to a `&mut Diagnostics`.
pub type Result<T> = std::result::Result<T, Diagnostics>;

impl Diagnostics {
    pub fn push(&mut self, diagnostic: Diagnostic) {
        self.0.push(diagnostic);
    }

    /// The names that the next error may [suggest](Diagnostic::suggest) one of. A suggestion compares
    /// every name, so only the first errors of a long list get one.
    pub fn candidates<I: IntoIterator>(&self, known: I) -> impl Iterator<Item = I::Item> + use<I> {
        let is_wanted = self.0.len() < MAX_ERRORS_WITH_SUGGESTIONS;
        is_wanted.then_some(known).into_iter().flatten()
    }

    pub fn has_errors(&self) -> bool {
        self.0.iter().any(Diagnostic::is_error)
    }

    /// Takes in a result's errors and hands on its value.
    pub fn absorb<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|errors| self.extend(errors)).ok()
    }

    /// `value`, unless there are errors. Warnings alone are dropped, so use it where none arise.
    pub fn or<T>(self, value: T) -> Result<T> {
        if self.has_errors() {
            Err(self)
        } else {
            Ok(value)
        }
    }

    /// Gives `span` to each diagnostic that has none.
    pub fn or_at(mut self, span: &Span) -> Self {
        for diagnostic in &mut self.0 {
            diagnostic.span.get_or_insert_with(|| span.clone());
        }
        self
    }

    /// Gives `subject` to each diagnostic that has none.
    pub fn or_about(mut self, subject: &impl ToString) -> Self {
        for diagnostic in &mut self.0 {
            diagnostic
                .subject
                .get_or_insert_with(|| subject.to_string());
        }
        self
    }
}

impl std::ops::Deref for Diagnostics {
    type Target = [Diagnostic];

    fn deref(&self) -> &[Diagnostic] {
        &self.0
    }
}

impl std::ops::DerefMut for Diagnostics {
    fn deref_mut(&mut self) -> &mut [Diagnostic] {
        &mut self.0
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl Extend<Diagnostic> for Diagnostics {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, diagnostics: I) {
        self.0.extend(diagnostics);
    }
}

impl FromIterator<Diagnostic> for Diagnostics {
    fn from_iter<I: IntoIterator<Item = Diagnostic>>(diagnostics: I) -> Self {
        Self(diagnostics.into_iter().collect())
    }
}

impl IntoIterator for Diagnostics {
    type Item = Diagnostic;
    type IntoIter = std::vec::IntoIter<Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<String> = self.iter().map(Diagnostic::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Diagnostics {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_interrupt_is_known_by_its_kind_and_not_by_its_text() {
        let interrupt = Diagnostic::interrupted().about("a.b");
        assert!(interrupt.is_interrupt() && interrupt.is_error());
        assert!(!Diagnostic::error(interrupt.summary).is_interrupt());
    }

    #[test]
    fn suggests_only_a_close_name_of_ordinary_length() {
        let long = "a".repeat(1 << 20);
        let known = ["input", "größe", &long];
        for (given, expected) in [
            ("imput", Some("Did you mean `input`?")),
            ("grose", None),
            ("grüße", Some("Did you mean `größe`?")),
            (&long[1..], None),
        ] {
            let help = Diagnostic::error("").suggest(given, known).help;
            assert_eq!(help.as_deref(), expected);
        }
    }
}
