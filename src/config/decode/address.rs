//! Reads expressions that are not evaluated but name something: addresses and attribute paths.

use std::iter::Peekable;
use std::vec::IntoIter;

use super::Decoder;
use crate::address::{Instance, Key, Mode, Resource, Target};
use crate::config::trigger::{self, Segment};
use crate::config::{ImportTarget, ProviderRef, Trigger};
use crate::diagnostic::{Diagnostic, Span};
use crate::eval;
use crate::syntax::{self, Accessor, Expr, ExprKind};
use crate::value::{Name, Path};

/// A name followed by attributes and indexes, consumed from the front.
struct Segments(Peekable<IntoIter<Segment>>);

impl Segments {
    fn of(expr: &Expr) -> Option<Self> {
        let (root, accessors) = match &*expr.kind {
            ExprKind::Traverse(root, accessors) => (root, accessors.as_slice()),
            _ => (expr, &[][..]),
        };
        let root = match &*root.kind {
            ExprKind::Variable(name) => name.clone(),
            // Keywords are names here: there is a provider called `null`.
            ExprKind::Literal(value) if value.is_null() => "null".into(),
            ExprKind::Literal(value) => value.as_bool()?.to_string().into(),
            _ => return None,
        };
        let mut segments = vec![Segment::Name(root)];
        for accessor in accessors {
            segments.push(match accessor {
                Accessor::Attr(name, _) => Segment::Name(name.clone()),
                Accessor::Index(key) => Segment::Key(key.clone()),
                Accessor::Splat(..) => return None,
            });
        }
        Some(Self(segments.into_iter().peekable()))
    }

    fn name(&mut self) -> Option<Name> {
        match self.0.next_if(|next| matches!(next, Segment::Name(_)))? {
            Segment::Name(name) => Some(name),
            Segment::Key(_) => None,
        }
    }

    fn key(&mut self) -> Option<Expr> {
        match self.0.next_if(|next| matches!(next, Segment::Key(_)))? {
            Segment::Key(key) => Some(key),
            Segment::Name(_) => None,
        }
    }

    fn keyword(&mut self, word: &str) -> bool {
        let is_word = |next: &Segment| matches!(next, Segment::Name(name) if &**name == word);
        self.0.next_if(is_word).is_some()
    }

    fn is_empty(&mut self) -> bool {
        self.0.peek().is_none()
    }

    fn modules(&mut self) -> Option<Vec<(Name, Option<Expr>)>> {
        let mut modules = Vec::new();
        while self.keyword("module") {
            modules.push((self.name()?, self.key()));
        }
        Some(modules)
    }

    fn resource(&mut self) -> Option<Resource> {
        let prefixes = [
            ("data", Mode::Data),
            ("ephemeral", Mode::Ephemeral),
            ("resource", Mode::Managed),
        ];
        let prefix = prefixes.into_iter().find(|(word, _)| self.keyword(word));
        Some(Resource {
            mode: prefix.map_or(Mode::Managed, |(_, mode)| mode),
            type_name: self.name()?,
            name: self.name()?,
        })
    }

    fn managed_resource(&mut self) -> Option<Resource> {
        const NOT_TYPES: [&str; 8] = [
            "var",
            "local",
            "module",
            "each",
            "count",
            "path",
            "self",
            "terraform",
        ];
        let resource = self.resource()?;
        (resource.mode == Mode::Managed && !NOT_TYPES.contains(&&*resource.type_name))
            .then_some(resource)
    }

    fn rest(&mut self) -> Vec<Segment> {
        self.0.by_ref().collect()
    }

    fn target(&mut self) -> Option<Target> {
        let steps = self.modules()?.into_iter();
        let module = steps.map(|(call, key)| Some((call, constant_key(key)?)));
        let module = module.collect::<Option<_>>()?;
        if self.is_empty() {
            return Some(Target::Module(module));
        }
        Some(Target::Resource(Instance {
            module,
            resource: self.resource().filter(|it| it.mode != Mode::Ephemeral)?,
            key: constant_key(self.key())?,
        }))
    }
}

