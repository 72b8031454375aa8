//! Terraform's regular expressions, rewritten for the `regex` crate.
//!
//! There, Perl classes and word boundaries are Unicode-aware, and several characters that Terraform
//! takes literally are operators.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use regex::{Regex, RegexBuilder};

const MAX_REPEAT: usize = 1000;
/// Each repetition of a Unicode class takes tens of kilobytes.
const MAX_COMPILED_BYTES: usize = 128 << 20;
const CACHE_SIZE: usize = 256;

thread_local! {
    /// Compiling costs far more than matching, and one pattern is often used for every instance.
    static COMPILED: RefCell<HashMap<String, Rc<Regex>>> = RefCell::default();
}

pub(super) fn compile(pattern: &str) -> Result<Rc<Regex>, String> {
    COMPILED.with_borrow_mut(|compiled| {
        if let Some(regex) = compiled.get(pattern) {
            return Ok(regex.clone());
        }
        let regex = Rc::new(
            RegexBuilder::new(&translate(pattern)?)
                .size_limit(MAX_COMPILED_BYTES)
                .build()
                .map_err(|error| {
                    // The lines before the last quote our translation, which the user never wrote.
                    let text = error.to_string();
                    let last = text.lines().last().unwrap_or_default();
                    last.trim_start_matches("error: ").to_owned()
                })?,
        );
        if compiled.len() >= CACHE_SIZE {
            compiled.clear();
        }
        compiled.insert(pattern.to_owned(), regex.clone());
        Ok(regex)
    })
}

fn translate(pattern: &str) -> Result<String, String> {
    let mut translator = Translator {
        rest: pattern,
        out: String::new(),
    };
    while let Some(character) = translator.next() {
        translator.item(character)?;
    }
    Ok(translator.out)
}

struct Translator<'a> {
    rest: &'a str,
    out: String,
}

/// What an escape or a member of a class stands for.
enum Atom {
    Character(char),
    Class(String),
}

impl<'a> Translator<'a> {
    fn next(&mut self) -> Option<char> {
        let mut characters = self.rest.chars();
        let character = characters.next();
        self.rest = characters.as_str();
        character
    }

    fn skip(&mut self, prefix: &str) -> bool {
        self.rest
            .strip_prefix(prefix)
            .map(|rest| self.rest = rest)
            .is_some()
    }

