//! Digests of strings and files.

use aws_lc_rs::digest::{self, Algorithm, SHA1_FOR_LEGACY_USE_ONLY, SHA256, SHA512};
use md5::{Digest, Md5};

use super::encoding::to_base64;
use super::signature::*;

pub(super) const FUNCTIONS: &[Function] = &[
    hash("md5", |call| {
        Ok(hex::encode(Md5::digest(call.text(0))).into())
    }),
    hash("sha1", |call| {
        Ok(hex::encode(of_text(call, &SHA1_FOR_LEGACY_USE_ONLY)).into())
    }),
    hash("sha256", |call| {
        Ok(hex::encode(of_text(call, &SHA256)).into())
    }),
    hash("sha512", |call| {
        Ok(hex::encode(of_text(call, &SHA512)).into())
    }),
    hash("base64sha256", |call| Ok(to_base64(of_text(call, &SHA256)))),
    hash("base64sha512", |call| Ok(to_base64(of_text(call, &SHA512)))),
];

const fn hash(name: &'static str, body: fn(&Call) -> Outcome) -> Function {
    Function::new(name, &[STRING], STRING, body)
}

fn of_text(call: &Call, algorithm: &'static Algorithm) -> digest::Digest {
    digest::digest(algorithm, call.text(0).as_bytes())
}
