//! Lists the rule packs, so that adding a file to one changes no code.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

const PACKS: &str = "src/rules/packs";

/// Writes a table of each file's pack, name and text. A pack is a file, or a folder of them.
fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed={PACKS}");
    let mut table = String::from("&[\n");
    for entry in sorted_entries(Path::new(PACKS))? {
        let pack = entry.file_stem().unwrap_or_default();
        let files = if entry.is_dir() {
            sorted_entries(&entry)?
        } else {
            vec![entry.clone()]
        };
        for file in files
            .iter()
            .filter(|f| f.extension() == Some("hcl".as_ref()))
        {
            let name = file.strip_prefix(PACKS)?;
            let text = format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {file:?})");
            writeln!(table, "({pack:?}, {name:?}, include_str!({text})),")?;
        }
    }
    let out = PathBuf::from(env::var("OUT_DIR")?).join("packs.rs");
    Ok(fs::write(out, table + "]")?)
}

fn sorted_entries(dir: &Path) -> io::Result<Vec<PathBuf>> {
    let paths = fs::read_dir(dir)?.map(|entry| Ok(entry?.path()));
    let mut paths = paths.collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}
