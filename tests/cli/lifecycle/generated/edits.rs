//! Random changes to a configuration, of the kinds that people make between two applies.

use std::collections::HashSet;

use fastrand::Rng;

use super::model::{
    Block, BlockId, Kind, Link, Module, Repetition, Resource, Route, Source, Usage,
};

/// How many levels of modules there can be below the root.
const DEEPEST: usize = 2;

pub struct Editor {
    pub rng: Rng,
    /// Whether edits may give blocks and instances new addresses.
    pub may_move: bool,
    last_id: BlockId,
    /// The blocks that a `moved` block speaks of, which further edits must not contradict.
    moved: HashSet<BlockId>,
}

impl Editor {
    pub fn new(seed: u64) -> Self {
        Self {
            rng: Rng::with_seed(seed),
            may_move: true,
            last_id: 0,
            moved: HashSet::new(),
        }
    }

    pub fn chance(&mut self, percent: u32) -> bool {
        self.rng.u32(..100) < percent
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.u32(..choices.len() as u32) as usize].clone()
    }

    fn position(&mut self, length: usize) -> usize {
        self.rng.u32(..length as u32) as usize
    }

    fn fresh_id(&mut self) -> BlockId {
        self.last_id += 1;
        self.last_id
    }

    /// A new module, `depth` levels below the root.
    pub fn module(&mut self, depth: usize) -> Module {
        let mut module = Module::default();
        let size = if depth == 0 {
            self.rng.u32(3..=6)
        } else {
            self.rng.u32(1..=3)
        };
        for _ in 0..size {
            let block = self.block(&module.blocks, depth);
            module.blocks.push(block);
        }
        module
    }

    fn block(&mut self, earlier: &[Block], depth: usize) -> Block {
        let id = self.fresh_id();
        let (name, kind) = if depth < DEEPEST && self.chance(if depth == 0 { 20 } else { 10 }) {
            (format!("m{id}"), Kind::Call(self.module(depth + 1)))
        } else {
            let resource = Resource {
                create_before_destroy: self.chance(18),
                ignore_changes: self.chance(12).then(|| self.ignored()),
                exported: self.chance(60),
                ..Resource::default()
            };
            (format!("r{id}"), Kind::Resource(resource))
        };
        let links = (0..self.pick(&[0, 1, 1, 1, 2, 2]))
            .map(|_| self.link(earlier, depth))
            .collect();
        let repetition = if self.chance(35) {
            self.repetition()
        } else {
            Repetition::Single
        };
        Block {
            id,
            name,
            repetition,
            links,
            kind,
        }
    }

    fn ignored(&mut self) -> &'static str {
        self.pick(&["[input]", "[triggers_replace]", "all"])
    }

    fn repetition(&mut self) -> Repetition {
        use Repetition::{Count, ForEach, Single};
        self.pick(&[
            Single,
            Single,
            Count(0),
            Count(1),
            Count(2),
            Count(2),
            ForEach(&["a"]),
            ForEach(&["a", "b"]),
            ForEach(&["b", "c"]),
        ])
    }

    fn link(&mut self, earlier: &[Block], depth: usize) -> Link {
        use Usage::{DependsOn, Input, ReplaceTriggeredBy, TriggersReplace};
        let source = if earlier.is_empty() || (depth > 0 && self.chance(40)) {
            Source::Variable
        } else {
            Source::Block(earlier[self.position(earlier.len())].id)
        };
        Link {
            source,
            usage: self.pick(&[
                Input,
                Input,
                TriggersReplace,
                TriggersReplace,
                DependsOn,
                DependsOn,
                ReplaceTriggeredBy,
            ]),
            route: self.pick(&[
                Route::AllInstances,
                Route::FirstInstance,
                Route::Output,
                Route::Local,
            ]),
        }
    }

    /// Drops the `moved` and `removed` blocks, as people do once they have been applied.
    pub fn drop_statements(&mut self, root: &mut Module) {
        root.for_each_module(&mut |module| module.statements.clear());
        self.moved.clear();
    }

    /// Makes one change to `module`, or to a module below it.
    pub fn edit(&mut self, module: &mut Module, depth: usize) {
        if module.blocks.is_empty() || self.chance(8) {
            let position = self.position(module.blocks.len() + 1);
            let block = self.block(&module.blocks[..position], depth);
            return module.blocks.insert(position, block);
        }
        let position = self.position(module.blocks.len());
        let (earlier, rest) = module.blocks.split_at_mut(position);
        let block = &mut rest[0];
        if let Kind::Call(inner) = &mut block.kind
            && self.chance(55)
        {
            return self.edit(inner, depth + 1);
        }
        let is_free = !self.moved.contains(&block.id);
        let can_move = is_free && self.may_move;
        match self.rng.u32(..100) {
            0..14 => block.links.push(self.link(earlier, depth)),
            14..22 if !block.links.is_empty() => {
                block.links.remove(self.position(block.links.len()));
            }
            22..26 if position > 0 => self.swap(module, position, depth),
            26..36 if is_free => self.remove(module, position),
            36..48 if is_free => self.repeat_differently(module, position),
            48..58 if can_move => self.rename(module, position),
            58..62 if can_move => self.move_into_module(module, position),
            _ => match &mut block.kind {
                Kind::Resource(resource) => self.change_settings(resource),
                Kind::Call(_) if can_move => self.move_out_of_module(module, position),
                Kind::Call(inner) => self.edit(inner, depth + 1),
            },
        }
    }

    fn change_settings(&mut self, resource: &mut Resource) {
        match self.rng.u32(..100) {
            0..25 => resource.input += 1,
            25..72 => resource.trigger += 1,
            72..90 => resource.create_before_destroy = !resource.create_before_destroy,
            _ => {
                resource.ignore_changes = resource.ignore_changes.is_none().then(|| self.ignored())
            }
        }
    }

    /// Makes the block before this one depend on it, which reverses any dependency between them.
    fn swap(&mut self, module: &mut Module, position: usize, depth: usize) {
        module.blocks.swap(position - 1, position);
        let link = self.link(&module.blocks[position - 1..position], depth);
        module.blocks[position].links.push(link);
    }

    fn remove(&mut self, module: &mut Module, position: usize) {
        let address = module.blocks.remove(position).address();
        if self.chance(40) {
            let destroy = self.chance(30);
            module.statements.push(format!(
                "removed {{\n  from = {address}\n  lifecycle {{ destroy = {destroy} }}\n}}\n"
            ));
        }
    }

    fn repeat_differently(&mut self, module: &mut Module, position: usize) {
        let block = &mut module.blocks[position];
        let old_keys = block.repetition.keys();
        block.repetition = self.repetition();
        let new_keys = block.repetition.keys();
        let from = old_keys.iter().find(|key| !new_keys.contains(key));
        let to = new_keys.iter().find(|key| !old_keys.contains(key));
        if let Some((from, to)) = from.zip(to).filter(|_| self.may_move && self.chance(50)) {
            module
                .statements
                .push(moved(&(block.address() + from), &(block.address() + to)));
            self.moved.insert(block.id);
        }
    }

    /// Mostly with a `moved` block, and sometimes with a chain of two.
    fn rename(&mut self, module: &mut Module, position: usize) {
        let block = &mut module.blocks[position];
        let is_stated = self.chance(85);
        for _ in 0..self.pick(&[1, 1, 1, 2]) {
            let from = block.address();
            block.name = format!("{}{}", &block.name[..1], self.fresh_id());
            if is_stated {
                module.statements.push(moved(&from, &block.address()));
                self.moved.insert(block.id);
            }
        }
    }

    fn move_into_module(&mut self, module: &mut Module, position: usize) {
        let block = module.blocks[position].clone();
        let Kind::Resource(_) = block.kind else {
            return;
        };
        for call in module
            .blocks
            .iter_mut()
            .filter(|it| !self.moved.contains(&it.id))
        {
            if let (Some(key), address, Kind::Call(inner)) = (
                call.repetition.keys().first(),
                call.address(),
                &mut call.kind,
            ) {
                module.statements.push(moved(
                    &block.address(),
                    &format!("{address}{key}.{}", block.address()),
                ));
                self.moved.extend([block.id, call.id]);
                inner.blocks.push(block);
                module.blocks.remove(position);
                return;
            }
        }
    }

    fn move_out_of_module(&mut self, module: &mut Module, position: usize) {
        let call = &mut module.blocks[position];
        let (keys, address) = (call.repetition.keys(), call.address());
        let (Some(key), Kind::Call(inner)) = (keys.first(), &mut call.kind) else {
            return;
        };
        let can_move =
            |it: &mut Block| matches!(it.kind, Kind::Resource(_)) && !self.moved.contains(&it.id);
        if let Some(block) = inner.blocks.pop_if(can_move) {
            module.statements.push(moved(
                &format!("{address}{key}.{}", block.address()),
                &block.address(),
            ));
            self.moved.extend([block.id, call.id]);
            module.blocks.insert(position, block);
        }
    }
}

fn moved(from: &str, to: &str) -> String {
    format!("moved {{\n  from = {from}\n  to   = {to}\n}}\n")
}
