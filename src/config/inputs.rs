//! Values for the root module's variables, from the environment, files and the command line.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Module, Texts, Variable, files};
use crate::diagnostic::{Diagnostic, Diagnostics, Result, Source, Span};
use crate::eval::{self, Environment};
use crate::platform::WorkingDir;
use crate::syntax::{self, Attribute, Expr};
use crate::value::{Name, Value};

pub const ENVIRONMENT_PREFIX: &str = "TF_VAR_";

/// Later ones win, so they are kept in the order of the command line.
#[derive(Clone)]
pub enum InputFlag {
    /// `NAME=VALUE`
    Var(String),
    File(PathBuf),
}

/// For each name, the value that takes precedence. No source in here is quotable.
#[derive(Clone, Default)]
pub struct Inputs {
    given: BTreeMap<Name, Given>,
    /// Files that the other tools would read unasked, and that we do not because they are hidden.
    hidden: Vec<String>,
    home: Option<PathBuf>,
    pub(super) working_dir: WorkingDir,
    /// What these values were read through, and what the modules are to be read through.
    pub(super) texts: Texts,
}

/// Where a variable's value was given.
pub enum InputSource<'a> {
    File(&'a Expr),
    /// In a flag, or in the environment.
    Command,
}

#[derive(Clone)]
enum Given {
    Environment(Arc<Source>),
    Flag(Arc<Source>),
    File(Attribute),
}

impl Inputs {
    pub fn collect(
        dir: &WorkingDir,
        environment: impl IntoIterator<Item = (String, String)>,
        flags: &[InputFlag],
        texts: &Texts,
    ) -> Result<Self> {
        let mut inputs = Self {
            working_dir: dir.clone(),
            texts: texts.clone(),
            ..Self::default()
        };
        for (key, text) in environment {
            if let Some(name) = key.strip_prefix(ENVIRONMENT_PREFIX) {
                let given = Given::Environment(Source::secret(&key, text));
                inputs.given.insert(name.into(), given);
            } else if key == "HOME" {
                inputs.home = Some(text.into());
            }
        }
        let mut errors = Diagnostics::default();
        let (hidden, automatic): (Vec<_>, Vec<_>) = automatic_files(&dir.resolve("."))?
            .into_iter()
            .partition(|name| name.starts_with('.'));
        let is_named = |name: &String| {
            (flags.iter()).any(|flag| matches!(flag, InputFlag::File(path) if path.ends_with(name)))
        };
        inputs.hidden = hidden.into_iter().filter(|name| !is_named(name)).collect();
        for name in automatic {
            errors.absorb(inputs.add_file(&dir.resolve(name)));
        }
        for flag in flags {
            errors.absorb(match flag {
                InputFlag::Var(assignment) => inputs.add_flag(assignment),
                InputFlag::File(path) if is_assignment(dir, path) => {
                    Err(assignment_as_file().into())
                }
                InputFlag::File(path) => inputs.add_file(&dir.resolve(path)),
            });
        }
        errors.or(inputs)
    }

    fn add_flag(&mut self, assignment: &str) -> Result<()> {
        let split = assignment.split_once('=');
        let Some((name, text)) = split.filter(|(name, _)| syntax::is_identifier(name)) else {
            let help = "Write `--var NAME=VALUE`, with no space before the `=`. For a file, use `--var-file`.";
            return Err(Diagnostic::error("Invalid `--var`").help(help).into());
        };
        let source = Source::secret(format!("--var {name}"), text);
        self.given.insert(name.into(), Given::Flag(source));
        Ok(())
    }

    fn add_file(&mut self, path: &Path) -> Result<()> {
        let body = self
            .texts
            .body(path, |path| syntax::read_secret_source(path))?;
        let content = body.verbatim_content(&|_| None)?;
        for attribute in content.attributes {
            self.given
                .insert(attribute.name.clone(), Given::File(attribute));
        }
        let errors = content.blocks.iter().map(|block| {
            Diagnostic::error("A file of variable values cannot hold blocks")
                .at(&block.header)
                .help("Write `name = value` here, and declare variables in a .tf file.")
        });
        errors.collect::<Diagnostics>().or(())
    }

