//! A configuration of `terraform_data` resources and modules, and its text.

use std::fmt::Write;

/// Stays with a block when it is renamed or moved.
pub type BlockId = usize;

#[derive(Clone, Default)]
pub struct Module {
    /// A block can refer only to those before it, so there is never a cycle.
    pub blocks: Vec<Block>,
    /// `moved` and `removed` blocks, as text.
    pub statements: Vec<String>,
}

#[derive(Clone)]
pub struct Block {
    pub id: BlockId,
    pub name: String,
    pub repetition: Repetition,
    /// A link whose source is not an earlier block of the same module is left out of the text.
    pub links: Vec<Link>,
    pub kind: Kind,
}

#[derive(Clone)]
pub enum Kind {
    Resource(Resource),
    Call(Module),
}

#[derive(Clone, Default)]
pub struct Resource {
    /// Raising it updates the objects.
    pub input: u32,
    /// Raising it replaces them.
    pub trigger: u32,
    pub create_before_destroy: bool,
    pub ignore_changes: Option<&'static str>,
    /// `precondition` or `postcondition`: a check that passes the plan and fails the apply.
    pub failing: Option<&'static str>,
    /// Whether the module's output refers to it.
    pub exported: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Repetition {
    Single,
    Count(usize),
    ForEach(&'static [&'static str]),
}

#[derive(Clone, Copy)]
pub struct Link {
    pub source: Source,
    pub usage: Usage,
    pub route: Route,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Block(BlockId),
    /// The module's variable.
    Variable,
}

/// Where a block mentions the source of a link.
#[derive(Clone, Copy, PartialEq)]
pub enum Usage {
    Input,
    TriggersReplace,
    DependsOn,
    ReplaceTriggeredBy,
}

/// How it reads the source.
#[derive(Clone, Copy, PartialEq)]
pub enum Route {
    AllInstances,
    FirstInstance,
    /// An attribute that an update changes, where the others read the ID.
    Output,
    Local,
}

impl Repetition {
    /// Each instance's key as it is written in an address.
    pub fn keys(self) -> Vec<String> {
        match self {
            Self::Single => vec![String::new()],
            Self::Count(count) => (0..count).map(|index| format!("[{index}]")).collect(),
            Self::ForEach(keys) => keys.iter().map(|key| format!("[{key:?}]")).collect(),
        }
    }

    fn argument(self) -> String {
        match self {
            Self::Single => String::new(),
            Self::Count(count) => format!("  count = {count}\n"),
            Self::ForEach(keys) => format!("  for_each = toset({keys:?})\n"),
        }
    }
}

impl Block {
    /// Relative to its module.
    pub fn address(&self) -> String {
        match self.kind {
            Kind::Resource(_) => format!("terraform_data.{}", self.name),
            Kind::Call(_) => format!("module.{}", self.name),
        }
    }

    fn first_instance(&self) -> Option<String> {
        Some(self.address() + self.repetition.keys().first()?)
    }

    fn value(&self, route: Route) -> String {
        let attribute = match self.kind {
            Kind::Call(_) => "out",
            Kind::Resource(_) if route == Route::Output => "output",
            Kind::Resource(_) => "id",
        };
        let is_one = route == Route::FirstInstance || self.repetition == Repetition::Single;
        match self.first_instance().filter(|_| is_one) {
            Some(instance) => format!("{instance}.{attribute}"),
            None => format!("[for it in {} : it.{attribute}]", self.address()),
        }
    }

    /// An entry of `replace_triggered_by`, which cannot name a module or a block with no instances.
    fn trigger(&self, route: Route) -> Option<String> {
        let instance = self
            .first_instance()
            .filter(|_| matches!(self.kind, Kind::Resource(_)))?;
        Some(match route {
            Route::AllInstances => self.address(),
            Route::FirstInstance => instance,
            Route::Output => format!("{instance}.output"),
            Route::Local => format!("{instance}.id"),
        })
    }

