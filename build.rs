//! Compiles `proto/` with a compiler written in Rust, so that building needs no `protoc`.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=proto");
    let files = ["tfplugin6.proto", "plugin.proto", "schema_cache.proto"];
    tonic_prost_build::configure()
        .build_client(false)
        .bytes(".messages.DynamicValue")
        .bytes(".messages.Block")
        .bytes(".messages.NestedType")
        .bytes(".messages.SchemaResponse")
        .bytes(".messages.IdentitySchemasResponse")
        .bytes(".schema_cache")
        .include_file("proto.rs")
        .compile_fds(protox::compile(files, ["proto"])?)?;
    Ok(())
}
