//! The `configuration` of the plan document.

use serde_json::Value as Json;
use serde_json::value::{RawValue, to_raw_value};

use super::Object;
use super::expressions::{self, expression};
use super::values::mode_name;
use crate::address::{Mode, ModulePath};
use crate::config::{
    Config, Module, ModuleCall, Output, Provisioner, Repetition, ResourceBlock, Variable,
};
use crate::report::Schemas;
use crate::schema::Block;
use crate::syntax::Expr;
use crate::value::json::{to_json, type_to_json};
use crate::value::{Name, Type};

pub fn configuration_json(config: &Config, schemas: Schemas) -> Box<RawValue> {
    let writer = Writer { config, schemas };
    let json = Object::default()
        .filled("provider_config", writer.providers())
        .with("root_module", writer.module(&ModulePath::default()));
    to_raw_value(&Json::from(json)).unwrap_or_default()
}

struct Writer<'a> {
    config: &'a Config,
    schemas: Schemas<'a>,
}

impl Writer<'_> {
    /// Every provider block, and every configuration that is implied by its use.
    fn providers(&self) -> Json {
        let mut providers = serde_json::Map::new();
        for (path, module) in &self.config.modules {
            for block in &module.providers {
                let schema = (self.schemas)(&block.provider, None);
                let body = expressions::body(&block.body, schema.as_ref().map(|s| &s.block));
                let json = provider(path, module, &block.local, block.alias.as_ref());
                let key = provider_key(path, &block.local, block.alias.as_ref());
                providers.insert(key, json.filled("expressions", body).into());
            }
            let declared = module.requirements.keys().filter(|_| path.is_root());
            let used = module
                .resources
                .values()
                .map(|resource| &resource.provider.local);
            let implied = used.map(|local| (local, self.key_in_force(path, local, None)));
            for (local, key) in declared
                .map(|local| (local, local.to_string()))
                .chain(implied)
            {
                let json = || provider(path, module, local, None).into();
                if key == provider_key(path, local, None) {
                    providers.entry(key).or_insert_with(json);
                }
            }
        }
        providers.into()
    }

    /// Follows a provider's name up through the module calls, to the first module that has it.
    fn key_in_force(&self, path: &ModulePath, local: &Name, alias: Option<&Name>) -> String {
        let inherited = path.split_last().and_then(|(parent_path, call)| {
            let (module, parent) = (
                self.config.modules.get(path)?,
                self.config.modules.get(&parent_path)?,
            );
            let mut passed = parent.calls.get(call)?.providers.iter();
            let is_named =
                |name: &Name, other: &Option<Name>| name == local && other.as_ref() == alias;
            if let Some(passed) = passed.find(|p| is_named(&p.in_child.local, &p.in_child.alias)) {
                let outer = &passed.in_parent;
                return Some(self.key_in_force(&parent_path, &outer.local, outer.alias.as_ref()));
            }
            let has_own = module
                .providers
                .iter()
                .any(|p| is_named(&p.local, &p.alias));
            let key = self.key_in_force(&parent_path, local, alias);
            (!has_own && self.is_known_above(&parent_path, local)).then_some(key)
        });
        inherited.unwrap_or_else(|| provider_key(path, local, alias))
    }

    /// Whether this module, or one that leads to it, declares, configures or uses the provider.
    fn is_known_above(&self, path: &ModulePath, local: &Name) -> bool {
        let knows = |module: &Module| {
            module.requirements.contains_key(local)
                || module.providers.iter().any(|block| block.local == *local)
                || module
                    .resources
                    .values()
                    .any(|r| r.provider.local == *local)
        };
        self.config
            .modules
            .get(path)
            .is_some_and(|module| knows(module))
            || (path.split_last()).is_some_and(|(parent, _)| self.is_known_above(&parent, local))
    }

    fn module(&self, path: &ModulePath) -> Object {
        let Some(module) = self.config.modules.get(path) else {
            return Object::default();
        };
        let mut resources: Vec<_> = module.resources.values().collect();
        resources.sort_by_key(|resource| resource.address.mode != Mode::Managed);
        let resources = resources.iter().map(|r| self.resource(path, module, r));
        let outputs = module.outputs.values().map(|o| (&*o.name, output(o)));
        let calls = module
            .calls
            .values()
            .map(|c| (&*c.name, self.call(path, c)));
        let variables = module.variables.values().map(|v| (&*v.name, variable(v)));
        Object::default()
            .filled("outputs", outputs.collect::<Json>())
            .filled("resources", resources.collect::<Json>())
            .filled("module_calls", calls.collect::<Json>())
            .filled("variables", variables.collect::<Json>())
    }

    fn resource(&self, path: &ModulePath, module: &Module, block: &ResourceBlock) -> Object {
        let (address, provider) = (&block.address, &block.provider);
        let schema = (self.schemas)(&module.provider_named(&provider.local), Some(address));
        let key = self.key_in_force(path, &provider.local, provider.alias.as_ref());
        let body = expressions::body(&block.body, schema.as_ref().map(|schema| &schema.block));
        let provisioners = block.provisioners.iter().map(provisioner);
        repeated(&block.repetition, &block.depends_on)
            .with("address", address.to_string())
            .with("mode", mode_name(address.mode))
            .with("type", &*address.type_name)
            .with("name", &*address.name)
            .with("provider_config_key", key)
            .filled("provisioners", provisioners.collect::<Json>())
            .filled("expressions", body)
            .with("schema_version", schema.map_or(0, |schema| schema.version))
    }

    fn call(&self, path: &ModulePath, call: &ModuleCall) -> Object {
        let path = path.child(&call.name);
        let is_ephemeral = |name| {
            let module = self.config.modules.get(&path);
            module
                .and_then(|m| m.variables.get(name))
                .is_some_and(|variable| variable.ephemeral)
        };
        let arguments = call
            .arguments
            .iter()
            .filter(|(name, _)| !is_ephemeral(*name));
        let arguments = arguments.map(|(name, expr)| (&**name, expression(expr)));
        let text = |expr: &Expr| match expression(expr)["constant_value"].take() {
            Json::Null => expr.span.text().into(),
            constant => constant,
        };
        repeated(&call.repetition, &call.depends_on)
            .with("source", text(&call.source))
            .maybe("version_constraint", call.version.as_ref().map(text))
            .filled("expressions", arguments.collect::<Json>())
            .with("module", self.module(&path))
    }
}