    /// The values that were given for the module's variables, before defaults and conversion.
    pub fn values(
        &self,
        root: &Module,
        warnings: &mut Diagnostics,
    ) -> Result<BTreeMap<Name, Value>> {
        warnings.extend(self.hidden.iter().map(|name| {
            Diagnostic::warning(format!("{name} is hidden, so it is not read"))
                .detail("Terraform and OpenTofu do read it, and may plan with other values.")
                .help("Rename it, or name it with `--var-file`.")
        }));
        let mut values = BTreeMap::new();
        let mut errors = Diagnostics::default();
        for (name, given) in &self.given {
            if let Some(variable) = root.variables.get(name) {
                let value = errors.absorb(given.value(variable));
                values.extend(value.map(|value| (name.clone(), value)));
                continue;
            }
            let summary = format!("A value is given for `{name}`, which is not a variable");
            let advise = |diagnostic: Diagnostic| {
                let help = "Declare it with a `variable` block, or remove the value.";
                diagnostic.help(help).suggest(name, root.variables.keys())
            };
            match given {
                // One environment serves many configurations.
                Given::Environment(_) => {}
                Given::Flag(_) => errors.push(advise(Diagnostic::error(summary))),
                Given::File(attribute) => {
                    warnings.push(advise(Diagnostic::warning(summary)).at(&attribute.name_span));
                }
            }
        }
        errors.or(values)
    }

    pub fn source(&self, name: &str) -> Option<InputSource<'_>> {
        Some(match self.given.get(name)? {
            Given::File(attribute) => InputSource::File(&attribute.expr),
            Given::Environment(_) | Given::Flag(_) => InputSource::Command,
        })
    }

    /// For functions such as `pathexpand` in a backend's arguments.
    pub(super) fn environment(&self) -> Environment {
        Environment {
            working_dir: self.working_dir.clone(),
            home: self.home.clone(),
            ..Environment::default()
        }
    }

    pub(super) fn value(&self, variable: &Variable) -> Result<Option<Value>> {
        let given = self.given.get(&variable.name);
        given.map(|given| given.value(variable)).transpose()
    }
}

impl Given {
    fn value(&self, variable: &Variable) -> Result<Value> {
        let is_text = variable.constraint.is_none() || variable.ty().is_primitive();
        let (value, span) = match self {
            Self::File(attribute) => (eval::constant(&attribute.expr), attribute.expr.span.clone()),
            Self::Environment(source) | Self::Flag(source) => {
                let value = if is_text {
                    Ok(source.text.as_str().into())
                } else {
                    syntax::parse_expression(source).and_then(|expr| eval::constant(&expr))
                };
                (value, Span::new(source, 0..source.text.len()))
            }
        };
        let value = value.map_err(|errors| unreadable(variable, &errors))?;
        let accepted = variable.accept(Some(value.clone()));
        accepted
            .map(|_| value)
            .map_err(|errors| errors.or_at(&span))
    }
}

/// The original messages could quote a word of the value, such as a password that lacks its quotes.
fn unreadable(variable: &Variable, errors: &Diagnostics) -> Diagnostic {
    let summary = format!("The value given for `{}` is not a constant", variable.name);
    let help =
        r#"Write it as in a .tf file, with quotes around strings: ["a", "b"] or { key = "a" }."#;
    let mut error = Diagnostic::error(summary)
        .detail("It may hold no reference and no function call.")
        .help(help);
    error.span = errors.first().and_then(|first| first.span.clone());
    error
}

/// From the lowest precedence to the highest.
fn automatic_files(dir: &Path) -> Result<Vec<String>> {
    let names = files::list(dir)?;
    let standard = ["terraform.tfvars", "terraform.tfvars.json"];
    let standard = standard.into_iter().filter_map(|name| names.get(name));
    let is_automatic = |name: &&String| {
        // macOS and Emacs put files with these prefixes beside the real one.
        let is_litter = name.starts_with("._") || name.starts_with(".#");
        !is_litter && (name.ends_with(".auto.tfvars") || name.ends_with(".auto.tfvars.json"))
    };
    let files = standard.chain(names.iter().filter(is_automatic));
    Ok(files.cloned().collect())
}

/// Whether what was given as a file looks like `NAME=VALUE`, and so may hold a secret.
fn is_assignment(dir: &WorkingDir, path: &Path) -> bool {
    path.to_string_lossy().contains('=') && !dir.resolve(path).exists()
}

fn assignment_as_file() -> Diagnostic {
    Diagnostic::error("Invalid `--var-file`")
        .detail(
            "There is no such file. Its name has a `=` and may hold a secret, so it is not shown.",
        )
        .help("To set one variable, write `--var NAME=VALUE`.")
}
