//! Takes a backend's arguments one by one, and reports those that nobody took.

use std::path::PathBuf;

use base64::prelude::{BASE64_STANDARD, Engine};
use url::Url;

use super::Environment;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::platform::WorkingDir;
use crate::value::{self, Fields, Type, Value};

/// No message quotes a value, since many are credentials.
pub(super) struct Arguments<'a> {
    kind: &'a str,
    pub working_dir: &'a WorkingDir,
    pub env: &'a Environment,
    /// The name of the nested object that is being read, and a dot.
    prefix: String,
    left: Fields,
    known: Vec<&'static str>,
    errors: Diagnostics,
}

impl<'a> Arguments<'a> {
    pub fn new(
        kind: &'a str,
        config: &Value,
        working_dir: &'a WorkingDir,
        env: &'a Environment,
    ) -> Self {
        let mut left = config.as_fields().cloned().unwrap_or_default();
        left.retain(|_, value| !value.is_null());
        Self {
            kind,
            working_dir,
            env,
            prefix: String::new(),
            left,
            known: Vec::new(),
            errors: Diagnostics::default(),
        }
    }

    /// The first of these environment variables that is set.
    pub fn variable(&self, names: &[&str]) -> Option<String> {
        super::variable(self.env, names).map(String::from)
    }

    /// For an argument that is not supported, and that the other tools would take from one of these variables.
    pub fn refuse_variables(&mut self, name: &str, variables: &[&str]) {
        if let Some(variable) = variables.iter().find(|it| self.variable(&[it]).is_some()) {
            self.invalid(
                name,
                &format!("The environment sets it as {variable}, and it is not supported."),
            );
        }
    }

    /// Converts, since `--backend-config` and the environment give only strings.
    fn take(&mut self, name: &'static str, variables: &[&str], ty: Type) -> Option<Value> {
        self.known.push(name);
        let given = self
            .left
            .remove(name)
            .filter(|value| value.as_str() != Some(""));
        let ambient = || match (self.variable(variables)?, &ty) {
            (text, Type::Bool) => Some(text.to_lowercase().into()),
            (text, _) => Some(text.into()),
        };
        let value = given.or_else(ambient)?;
        let converted = value::convert(&value, &ty)
            .ok()
            .filter(Value::is_wholly_known);
        if converted.is_none() {
            self.invalid(name, &format!("It must be a known {ty}."));
        }
        converted
    }

    pub fn string(&mut self, name: &'static str, variables: &[&str]) -> Option<String> {
        Some(self.take(name, variables, Type::String)?.as_str()?.into())
    }

    pub fn required(&mut self, name: &'static str, variables: &[&str]) -> String {
        let errors = self.errors.len();
        let value = self.string(name, variables);
        if value.is_none() && self.errors.len() == errors {
            let variable = variables.first().map(|name| format!(", or set {name}"));
            let (kind, name) = (self.kind, format!("{}{name}", self.prefix));
            let error = Diagnostic::error(format!("The {kind} backend needs `{name}`"));
            self.errors.push(error.help(format!(
                "Give it in the block or with `--backend-config {name}=VALUE`{}.",
                variable.unwrap_or_default()
            )));
        }
        value.unwrap_or_default()
    }

    pub fn flag(&mut self, name: &'static str, variables: &[&str]) -> bool {
        self.optional_flag(name, variables) == Some(true)
    }

    pub fn optional_flag(&mut self, name: &'static str, variables: &[&str]) -> Option<bool> {
        self.take(name, variables, Type::Bool)?.as_bool()
    }

    pub fn number(&mut self, name: &'static str, variables: &[&str], most: u32) -> Option<u32> {
        let number = self.take(name, variables, Type::Number)?.as_i64();
        let number = number
            .and_then(|it| u32::try_from(it).ok())
            .filter(|it| *it <= most);
        if number.is_none() {
            self.invalid(
                name,
                &format!("It must be a whole number from 0 to {most}."),
            );
        }
        number
    }

    pub fn strings(&mut self, name: &'static str) -> Vec<String> {
        let list = self.take(name, &[], Type::list(Type::String));
        let items = list.iter().flat_map(Value::children);
        items
            .filter_map(|item| item.as_str().map(String::from))
            .collect()
    }