/// Whether it is a key that uses more than `count` and `each`.
fn refers(segment: &Segment) -> bool {
    matches!(segment, Segment::Key(key) if !eval::references(key).is_empty())
}

fn constant_key(key: Option<Expr>) -> Option<Key> {
    match key {
        Some(key) => Key::from_value(&eval::constant(&key).ok()?),
        None => Some(Key::None),
    }
}

/// The expression itself, also where JSON has it inside a string.
fn unquoted(expr: &Expr) -> Option<Expr> {
    let mut expr = syntax::parse_quoted(expr).ok()?;
    while let ExprKind::Parens(inner) = &*expr.kind {
        expr = inner.clone();
    }
    Some(expr)
}

impl Decoder {
    /// `read` must consume the whole expression. `help` says what it should look like.
    fn named<T>(
        &mut self,
        expr: &Expr,
        help: &str,
        read: impl FnOnce(&mut Segments, &Span) -> Option<T>,
    ) -> Option<T> {
        let parsed = unquoted(expr).and_then(|inner| {
            let mut segments = Segments::of(&inner)?;
            read(&mut segments, &expr.span).filter(|_| segments.is_empty())
        });
        let invalid = || {
            Diagnostic::error("Invalid reference")
                .at(&expr.span)
                .help(help)
        };
        parsed.or_else(|| self.refuse(invalid()))
    }

    pub(super) fn provider_ref(&mut self, expr: &Expr) -> Option<ProviderRef> {
        let help =
            "Name a provider configuration, such as `aws`, `aws.west` or `aws.regions[each.key]`.";
        self.named(expr, help, |segments, span| {
            let (local, alias, key) = (segments.name()?, segments.name(), segments.key());
            (alias.is_some() || key.is_none()).then(|| ProviderRef {
                local,
                alias,
                key,
                span: span.clone(),
            })
        })
    }

    pub(super) fn import_target(&mut self, expr: &Expr) -> Option<ImportTarget> {
        let help = "Name a managed resource, such as `aws_instance.web` or `module.a.aws_instance.web[each.key]`.";
        self.named(expr, help, |segments, _| {
            Some(ImportTarget {
                module: segments.modules()?,
                resource: segments.managed_resource()?,
                key: segments.key(),
            })
        })
    }

    pub(super) fn target(&mut self, expr: &Expr) -> Option<Target> {
        let help = "Name a resource or a module, such as `aws_instance.web[0]` or `module.a`. Keys must be constants.";
        self.named(expr, help, |segments, _| segments.target())
    }

    pub(super) fn attribute_path(&mut self, expr: &Expr) -> Option<Path> {
        let help = "Name an attribute, such as `tags` or `tags[\"Name\"]`. To ignore all, write `ignore_changes = all`.";
        self.named(expr, help, |segments, _| {
            trigger::path(&segments.rest(), &eval::constant).ok()
        })
    }

    pub(super) fn trigger(&mut self, expr: &Expr) -> Option<Trigger> {
        let help = "Name a managed resource of this module or one of its attributes. For any other value, \
                    put it in the `input` of a `terraform_data` resource and name that.";
        self.named(expr, help, |segments, span| {
            Some(Trigger {
                resource: segments.managed_resource()?,
                key: segments.key(),
                attribute: Some(segments.rest()).filter(|rest| !rest.iter().any(refers))?,
                span: span.clone(),
            })
        })
    }

    pub(super) fn depends_on(&mut self, list: Option<&Expr>) -> Vec<Expr> {
        let help = "Name a whole object, such as `aws_instance.web` or `module.network`.";
        let items = self.list(list).iter();
        let dependencies = items.filter_map(|item| {
            self.named(item, help, |segments, _| {
                segments.rest();
                unquoted(item).filter(|expr| !eval::references(expr).is_empty())
            })
        });
        dependencies.collect()
    }
}
