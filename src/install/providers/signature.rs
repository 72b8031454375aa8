//! Checks the OpenPGP signature on a release's list of checksums.

use pgp::composed::{Deserializable, DetachedSignature, SignedPublicKey};
use pgp::packet::{Signature, SignatureType};
use pgp::types::{KeyDetails, Timestamp};

#[derive(Debug, PartialEq, Eq)]
pub struct Signer {
    /// The primary key's ID, as `gpg` prints it.
    pub key_id: String,
    /// The key had expired when it signed. One that expired later still vouches for its releases.
    pub expired: bool,
}

/// The one of the armoured `keys` that signed `document`, or the reason why none did.
pub fn verify(document: &[u8], signature: &[u8], keys: &[&str]) -> Result<Signer, &'static str> {
    let signature = read_signature(signature).map_err(|_| "The signature cannot be read.")?;
    let rings = keys
        .iter()
        .filter_map(|armor| SignedPublicKey::from_string_many(armor).ok());
    for key in rings.flat_map(|(ring, _)| ring.map_while(Result::ok)) {
        let Some(signing) = signing_key(&key, &signature, document) else {
            continue;
        };
        let revokes =
            |signature: &&Signature| signature.typ() == Some(SignatureType::SubkeyRevocation);
        if !key.details.revocation_signatures.is_empty() || signing.bindings.iter().any(revokes) {
            return Err("The key that signed it has been revoked.");
        }
        return Ok(Signer {
            key_id: hex::encode_upper(key.primary_key.legacy_key_id()),
            expired: signing.expired_at(signature.signature.created()),
        });
    }
    Err("None of the publisher's keys made this signature.")
}

/// Reads a binary or an armoured signature. `from_reader_single` does the same through further
/// types of reader, and the whole packet parser is compiled again for each type.
fn read_signature(bytes: &[u8]) -> pgp::errors::Result<DetachedSignature> {
    // Armour is ASCII, and the first byte of a packet never is.
    if bytes.first().is_some_and(u8::is_ascii) {
        Ok(DetachedSignature::from_armor_single_buf(bytes)?.0)
    } else {
        DetachedSignature::from_bytes(bytes)
    }
}

/// A primary key or a subkey, with the signatures that say what it is for and how long it lasts.
struct SigningKey<'a> {
    created: Timestamp,
    bindings: Vec<&'a Signature>,
}

fn signing_key<'a>(
    key: &'a SignedPublicKey,
    signature: &DetachedSignature,
    document: &[u8],
) -> Option<SigningKey<'a>> {
    if signature.verify(&key.primary_key, document).is_ok() {
        let users = key.details.users.iter().flat_map(|user| &user.signatures);
        return Some(SigningKey {
            created: key.primary_key.created_at(),
            bindings: users.chain(&key.details.direct_signatures).collect(),
        });
    }
    let subkey = key.public_subkeys.iter().find(|subkey| {
        signature.verify(&subkey.key, document).is_ok()
            && subkey.verify_bindings(&key.primary_key).is_ok()
            && (subkey.signatures.iter()).any(|binding| binding.key_flags().sign())
    })?;
    Some(SigningKey {
        created: subkey.key.created_at(),
        bindings: subkey.signatures.iter().collect(),
    })
}

impl SigningKey<'_> {
    fn expired_at(&self, time: Option<Timestamp>) -> bool {
        let seconds = |time: Timestamp| u64::from(time.as_secs());
        let bindings = self.bindings.iter();
        let latest = bindings.max_by_key(|binding| binding.created().map(seconds));
        let lifetime = latest.and_then(|binding| binding.key_expiration_time()?.as_secs());
        lifetime.zip(time).is_some_and(|(lifetime, time)| {
            seconds(time) > seconds(self.created) + u64::from(lifetime)
        })
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    use super::*;

    /// Made with GnuPG: each `NAME.sig` signs `SHA256SUMS` with the key in `NAME.asc`.
    fn fixture(name: &str) -> Vec<u8> {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/signatures");
        fs::read(folder.join(name)).unwrap()
    }

    fn check(document: &[u8], signed_by: &str, known: &[&str]) -> Result<Signer, &'static str> {
        let armor = |name| String::from_utf8(fixture(&format!("{name}.asc"))).unwrap();
        let keys: Vec<_> = known.iter().map(armor).collect();
        let keys: Vec<_> = keys.iter().map(String::as_str).collect();
        verify(document, &fixture(&format!("{signed_by}.sig")), &keys)
    }

    #[test]
    fn finds_the_key_and_judges_it_at_the_time_of_signing() {
        let all = ["revoked", "expired", "subkey", "primary"];
        let sums = fixture("SHA256SUMS");
        // The subkey has expired since it signed.
        for (name, expired) in [("primary", false), ("subkey", false), ("expired", true)] {
            assert_eq!(check(&sums, name, &all).unwrap().expired, expired, "{name}");
        }
        assert!(
            check(&sums, "revoked", &all)
                .unwrap_err()
                .contains("revoked")
        );
    }

    #[test]
    fn reads_a_signature_with_or_without_armour() {
        let signature = read_signature(&fixture("primary.sig")).unwrap();
        let armoured = signature.to_armored_bytes(Default::default()).unwrap();
        let binary = pgp::ser::Serialize::to_bytes(&signature).unwrap();
        for bytes in [armoured, binary] {
            assert_eq!(read_signature(&bytes).unwrap(), signature);
        }
    }

    #[test]
    fn refuses_another_key_or_another_document() {
        let sums = fixture("SHA256SUMS");
        assert!(check(&sums, "primary", &["subkey"]).is_err());
        assert!(check(&sums[1..], "primary", &["primary"]).is_err());
        assert!(verify(&sums, b"", &["no key"]).is_err());
    }
}
