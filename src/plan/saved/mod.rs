//! The file that `plan --out` writes: a line that names the format, then JSON in gzip, whose
//! checksum and length show up a damaged or truncated copy.
//!
//! It holds sensitive values in clear, as the state does, and never an ephemeral one.

mod read;
mod wire;
mod write;

use std::io::{self, BufWriter, Read, Write};

use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;
use serde_json::value::RawValue;

use super::Plan;
use crate::diagnostic::{Diagnostic, Result};

const MAGIC: &[u8] = b"reconcile plan ";
const VERSION: &str = "3";
const READABLE_VERSIONS: [&str; 3] = ["1", "2", VERSION];

/// Packed or unpacked. A plan of 100,000 large resources unpacks to about a tenth of this.
pub const MAX_BYTES: u64 = 4 << 30;

#[derive(Debug)]
pub struct Saved {
    pub plan: Plan,
    /// The `configuration` of the plan's JSON form, so that showing it needs no other file.
    pub configuration: Box<RawValue>,
}

pub fn is_plan(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC) || bytes.starts_with(ZIP_MAGIC)
}

/// Terraform and OpenTofu save their plans as zip archives.
const ZIP_MAGIC: &[u8] = b"PK\x03\x04";

pub fn encode(plan: &Plan, configuration: &RawValue) -> Result<Vec<u8>> {
    let packed = write::file(plan, configuration)
        .and_then(|file| pack(&file).map_err(|error| error.to_string()));
    packed.map_err(|problem| {
        Diagnostic::error("Cannot save the plan")
            .detail(problem)
            .into()
    })
}

fn pack(file: &wire::File) -> io::Result<Vec<u8>> {
    let header = [MAGIC, VERSION.as_bytes(), b"\n"].concat();
    let mut out = BufWriter::new(GzEncoder::new(header, Compression::fast()));
    serde_json::to_writer(&mut out, file)?;
    out.flush()?;
    out.into_inner()?.finish()
}

/// `name` is for messages.
pub fn decode(name: &str, bytes: &[u8]) -> Result<Saved> {
    let unreadable = |detail: &str| {
        Diagnostic::error(format!("Cannot read the plan {name}"))
            .detail(detail)
            .help("Make it again with `reconcile plan --out FILE`.")
    };
    let packed = body(bytes).map_err(|problem| unreadable(&problem))?;
    let text = unpack(packed).map_err(unreadable)?;
    // The parser's own message may quote a value.
    let file = serde_json::from_slice(&text).map_err(|_| unreadable("It is damaged."))?;
    let damaged = |problem| unreadable(&format!("It is damaged: {problem}.")).into();
    read::file(file).map_err(damaged)
}

fn body(bytes: &[u8]) -> std::result::Result<&[u8], String> {
    let Some(rest) = bytes.strip_prefix(MAGIC) else {
        return Err(match bytes {
            _ if MAGIC.starts_with(bytes) => TRUNCATED,
            _ if bytes.starts_with(ZIP_MAGIC) => {
                "It looks like a plan of Terraform's or OpenTofu's, which only they can read."
            }
            _ => "It is not a saved plan.",
        }
        .into());
    };
    let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let is_readable = |version: &[u8]| READABLE_VERSIONS.iter().any(|v| v.as_bytes() == version);
    match rest.split_at(digits) {
        (version, [b'\n', body @ ..]) if is_readable(version) => Ok(body),
        (version @ [_, ..], [b'\n', ..]) => Err(format!(
            "It has format version {}; this release reads up to {VERSION}.",
            String::from_utf8_lossy(version)
        )),
        _ => Err(TRUNCATED.into()),
    }
}

const TRUNCATED: &str = "It is truncated or damaged, perhaps by a copy or download that failed.";

fn unpack(mut packed: &[u8]) -> std::result::Result<Vec<u8>, &'static str> {
    let mut text = Vec::new();
    let mut limited = GzDecoder::new(&mut packed).take(MAX_BYTES);
    limited.read_to_end(&mut text).map_err(|_| TRUNCATED)?;
    if limited.limit() == 0 {
        return Err("It unpacks to more than 4 GiB.");
    }
    if packed.is_empty() {
        Ok(text)
    } else {
        Err(TRUNCATED)
    }
}

#[cfg(test)]
mod tests;
