//! Lists an object's arguments, those inside its configured blocks too.

use crate::adopt::values::{counterpart, mean_the_same};
use crate::adopt::withhold::WRITE_ONLY_SUFFIX;
use crate::provider::Planned;
use crate::rules::Bindings;
use crate::schema::{Block, NestedBlock};
use crate::value::{Name, Path, Step, Value, is_blank};

/// An argument or a nested block.
pub struct Argument {
    /// Leads into the state.
    pub path: Path,
    pub names: Vec<Name>,
    /// What the configuration and the state have at each of `names`.
    pub trail: Vec<(Value, Value)>,
    pub is_nested: bool,
    /// It is a list, set or map that the schema does not limit to one element.
    pub can_have_several: bool,
    /// The provider may choose the value if the block leaves it out.
    pub is_computed: bool,
    /// The plan has a difference here already.
    pub is_changed: bool,
}

impl Argument {
    pub fn configured(&self) -> &Value {
        &self.trail[self.trail.len() - 1].0
    }

    pub fn stored(&self) -> &Value {
        &self.trail[self.trail.len() - 1].1
    }

    pub fn is_omitted(&self) -> bool {
        self.configured().is_null() || (self.is_nested && is_blank(self.configured()))
    }
}

/// `bindings` has the configuration and the state. Write-only arguments are left out, and so are
/// those that a configured one stands in for.
pub fn list(block: &Block, bindings: &Bindings, planned: &Planned) -> Vec<Argument> {
    let mut lister = Lister {
        bindings,
        planned: &planned.object.value.unmarked_deep(),
        legacy: planned.legacy,
        names: Vec::new(),
        trail: Vec::new(),
        found: Vec::new(),
    };
    lister.visit(block, &Path::default(), &bindings.object);
    lister.found.retain(|it| it.path != Path::attr("id"));
    lister.found
}

struct Lister<'a> {
    bindings: &'a Bindings,
    planned: &'a Value,
    legacy: bool,
    names: Vec<Name>,
    trail: Vec<(Value, Value)>,
    found: Vec<Argument>,
}

impl Lister<'_> {
    fn visit(&mut self, block: &Block, path: &Path, object: &Value) {
        let of = |side| counterpart(&self.bindings.object, path, side);
        let (config, planned) = (of(&self.bindings.config), of(self.planned));
        for (name, stored) in object.as_fields().into_iter().flatten() {
            let attribute = block.attributes.get(name);
            let is_argument = attribute.is_none_or(|it| it.is_configurable() && !it.write_only);
            let write_only = config.get(&format!("{name}{WRITE_ONLY_SUFFIX}"));
            let is_argument = is_argument && write_only.is_none_or(Value::is_null);
            let Some(configured) = config.get(name).filter(|_| is_argument) else {
                continue;
            };
            let (path, nested) = (path.join(Step::Attr(name.clone())), block.nested(name));
            self.names.push(name.clone());
            self.trail.push((configured.clone(), stored.clone()));
            self.found.push(Argument {
                path: path.clone(),
                names: self.names.clone(),
                trail: self.trail.clone(),
                is_nested: nested.is_some(),
                can_have_several: stored.ty().element().is_some()
                    && nested.is_none_or(|it| it.max_items != 1),
                is_computed: attribute.is_some_and(|it| it.computed),
                is_changed: (planned.get(name)).is_some_and(|planned| {
                    planned.is_known() && !mean_the_same(planned, stored, self.legacy)
                }),
            });
            if let Some(nested) = nested.filter(|_| !is_blank(configured)) {
                self.visit_each(nested, &path, stored);
            }
            self.names.pop();
            self.trail.pop();
        }
    }

    fn visit_each(&mut self, nested: &NestedBlock, path: &Path, stored: &Value) {
        if nested.is_single() {
            return self.visit(&nested.block, path, stored);
        }
        for (step, element) in stored.steps() {
            self.visit(&nested.block, &path.join(step), element);
        }
    }
}
