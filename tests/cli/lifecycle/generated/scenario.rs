//! Turns a seed into a script: a first apply, several rounds of edits and commands, and a destroy.

use std::collections::HashMap;
use std::fmt::Write;

use super::edits::Editor;
use super::model::{Kind, Module};

pub fn script(seed: u64) -> String {
    let mut editor = Editor::new(seed);
    let root = editor.module(0);
    let mut writer = Writer {
        editor,
        root,
        files: HashMap::new(),
        script: String::new(),
    };
    writer.command("");
    for _ in 0..writer.editor.rng.u32(3..=5) {
        writer.round();
    }
    // Edits that were never applied make the configuration and the stored dependencies differ.
    if writer.editor.chance(70) {
        writer.edit();
    }
    writer.command("-destroy");
    writer.script
}

struct Writer {
    editor: Editor,
    root: Module,
    /// What the script has written so far, by path.
    files: HashMap<String, String>,
    script: String,
}

impl Writer {
    fn edit(&mut self) {
        for _ in 0..self.editor.rng.u32(1..=4) {
            self.editor.edit(&mut self.root, 0);
        }
    }

    fn round(&mut self) {
        let dice = self.editor.rng.u32(..100);
        // A move outside the targets fails the plan, which would leave few targeted applies.
        self.editor.may_move = dice >= 18 || self.editor.chance(40);
        self.edit();
        self.editor.may_move = true;
        let instances = self.root.instances();
        if instances.is_empty() {
            return self.command("");
        }
        let instance = self.editor.pick(&instances);
        let name = instance
            .rsplit('.')
            .next()
            .unwrap()
            .split('[')
            .next()
            .unwrap();
        match dice {
            0..13 => return self.targeted("", &instances),
            13..18 => return self.targeted("-destroy ", &instances),
            18..21 => return self.command("-refresh-only"),
            21..35 => {
                let check = self.editor.pick(&["precondition", "postcondition"]);
                self.set_failing(name, Some(check));
                self.command("");
                return self.set_failing(name, None);
            }
            35..47 => self.command(&format!("'-replace={instance}'")),
            47..57 => {
                writeln!(self.script, "$ taint {name}").unwrap();
                self.command("");
            }
            _ => self.command(""),
        }
        if self.editor.chance(75) {
            self.editor.drop_statements(&mut self.root);
        }
    }

    /// Targets are instances, or the blocks and modules that hold them.
    fn targeted(&mut self, flags: &str, instances: &[String]) {
        let mut targets = Vec::new();
        for _ in 0..self.editor.rng.u32(1..=2) {
            let instance = self.editor.pick(instances);
            let keys = instance.match_indices('[');
            let dots = instance.match_indices('.').skip(1).step_by(2);
            let ends: Vec<usize> = keys
                .chain(dots)
                .map(|(end, _)| end)
                .chain([instance.len()])
                .collect();
            targets.push(format!(
                "'-target={}'",
                &instance[..self.editor.pick(&ends)]
            ));
        }
        if self.editor.chance(60) {
            let statements = self
                .root
                .statements
                .iter()
                .filter(|it| it.starts_with("moved"));
            let ends = statements
                .flat_map(|it| it.lines())
                .filter_map(|line| line.split_once("= "));
            targets.extend(ends.map(|(_, address)| format!("'-target={address}'")));
        }
        self.command(&format!("{flags}{}", targets.join(" ")));
    }

    fn set_failing(&mut self, name: &str, check: Option<&'static str>) {
        self.root.for_each_module(&mut |module| {
            for block in module.blocks.iter_mut().filter(|block| block.name == name) {
                if let Kind::Resource(resource) = &mut block.kind {
                    resource.failing = check;
                }
            }
        });
    }

    /// Writes the files that have changed, and then plans and applies with these flags.
    fn command(&mut self, flags: &str) {
        for (path, text) in self.root.files("") {
            if self.files.get(&path) != Some(&text) {
                write!(self.script, "-- {path}\n{text}").unwrap();
                self.files.insert(path, text);
            }
        }
        writeln!(
            self.script,
            "{}",
            format!("$ constrained {flags}").trim_end()
        )
        .unwrap();
    }
}
