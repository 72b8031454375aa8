//! Functions that rules have besides Terraform's.

use std::num::NonZeroU32;

use aws_lc_rs::{digest, hmac, pbkdf2};
use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use md5::{Digest, Md5};

use super::quantity;
use crate::diagnostic::{Diagnostic, Result};
use crate::eval::go_duration;
use crate::value::{Type, Value};

/// A server chooses these work factors. The usual ones are 4096 and 10.
const MAX_SCRAM_ITERATIONS: u32 = 1_000_000;
const MAX_BCRYPT_COST: u32 = 14;

/// Takes strings. `None` is null: it cannot tell.
type Helper = fn(&[&str]) -> Option<Value>;

const HELPERS: [(&str, usize, Helper); 4] = [
    ("password_matches", 3, |arguments| match arguments {
        [password, verifier, user] => password_matches(password, verifier, user).map(Value::from),
        _ => None,
    }),
    ("base64_digest", 2, |arguments| match arguments {
        [algorithm, encoded] => base64_digest(algorithm, encoded).map(Value::from),
        _ => None,
    }),
    ("kubernetes_quantity", 1, |arguments| match arguments {
        [text] => quantity::billionths(text).map(|amount| format!("{amount}n").into()),
        _ => None,
    }),
    ("duration_seconds", 1, |arguments| match arguments {
        [text] => duration_seconds(text).map(Value::from),
        _ => None,
    }),
];

pub fn call(name: &str, arguments: &[Value]) -> Option<Result<Value>> {
    let (_, arity, helper) = HELPERS.iter().find(|(known, ..)| *known == name)?;
    let misused = || Diagnostic::error(format!("`{name}` takes {arity} strings")).into();
    let texts: Option<Vec<&str>> = arguments.iter().map(Value::as_str).collect();
    Some(match texts {
        _ if arguments.len() != *arity => Err(misused()),
        Some(texts) => helper(&texts).ok_or_else(|| {
            Diagnostic::error(format!("`{name}` does not recognise its arguments")).into()
        }),
        None if arguments.iter().all(Value::is_known) => Err(misused()),
        None => Ok(Value::unknown(Type::Dynamic)),
    })
}

/// Checks a password against a SCRAM-SHA-256, bcrypt or PostgreSQL MD5 verifier. The last is
/// salted with the user's name.
fn password_matches(password: &str, verifier: &str, user: &str) -> Option<bool> {
    if let Some(scram) = verifier.strip_prefix("SCRAM-SHA-256$") {
        // The server normalises other text before it hashes, so a mismatch there proves nothing.
        let matches = password == verifier || scram_matches(password, scram)?;
        (matches || password.is_ascii()).then_some(matches)
    } else if let Some(hash) = verifier.strip_prefix("md5") {
        let hash = hex::decode(hash).ok().filter(|hash| hash.len() == 16)?;
        Some(password == verifier || hash[..] == Md5::digest(format!("{password}{user}"))[..])
    } else {
        let cost: u32 = verifier.split('$').nth(2)?.parse().ok()?;
        (cost <= MAX_BCRYPT_COST).then(|| bcrypt::verify(password, verifier).ok())?
    }
}

/// `verifier` is `iterations:salt$stored key:server key`.
fn scram_matches(password: &str, verifier: &str) -> Option<bool> {
    let (parameters, keys) = verifier.split_once('$')?;
    let (iterations, salt) = parameters.split_once(':')?;
    let iterations: NonZeroU32 = iterations.parse().ok()?;
    if iterations.get() > MAX_SCRAM_ITERATIONS {
        return None;
    }
    let salt = BASE64.decode(salt).ok()?;
    let stored_key = BASE64.decode(keys.split_once(':')?.0).ok()?;
    let mut salted = [0; digest::SHA256_OUTPUT_LEN];
    let algorithm = pbkdf2::PBKDF2_HMAC_SHA256;
    pbkdf2::derive(
        algorithm,
        iterations,
        &salt,
        password.as_bytes(),
        &mut salted,
    );
    let client_key = hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, &salted), b"Client Key");
    Some(digest::digest(&digest::SHA256, client_key.as_ref()).as_ref() == stored_key)
}

/// The hexadecimal hash of bytes that need not be text, which `base64decode` would refuse.
fn base64_digest(algorithm: &str, encoded: &str) -> Option<String> {
    let bytes = BASE64.decode(encoded).ok()?;
    let algorithm = match algorithm {
        "md5" => return Some(hex::encode(Md5::digest(&bytes))),
        "sha1" => &digest::SHA1_FOR_LEGACY_USE_ONLY,
        "sha256" => &digest::SHA256,
        _ => return None,
    };
    Some(hex::encode(digest::digest(algorithm, &bytes)))
}

/// Reads a whole number of seconds, a whole number of days such as `7d`, or a duration as Go writes it.
fn duration_seconds(text: &str) -> Option<i64> {
    if let Some(days) = text.strip_suffix('d') {
        return days.parse::<i64>().ok()?.checked_mul(24 * 60 * 60);
    }
    let whole = || go_duration(text).filter(|duration| duration.subsec_nanos() == 0);
    text.parse().ok().or_else(|| Some(whole()?.as_secs()))
}
