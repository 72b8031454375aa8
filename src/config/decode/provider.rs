//! `provider` blocks, and what a `terraform` block says about providers.

use super::{Decoder, Shape};
use crate::address::ProviderAddr;
use crate::config::model::implied_provider;
use crate::config::{Module, ProviderBlock, Requirement};
use crate::diagnostic::{Diagnostic, Span};
use crate::syntax::{Attribute, Block, Content, Expr, ExprKind};
use crate::value::Name;

const PROVIDER: Shape = Shape {
    name: "a `provider` block",
    arguments: &["alias", "version", "for_each"],
    blocks: &[("_", 0)],
};

const REQUIREMENT: Shape = Shape {
    name: "an entry of `required_providers`",
    arguments: &["source", "version", "configuration_aliases"],
    blocks: &[],
};

/// These only add the module's name to a provider's `User-Agent`, so no plan depends on them.
const ATTRIBUTION: [&str; 2] = ["user_agent", "module_name"];

impl Decoder {
    pub(super) fn provider(&mut self, block: &Block, module: &Module) -> Option<ProviderBlock> {
        let (opened, body) = self.open_partly(block, &PROVIDER);
        let local = self.name(block, 0)?;
        let alias = match self.spanned_string(opened.get("alias")) {
            Some((alias, span)) => Some(self.identifier(&alias, &span)?),
            None => None,
        };
        let for_each = opened.get("for_each").cloned();
        if let (Some(for_each), None) = (&for_each, &alias) {
            let error = Diagnostic::error("A provider with `for_each` needs an `alias`");
            let help = "Add one. A default configuration has a single instance.";
            return self.refuse(error.at(&for_each.span).help(help));
        }
        Some(ProviderBlock {
            provider: module.provider_named(&local),
            local,
            alias,
            for_each,
            version: self.spanned_string(opened.get("version")),
            body,
            span: block.header.clone(),
        })
    }

    pub(super) fn requirements(&mut self, block: &Block) -> Vec<(Name, Requirement)> {
        let entries = self
            .arguments(&block.body, "`required_providers`")
            .into_iter();
        let requirements = entries.filter_map(|entry| {
            let local = self.identifier(&entry.name, &entry.name_span)?;
            Some((local, self.requirement(&entry)?))
        });
        requirements.collect()
    }

    fn requirement(&mut self, entry: &Attribute) -> Option<Requirement> {
        let mut requirement = Requirement {
            provider: implied_provider(&entry.name),
            names_host: false,
            version: None,
            aliases: Vec::new(),
            span: entry.name_span.clone(),
        };
        let ExprKind::Object(pairs) = &*entry.expr.kind else {
            requirement.version = self.spanned_string(Some(&entry.expr));
            return Some(requirement);
        };
        let content = self.object_as_content(pairs);
        let opened = self.fit(Ok(content), &entry.name_span, &REQUIREMENT);
        if let Some((source, span)) = self.spanned_string(opened.get("source")) {
            requirement.provider = self.provider_source(&source, &span)?;
            requirement.names_host = source.matches('/').count() == 2;
        }
        requirement.version = self.spanned_string(opened.get("version"));
        for item in self.list(opened.get("configuration_aliases")) {
            let reference = self.provider_ref(item)?;
            if reference.local != entry.name || reference.key.is_some() {
                let help = format!("Write `{}.` followed by an alias.", entry.name);
                return self.refuse(Diagnostic::error("Invalid alias").at(&item.span).help(help));
            }
            requirement.aliases.extend(reference.alias);
        }
        Some(requirement)
    }

    fn object_as_content(&mut self, pairs: &[(Expr, Expr)]) -> Content {
        let attributes = pairs.iter().filter_map(|(key, value)| {
            Some(Attribute {
                name: self.string(Some(key))?.into(),
                name_span: key.span.clone(),
                expr: value.clone(),
            })
        });
        Content {
            attributes: attributes.collect(),
            blocks: Vec::new(),
        }
    }

    fn provider_source(&mut self, source: &str, span: &Span) -> Option<ProviderAddr> {
        let parsed = source.parse::<ProviderAddr>();
        self.diagnostics
            .absorb(parsed.map_err(|error| error.at(span).into()))
    }

    pub(super) fn provider_meta(&mut self, block: &Block) {
        let rest = self.arguments(&block.body.without(&ATTRIBUTION), "`provider_meta`");
        self.diagnostics.extend(rest.iter().map(|attribute| {
            Diagnostic::error(format!(
                "`{}` in `provider_meta` is not supported",
                attribute.name
            ))
            .detail("reconcile sends providers no module metadata.")
            .help("Remove it, if the provider works without it.")
            .at(&attribute.name_span)
        }));
    }
}