    fn text(&self, earlier: &[Block], is_root: bool) -> String {
        let mut text = String::new();
        let (mut inputs, mut triggers, mut depends_on, mut triggered_by) =
            (vec![], vec![], vec![], vec![]);
        for (position, link) in self.links.iter().enumerate() {
            let source = earlier
                .iter()
                .find(|it| Source::Block(it.id) == link.source);
            let mut value = match source {
                Some(source) => source.value(link.route),
                None if link.source == Source::Variable && !is_root => "var.in".to_owned(),
                None => continue,
            };
            if link.route == Route::Local
                && matches!(link.usage, Usage::Input | Usage::TriggersReplace)
            {
                writeln!(text, "locals {{ {}_{position} = {value} }}", self.name).unwrap();
                value = format!("local.{}_{position}", self.name);
            }
            match link.usage {
                Usage::Input => inputs.push(value),
                Usage::TriggersReplace => triggers.push(value),
                Usage::DependsOn => depends_on.extend(source.map(Block::address)),
                Usage::ReplaceTriggeredBy => {
                    triggered_by.extend(source.and_then(|it| it.trigger(link.route)))
                }
            }
        }
        let list = |name: &str, items: &[String]| {
            if items.is_empty() {
                String::new()
            } else {
                format!("  {name} = [{}]\n", items.join(", "))
            }
        };
        let common = self.repetition.argument() + &list("depends_on", &depends_on);
        match &self.kind {
            Kind::Call(_) => {
                let (name, id, argument) =
                    (&self.name, self.id, [inputs, triggers].concat().join(", "));
                writeln!(
                    text,
                    "module \"{name}\" {{\n  source = \"./m{id}\"\n{common}  in = [{argument}]\n}}"
                )
                .unwrap();
            }
            Kind::Resource(resource) => {
                inputs.insert(0, resource.input.to_string());
                triggers.insert(0, resource.trigger.to_string());
                let arguments = list("input", &inputs) + &list("triggers_replace", &triggers);
                let lifecycle = resource.lifecycle(list("replace_triggered_by", &triggered_by));
                writeln!(
                    text,
                    "resource \"terraform_data\" \"{}\" {{\n{common}{arguments}{lifecycle}}}",
                    self.name
                )
                .unwrap();
            }
        }
        text
    }
}

impl Resource {
    fn lifecycle(&self, mut settings: String) -> String {
        if self.create_before_destroy {
            settings += "  create_before_destroy = true\n";
        }
        if let Some(ignored) = self.ignore_changes {
            writeln!(settings, "  ignore_changes = {ignored}").unwrap();
        }
        if let Some(check) = self.failing {
            let body =
                "    condition = timestamp() == path.module\n    error_message = \"It fails.\"";
            writeln!(settings, "  {check} {{\n{body}\n  }}").unwrap();
        }
        if settings.is_empty() {
            return settings;
        }
        let lines: String = settings.lines().map(|line| format!("  {line}\n")).collect();
        format!("  lifecycle {{\n{lines}  }}\n")
    }
}

impl Module {
    /// The path and the text of the `main.tf` of this module, and of those that it calls.
    pub fn files(&self, folder: &str) -> Vec<(String, String)> {
        let is_root = folder.is_empty();
        let mut text = String::from(if is_root { "" } else { "variable \"in\" {}\n" });
        let (mut files, mut exported) = (Vec::new(), Vec::new());
        for (position, block) in self.blocks.iter().enumerate() {
            text += &block.text(&self.blocks[..position], is_root);
            if let Kind::Call(module) = &block.kind {
                files.extend(module.files(&format!("{folder}m{}/", block.id)));
            }
            if !matches!(&block.kind, Kind::Resource(resource) if !resource.exported) {
                exported.push(block.value(Route::AllInstances));
            }
        }
        writeln!(
            text,
            "output \"out\" {{ value = [{}] }}",
            exported.join(", ")
        )
        .unwrap();
        files.push((format!("{folder}main.tf"), text + &self.statements.concat()));
        files
    }

    /// Calls `visit` on this module and on every module below it.
    pub fn for_each_module(&mut self, visit: &mut impl FnMut(&mut Module)) {
        visit(self);
        for block in &mut self.blocks {
            if let Kind::Call(module) = &mut block.kind {
                module.for_each_module(visit);
            }
        }
    }

    /// The address of every resource instance.
    pub fn instances(&self) -> Vec<String> {
        let mut instances = Vec::new();
        for block in &self.blocks {
            for key in block.repetition.keys() {
                let address = block.address() + &key;
                match &block.kind {
                    Kind::Resource(_) => instances.push(address),
                    Kind::Call(module) => instances.extend(
                        module
                            .instances()
                            .iter()
                            .map(|it| format!("{address}.{it}")),
                    ),
                }
            }
        }
        instances
    }
}
