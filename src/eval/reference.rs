//! What the first names of a traversal refer to.

use crate::address::{Mode, Resource};
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::syntax::{Accessor, ExprKind};
use crate::value::Name;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Reference {
    Variable(Name),
    Local(Name),
    Resource(Resource),
    Module {
        call: Name,
        /// The names that the next two accessors give outright, be they instance keys or outputs.
        /// Only a hint: the evaluator applies them to whatever the scope returns.
        accessors: [Option<Name>; 2],
    },
    Path(PathKind),
    Workspace,
    Applying,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum PathKind {
    Module,
    Root,
    Cwd,
}

/// The reference, its span, and the accessors that are left to apply to its value.
pub(super) fn parse<'a>(
    root: &Name,
    accessors: &'a [Accessor],
    root_span: &Span,
) -> Result<(Reference, Span, &'a [Accessor])> {
    let mut cursor = Cursor {
        root,
        rest: accessors,
        span: root_span.clone(),
    };
    let reference = match &**root {
        "var" => Reference::Variable(cursor.name()?),
        "local" => Reference::Local(cursor.name()?),
        "module" => Reference::Module {
            call: cursor.name()?,
            accessors: [0, 1].map(|position| cursor.rest.get(position).and_then(static_name)),
        },
        "path" => Reference::Path(match &*cursor.name()? {
            "module" => PathKind::Module,
            "root" => PathKind::Root,
            "cwd" => PathKind::Cwd,
            _ => return cursor.invalid("`path` has only `module`, `root` and `cwd`."),
        }),
        "terraform" | "tofu" => match &*cursor.name()? {
            "workspace" => Reference::Workspace,
            "applying" => Reference::Applying,
            _ => return cursor.invalid(&format!("`{root}` has only `workspace` and `applying`.")),
        },
        "count" => return cursor.invalid("`count.index` exists only in a block that has `count`."),
        "each" => return cursor.invalid("`each` exists only in a block that has `for_each`."),
        "self" => return cursor.invalid("`self` exists only in postconditions and provisioners."),
        "data" => cursor.prefixed(Mode::Data)?,
        "ephemeral" => cursor.prefixed(Mode::Ephemeral)?,
        "resource" => cursor.prefixed(Mode::Managed)?,
        _ => cursor.resource(Mode::Managed, root.clone())?,
    };
    Ok((reference, cursor.span, cursor.rest))
}

struct Cursor<'r, 'a> {
    root: &'r str,
    rest: &'a [Accessor],
    span: Span,
}

impl Cursor<'_, '_> {
    fn invalid<T>(&self, detail: &str) -> Result<T> {
        let error = Diagnostic::error("Invalid reference").detail(detail);
        Err(error.at(&self.span).into())
    }

    fn name(&mut self) -> Result<Name> {
        if let [Accessor::Attr(name, span), rest @ ..] = self.rest {
            (self.rest, self.span) = (rest, self.span.to(span));
            return Ok(name.clone());
        }
        let root = self.root;
        let error = Diagnostic::error("Invalid reference").at(&self.span);
        Err(match root {
            "data" | "ephemeral" | "resource" => error.help(format!("Write `{root}.TYPE.NAME`.")),
            "var" | "local" | "module" | "path" | "terraform" | "tofu" => {
                error.help(format!("Write `{root}.NAME`."))
            }
            _ => error
                .detail("A bare word names a resource type, and must be followed by `.NAME`.")
                .help("If this is meant as text, put it in quotes."),
        }
        .into())
    }

    fn prefixed(&mut self, mode: Mode) -> Result<Reference> {
        let type_name = self.name()?;
        self.resource(mode, type_name)
    }

    fn resource(&mut self, mode: Mode, type_name: Name) -> Result<Reference> {
        let name = self.name()?;
        Ok(Reference::Resource(Resource {
            mode,
            type_name,
            name,
        }))
    }
}

fn static_name(accessor: &Accessor) -> Option<Name> {
    match accessor {
        Accessor::Attr(name, _) => Some(name.clone()),
        Accessor::Index(key) => literal_text(&key.kind).map(Name::from),
        Accessor::Splat(..) => None,
    }
}

pub(super) fn literal_text(kind: &ExprKind) -> Option<&str> {
    match kind {
        ExprKind::Literal(value) => value.as_str(),
        _ => None,
    }
}
