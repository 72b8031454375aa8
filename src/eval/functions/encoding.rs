//! Base64, URL and CSV encodings.

use base64::Engine;
use base64::engine::general_purpose::{GeneralPurpose, PAD};

use crate::value::Value;

use super::signature::*;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    PAD.with_decode_allow_trailing_bits(true),
);

pub(super) const FUNCTIONS: &[Function] = &[
    Function::new("base64encode", &[STRING], STRING, |call| {
        Ok(to_base64(call.text(0)))
    }),
    Function::new("base64decode", &[STRING], STRING, |call| {
        to_text(from_base64(call, 0)?)
    }),
];

pub(super) fn to_base64(bytes: impl AsRef<[u8]>) -> Value {
    BASE64.encode(bytes).into()
}

/// Line breaks are allowed anywhere.
pub(super) fn from_base64(call: &Call, position: usize) -> Outcome<Vec<u8>> {
    let text = call.text(position).replace(['\r', '\n'], "");
    (BASE64.decode(text)).map_err(|_| Fault::argument(position, "it is not valid base64"))
}

pub(super) fn to_text(bytes: Vec<u8>) -> Outcome {
    let text = String::from_utf8(bytes).map_err(|_| Fault::new("the result is not valid UTF-8"));
    Ok(text?.into())
}