fn provider_key(path: &ModulePath, local: &str, alias: Option<&Name>) -> String {
    let module = if path.is_root() {
        String::new()
    } else {
        format!("{path}:")
    };
    let alias = alias.map_or(String::new(), |alias| format!(".{alias}"));
    format!("{module}{local}{alias}")
}

fn provider(path: &ModulePath, module: &Module, local: &str, alias: Option<&Name>) -> Object {
    let version = module
        .requirements
        .get(local)
        .and_then(|r| r.version.as_ref());
    Object::default()
        .with("name", local)
        .with("full_name", module.provider_named(local).to_string())
        .maybe("alias", alias.map(|alias| &**alias))
        .maybe("version_constraint", version.map(|(text, _)| &**text))
        .filled("module_address", path.to_string())
}

fn repeated(repetition: &Repetition, depends_on: &[Expr]) -> Object {
    let object = dependent(depends_on);
    match repetition {
        Repetition::Single => object,
        Repetition::Count(expr) => object.filled("count_expression", expression(expr)),
        Repetition::ForEach(expr) => object.filled("for_each_expression", expression(expr)),
        Repetition::Enabled(expr) => object.filled("enabled_expression", expression(expr)),
    }
}

fn dependent(depends_on: &[Expr]) -> Object {
    let dependencies = depends_on.iter().filter_map(expressions::dependency);
    Object::default().filled("depends_on", dependencies.collect::<Json>())
}

fn provisioner(provisioner: &Provisioner) -> Object {
    // It has no schema here, and so no write-only argument.
    let body = expressions::body(&provisioner.body, Some(&Block::default()));
    Object::default()
        .with("type", &*provisioner.kind)
        .filled("expressions", body)
}

fn output(output: &Output) -> Object {
    dependent(&output.depends_on)
        .maybe(
            "expression",
            (!output.ephemeral).then(|| expression(&output.expr)),
        )
        .filled("sensitive", output.sensitive)
        .filled("ephemeral", output.ephemeral)
        .filled("description", output.description.as_deref())
        .filled("deprecated", output.deprecated.as_deref())
}

fn variable(variable: &Variable) -> Object {
    let ty = Some(variable.ty()).filter(|ty| *ty != Type::Dynamic);
    let default = variable.default.as_ref().filter(|_| !variable.ephemeral);
    Object::default()
        .maybe("type", ty.as_ref().map(type_to_json))
        .maybe("default", default.map(to_json))
        .filled("required", variable.default.is_none())
        .filled("sensitive", variable.sensitive)
        .filled("ephemeral", variable.ephemeral)
        .filled("description", variable.description.as_deref())
        .filled("deprecated", variable.deprecated.as_deref())
}
