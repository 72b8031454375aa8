//! Digests of strings and files.

use std::io::Read;

use aws_lc_rs::digest::{Algorithm, Context, SHA1_FOR_LEGACY_USE_ONLY as SHA1, SHA256, SHA512};
use md5::{Digest, Md5};

use super::encoding::to_base64;
use super::files;
use super::signature::*;

pub(super) const FUNCTIONS: &[Function] = &[
    hash("md5", |call| Ok(hex::encode(md5(call, text)?).into())),
    hash("sha1", |call| {
        Ok(hex::encode(sha(&SHA1, call, text)?).into())
    }),
    hash("sha256", |call| {
        Ok(hex::encode(sha(&SHA256, call, text)?).into())
    }),
    hash("sha512", |call| {
        Ok(hex::encode(sha(&SHA512, call, text)?).into())
    }),
    hash("base64sha256", |call| {
        sha(&SHA256, call, text).map(to_base64)
    }),
    hash("base64sha512", |call| {
        sha(&SHA512, call, text).map(to_base64)
    }),
    hash("filemd5", |call| Ok(hex::encode(md5(call, file)?).into())),
    hash("filesha1", |call| {
        Ok(hex::encode(sha(&SHA1, call, file)?).into())
    }),
    hash("filesha256", |call| {
        Ok(hex::encode(sha(&SHA256, call, file)?).into())
    }),
    hash("filesha512", |call| {
        Ok(hex::encode(sha(&SHA512, call, file)?).into())
    }),
    hash("filebase64sha256", |call| {
        sha(&SHA256, call, file).map(to_base64)
    }),
    hash("filebase64sha512", |call| {
        sha(&SHA512, call, file).map(to_base64)
    }),
];

const fn hash(name: &'static str, body: fn(&Call) -> Outcome) -> Function {
    Function::new(name, &[STRING], STRING, body)
}

/// Feeds the bytes that the argument stands for to a hasher.
type Input = fn(&Call, &mut dyn FnMut(&[u8])) -> Outcome<()>;

fn text(call: &Call, update: &mut dyn FnMut(&[u8])) -> Outcome<()> {
    update(call.text(0).as_bytes());
    Ok(())
}

/// In pieces, since the file may be a large archive.
fn file(call: &Call, update: &mut dyn FnMut(&[u8])) -> Outcome<()> {
    let (mut file, mut buffer) = (files::open(call)?, vec![0; 1 << 16]);
    loop {
        match file
            .read(&mut buffer)
            .map_err(|error| files::unreadable(call, &error))?
        {
            0 => return Ok(()),
            count => update(&buffer[..count]),
        }
    }
}

fn md5(call: &Call, input: Input) -> Outcome<Vec<u8>> {
    let mut hasher = Md5::new();
    input(call, &mut |bytes| hasher.update(bytes))?;
    Ok(hasher.finalize().to_vec())
}

fn sha(algorithm: &'static Algorithm, call: &Call, input: Input) -> Outcome<Vec<u8>> {
    let mut hasher = Context::new(algorithm);
    input(call, &mut |bytes| hasher.update(bytes))?;
    Ok(hasher.finish().as_ref().to_vec())
}
