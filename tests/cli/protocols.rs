//! Keeps `proto/generated` equal to what `proto/` compiles to.
//!
//! The result is committed, so that building `reconcile` does not also build a Protocol Buffers compiler.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::Path;
use std::{env, fs};

const WRITE: &str = "RECONCILE_WRITE_PROTO";

/// The compiler is written in Rust, so that this needs no `protoc`.
fn compile(sources: &Path, out: &Path) {
    let files = ["tfplugin6.proto", "plugin.proto", "schema_cache.proto"];
    tonic_prost_build::configure()
        .build_client(false)
        .bytes(".messages.DynamicValue")
        .bytes(".messages.Block")
        .bytes(".messages.NestedType")
        .bytes(".messages.SchemaResponse")
        .bytes(".messages.IdentitySchemasResponse")
        .bytes(".schema_cache")
        .out_dir(out)
        .include_file("proto.rs")
        .compile_fds(protox::compile(files, [sources]).unwrap())
        .unwrap();
}

fn files(dir: &Path) -> BTreeMap<OsString, String> {
    let entries = fs::read_dir(dir).unwrap().map(Result::unwrap);
    entries
        .map(|it| (it.file_name(), fs::read_to_string(it.path()).unwrap()))
        .collect()
}

#[test]
fn the_generated_code_is_that_of_the_proto_files() {
    let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("proto");
    let committed = sources.join("generated");
    if env::var_os(WRITE).is_some() {
        compile(&sources, &committed);
    }
    let fresh = tempfile::tempdir().unwrap();
    compile(&sources, fresh.path());
    assert!(
        files(fresh.path()) == files(&committed),
        "proto/generated is out of date. Run: {WRITE}=1 cargo test --test cli protocols"
    );
}
