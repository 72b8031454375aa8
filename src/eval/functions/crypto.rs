//! Password hashes, identifiers and RSA decryption.

use rsa::pkcs1::DecodeRsaPrivateKey;
use rsa::pkcs8::DecodePrivateKey;
use rsa::{BigUint, Pkcs1v15Encrypt, RsaPrivateKey};
use uuid::Uuid;

use crate::eval::limits::BCRYPT_COST;

use super::encoding::{decode_base64, from_base64, to_text};
use super::signature::*;

pub(super) const FUNCTIONS: &[Function] = &[
    Function::new("bcrypt", &[STRING], STRING, bcrypt)
        .optional(NUMBER, 1)
        .impure(),
    Function::new("uuid", &[], STRING, |_| {
        Ok(Uuid::new_v4().to_string().into())
    })
    .impure(),
    Function::new("uuidv5", &[STRING, STRING], STRING, uuidv5),
    Function::new("rsadecrypt", &[STRING, STRING], STRING, rsadecrypt),
];

/// bcrypt would ignore the rest.
const MAX_PASSWORD_BYTES: usize = 72;

fn bcrypt(call: &Call) -> Outcome {
    let given = if call.len() > 1 { call.int(1)? } else { 0 };
    let cost = usize::try_from(given)
        .ok()
        .filter(|cost| *cost >= 4)
        .unwrap_or(10);
    BCRYPT_COST.check(cost)?;
    if call.text(0).len() > MAX_PASSWORD_BYTES {
        return Err(Fault::argument(
            0,
            format!("it may have at most {MAX_PASSWORD_BYTES} bytes"),
        ));
    }
    let hash = bcrypt::hash_with_result(call.text(0), cost as u32);
    let hash = hash.map_err(|_| Fault::new("no random salt is available"))?;
    Ok(hash.format_for_version(bcrypt::Version::TwoA).into())
}

fn uuidv5(call: &Call) -> Outcome {
    let namespace = match call.text(0) {
        "dns" => Uuid::NAMESPACE_DNS,
        "url" => Uuid::NAMESPACE_URL,
        "oid" => Uuid::NAMESPACE_OID,
        "x500" => Uuid::NAMESPACE_X500,
        other => Uuid::parse_str(other)
            .map_err(|_| Fault::argument(0, "it must be `dns`, `url`, `oid`, `x500` or a UUID"))?,
    };
    Ok(Uuid::new_v5(&namespace, call.text(1).as_bytes())
        .to_string()
        .into())
}

fn rsadecrypt(call: &Call) -> Outcome {
    let ciphertext = from_base64(call, 0)?;
    let unusable = || Fault::argument(1, "it must be an unencrypted RSA private key in PEM form");
    let key = private_key(call.text(1)).ok_or_else(unusable)?;
    let plain = key.decrypt(Pkcs1v15Encrypt, &ciphertext);
    to_text(plain.map_err(|_| Fault::new("the key does not decrypt the text"))?)
}

fn private_key(pem: &str) -> Option<RsaPrivateKey> {
    let (label, rest) = pem.split_once("-----BEGIN ")?.1.split_once("-----")?;
    let bytes = decode_base64(&rest.split_once("-----END ")?.0.replace([' ', '\t'], ""))?;
    match label {
        "RSA PRIVATE KEY" => RsaPrivateKey::from_pkcs1_der(&bytes).ok(),
        "PRIVATE KEY" => RsaPrivateKey::from_pkcs8_der(&bytes).ok(),
        "OPENSSH PRIVATE KEY" => openssh_key(&bytes),
        _ => None,
    }
}

fn openssh_key(bytes: &[u8]) -> Option<RsaPrivateKey> {
    fn field<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
        let (length, after) = rest.split_first_chunk()?;
        *rest = after;
        rest.split_off(..u32::from_be_bytes(*length) as usize)
    }
    // No cipher, no key derivation, no options for it, and one key.
    const UNENCRYPTED: &[u8] = b"openssh-key-v1\0\0\0\0\x04none\0\0\0\x04none\0\0\0\0\0\0\0\x01";
    const CHECK_BYTES: usize = 8;
    let mut rest = bytes.strip_prefix(UNENCRYPTED)?;
    let _public = field(&mut rest)?;
    let mut private = field(&mut rest)?.get(CHECK_BYTES..)?;
    field(&mut private).filter(|kind| kind == b"ssh-rsa")?;
    let [n, e, d, _, p, q] = [(); 6].map(|()| field(&mut private).map(BigUint::from_bytes_be));
    RsaPrivateKey::from_components(n?, e?, d?, vec![p?, q?]).ok()
}

#[cfg(test)]
mod tests {
    use rsa::pkcs1::EncodeRsaPrivateKey;
    use rsa::pkcs8::EncodePrivateKey;

    use super::super::encoding::to_base64;
    use super::*;

    /// The recorded cases cover OpenSSH's form, so that only one key has to be kept.
    #[test]
    fn a_key_may_be_in_either_pkcs_form() {
        let path = "tests/fixtures/expressions/files/public-test-key.pem";
        let key = private_key(&std::fs::read_to_string(path).unwrap()).unwrap();
        for (label, der) in [
            ("RSA PRIVATE KEY", key.to_pkcs1_der().unwrap()),
            ("PRIVATE KEY", key.to_pkcs8_der().unwrap()),
        ] {
            let encoded = to_base64(der.as_bytes());
            let encoded = encoded.as_str().unwrap();
            let pem = format!("-----BEGIN {label}-----\n{encoded}\n-----END {label}-----\n");
            assert_eq!(private_key(&pem).as_ref(), Some(&key), "{label}");
        }
    }
}
