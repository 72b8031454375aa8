//! The code keeps to the layers in `docs/architecture.md`.

use std::path::Path;

use regex::Regex;

/// The modules in the order of the table's rows.
fn layers() -> Vec<&'static str> {
    let rows = include_str!("../../docs/architecture.md").lines();
    let cells = rows.filter_map(|row| row.strip_prefix("| ")?.split(" |").next());
    let names = cells.flat_map(|cell| cell.split(", "));
    let names = names.filter_map(|name| name.strip_prefix('`')?.strip_suffix('`'));
    names.filter(|name| *name != "src/").collect()
}

#[test]
fn a_module_uses_only_those_above_it() {
    let layers = layers();
    let rank = |module: &str| layers.iter().position(|layer| *layer == module);
    let used = Regex::new(r"crate::(\w+|\{[^;]*\};)").unwrap();
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for file in walkdir::WalkDir::new(&root) {
        let file = file.unwrap().into_path();
        let name = file.strip_prefix(&root).unwrap().to_str().unwrap();
        let module = name.split(['/', '.']).next().unwrap();
        let is_layered = !["lib", "main", "fuzz"].contains(&module) && !name.contains("tests");
        if !is_layered || !name.ends_with(".rs") {
            continue;
        }
        assert!(rank(module).is_some(), "{module} is not in the table");
        let text = std::fs::read_to_string(&file).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        for found in used.captures_iter(code) {
            for word in found[1].split(|c: char| !c.is_alphanumeric() && c != '_') {
                assert!(rank(word) <= rank(module), "{name} uses {word}");
            }
        }
    }
}