    fn until(&mut self, end: &str) -> Option<&'a str> {
        let (text, rest) = self.rest.split_once(end)?;
        self.rest = rest;
        Some(text)
    }

    fn push(&mut self, atom: Atom) {
        match atom {
            Atom::Character(c) => self.out.push_str(&format!("\\x{{{:x}}}", u32::from(c))),
            Atom::Class(class) => self.out.push_str(&class),
        }
    }

    fn item(&mut self, character: char) -> Result<(), String> {
        match character {
            '\\' if self.skip("Q") => {
                let quoted = self
                    .until("\\E")
                    .unwrap_or_else(|| std::mem::take(&mut self.rest));
                self.out.push_str(&regex::escape(quoted));
            }
            '\\' if self.skip("b") => self.out.push_str("(?-u:\\b)"),
            '\\' if self.skip("B") => self.out.push_str("(?-u:\\B)"),
            '\\' if self.skip("A") => self.out.push_str("\\A"),
            '\\' if self.skip("z") => self.out.push_str("\\z"),
            '\\' => self.escape().map(|atom| self.push(atom))?,
            '[' => self.class()?,
            '(' if self.skip("?") => self.out.push_str("(?"),
            '{' => match repeat_bounds(self.rest) {
                Some(bounds) => self.repeat(bounds)?,
                None => self.push(Atom::Character('{')),
            },
            '*' | '+' | '?' => {
                self.out.push(character);
                self.end_repeat()?;
            }
            '}' | ']' => self.push(Atom::Character(character)),
            _ => self.out.push(character),
        }
        Ok(())
    }

    fn repeat(&mut self, bounds: &str) -> Result<(), String> {
        let too_many = |bound: &str| !bound.parse().is_ok_and(|n: usize| n <= MAX_REPEAT);
        if bounds.split_terminator(',').any(too_many) {
            return Err(format!("a repeat count may be at most {MAX_REPEAT}"));
        }
        self.until("}");
        self.out.push_str(&format!("{{{bounds}}}"));
        self.end_repeat()
    }

    fn end_repeat(&mut self) -> Result<(), String> {
        if self.skip("?") {
            self.out.push('?');
        }
        let counted = self
            .rest
            .strip_prefix('{')
            .and_then(repeat_bounds)
            .is_some();
        if counted || self.rest.starts_with(['*', '+', '?']) {
            return Err("one repetition operator follows another".into());
        }
        Ok(())
    }

    fn escape(&mut self) -> Result<Atom, String> {
        let invalid = || "invalid escape sequence".to_owned();
        let letter = self.next().ok_or_else(invalid)?;
        let perl = |members: &str| {
            let negation = if letter.is_uppercase() { "^" } else { "" };
            Ok(Atom::Class(format!("[{negation}{members}]")))
        };
        let code = match letter {
            'd' | 'D' => return perl("0-9"),
            'w' | 'W' => return perl("0-9A-Za-z_"),
            's' | 'S' => return perl("\\t\\n\\f\\r "),
            'p' | 'P' => return self.property(letter == 'P').ok_or_else(invalid),
            'a' => Some(7),
            't' => Some(9),
            'n' => Some(10),
            'v' => Some(11),
            'f' => Some(12),
            'r' => Some(13),
            'x' => self.hexadecimal(),
            '0'..='7' => self.octal(letter),
            _ => (letter.is_ascii() && !letter.is_alphanumeric()).then_some(letter.into()),
        };
        code.and_then(char::from_u32)
            .map(Atom::Character)
            .ok_or_else(invalid)
    }

    fn property(&mut self, negated: bool) -> Option<Atom> {
        let name = if self.skip("{") {
            self.until("}")?.to_owned()
        } else {
            self.next()?.into()
        };
        let letter = if negated == name.starts_with('^') {
            'p'
        } else {
            'P'
        };
        Some(Atom::Class(format!(
            "\\{letter}{{{}}}",
            name.trim_start_matches('^')
        )))
    }

    fn hexadecimal(&mut self) -> Option<u32> {
        if self.skip("{") {
            return u32::from_str_radix(self.until("}")?, 16).ok();
        }
        Some(self.next()?.to_digit(16)? * 16 + self.next()?.to_digit(16)?)
    }

    /// A lone digit other than zero would be a back-reference, which is not supported.
    fn octal(&mut self, first: char) -> Option<u32> {
        let more = self
            .rest
            .chars()
            .take(2)
            .take_while(|c| c.is_digit(8))
            .count();
        let (digits, rest) = self.rest.split_at(more);
        self.rest = rest;
        u32::from_str_radix(&format!("{first}{digits}"), 8)
            .ok()
            .filter(|_| first == '0' || more > 0)
    }

    fn class(&mut self) -> Result<(), String> {
        let opening = if self.skip("^") { "[^" } else { "[" };
        self.out.push_str(opening);
        loop {
            let member = self.member()?;
            let ranges = matches!(member, Atom::Character(_)) && !self.rest.starts_with("-]");
            self.push(member);
            if ranges && self.skip("-") {
                self.out.push('-');
                match self.member()? {
                    Atom::Class(_) => return Err("invalid character class range".into()),
                    end => self.push(end),
                }
            }
            if self.skip("]") {
                self.out.push(']');
                return Ok(());
            }
        }
    }

    fn member(&mut self) -> Result<Atom, String> {
        if let Some(inside) = self.rest.strip_prefix("[:")
            && let Some((name, rest)) = inside.split_once(":]")
        {
            self.rest = rest;
            let known = "alnum alpha ascii blank cntrl digit graph lower print punct space upper \
                         word xdigit";
            if !known
                .split(' ')
                .any(|class| class == name.trim_start_matches('^'))
            {
                return Err("unknown character class".into());
            }
            return Ok(Atom::Class(format!("[:{name}:]")));
        }
        match self.next().ok_or("unclosed character class")? {
            '\\' => self.escape(),
            character => Ok(Atom::Character(character)),
        }
    }
}

/// The `2,5` of `{2,5}`, given what follows the brace. Any other brace is an ordinary character.
fn repeat_bounds(text: &str) -> Option<&str> {
    let end = text.find(|c: char| !c.is_ascii_digit() && c != ',')?;
    let bounds = text[end..].starts_with('}').then(|| &text[..end])?;
    let (least, most) = bounds.split_once(',').unwrap_or((bounds, ""));
    let digits = |text: &str| {
        text.bytes().all(|byte| byte.is_ascii_digit()) && (text == "0" || !text.starts_with('0'))
    };
    (!least.is_empty() && digits(least) && digits(most)).then_some(bounds)
}