    pub fn path(&mut self, name: &'static str, variables: &[&str]) -> Option<PathBuf> {
        self.string(name, variables)
            .map(|path| self.resolve_path(path))
    }

    pub fn paths(&mut self, name: &'static str) -> Vec<PathBuf> {
        self.strings(name)
            .into_iter()
            .map(|path| self.resolve_path(path))
            .collect()
    }

    /// Puts the home folder in place of a leading `~`. A relative path starts from the root's folder.
    pub fn resolve_path(&self, path: String) -> PathBuf {
        match (path.strip_prefix("~/"), self.env.get("HOME")) {
            (Some(rest), Some(home)) => self.working_dir.resolve(home).join(rest),
            _ => self.working_dir.resolve(path),
        }
    }

    /// Checks the text that was given for `name`.
    pub fn url(&mut self, name: &str, text: &str) -> Option<Url> {
        let url = Url::parse(text)
            .ok()
            .filter(|url| matches!(url.scheme(), "http" | "https"));
        if url.is_none() {
            self.invalid(name, "It must be an HTTP or HTTPS URL.");
        }
        url
    }

    /// Checks a customer's AES key that was given for `name`, and gives its bytes.
    pub fn aes_key(&mut self, name: &str, text: &str) -> Vec<u8> {
        let bytes = BASE64_STANDARD.decode(text).unwrap_or_default();
        if bytes.len() != 32 {
            self.invalid(name, "It must be 256 bits in base64.");
        }
        bytes
    }

    /// Whether it is given as the empty string, which otherwise counts as absent.
    pub fn is_blank(&self, name: &str) -> bool {
        self.left.get(name).and_then(Value::as_str) == Some("")
    }

    pub fn string_map(&mut self, name: &'static str) -> Vec<(String, String)> {
        let map = self.take(name, &[], Type::map(Type::String));
        let entries = map.iter().filter_map(Value::as_fields).flatten();
        entries
            .filter_map(|(key, it)| Some((key.to_string(), it.as_str()?.into())))
            .collect()
    }

    /// Reads an object argument, which may also be written as a block.
    pub fn nested<T>(
        &mut self,
        name: &'static str,
        read: impl FnOnce(&mut Self) -> T,
    ) -> Option<T> {
        let value = self.take(name, &[], Type::Dynamic)?;
        let object = match value.as_items() {
            Some([block]) => block,
            _ => &value,
        };
        if object.as_fields().is_none() {
            self.invalid(name, "It must be an object.");
            return None;
        }
        let mut inner = Self::new(self.kind, object, self.working_dir, self.env);
        inner.prefix = format!("{name}.");
        let result = read(&mut inner);
        self.errors.absorb(inner.finish());
        Some(result)
    }

    /// Refuses an argument that Terraform has and we do not, unless it is switched off.
    pub fn unsupported(&mut self, name: &'static str, help: &str) {
        let is_off =
            |it: &Value| it.as_bool() == Some(false) || matches!(it.as_str(), Some("" | "false"));
        if self.left.remove(name).is_some_and(|value| !is_off(&value)) {
            let (kind, prefix) = (self.kind, &self.prefix);
            let summary = format!("The {kind} backend's `{prefix}{name}` is not supported");
            self.errors.push(Diagnostic::error(summary).help(help));
        }
    }

    pub fn invalid(&mut self, name: &str, why: &str) {
        let summary = format!(
            "Invalid `{}{name}` for the {} backend",
            self.prefix, self.kind
        );
        self.errors.push(Diagnostic::error(summary).detail(why));
    }

    pub fn finish(mut self) -> Result<()> {
        for name in self.left.keys() {
            let (kind, prefix, shown) = (self.kind, &self.prefix, name.escape_debug());
            let error = Diagnostic::error(format!(
                "The {kind} backend has no argument `{prefix}{shown}`"
            ));
            self.errors
                .push(error.help("Remove it.").suggest(name, &self.known));
        }
        self.errors.or(())
    }
}
