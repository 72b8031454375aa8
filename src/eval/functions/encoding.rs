//! Base64 and URL encodings.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::{GeneralPurpose, PAD};
use flate2::read::MultiGzDecoder;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::eval::limits::STRING_BYTES;
use crate::value::Value;

use super::gzip;
use super::signature::*;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    PAD.with_decode_allow_trailing_bits(true),
);

const QUERY_RESERVED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b' ')
    .remove(b'-')
    .remove(b'_')
    .remove(b'.')
    .remove(b'~');

pub(super) const FUNCTIONS: &[Function] = &[
    Function::new("base64encode", &[STRING], STRING, |call| {
        Ok(to_base64(call.text(0)))
    }),
    Function::new("base64decode", &[STRING], STRING, |call| {
        to_text(from_base64(call, 0)?)
    }),
    Function::new("base64gzip", &[STRING], STRING, |call| {
        Ok(to_base64(gzip::compress(call.text(0).as_bytes())))
    }),
    Function::new("base64gunzip", &[STRING], STRING, gunzip),
    Function::new("urlencode", &[STRING], STRING, |call| {
        let encoded = utf8_percent_encode(call.text(0), QUERY_RESERVED).to_string();
        Ok(encoded.replace(' ', "+").into())
    }),
    Function::new("urldecode", &[STRING], STRING, urldecode),
];

pub(super) fn to_base64(bytes: impl AsRef<[u8]>) -> Value {
    BASE64.encode(bytes).into()
}

/// Line breaks are allowed anywhere.
pub(super) fn decode_base64(text: &str) -> Option<Vec<u8>> {
    BASE64.decode(text.replace(['\r', '\n'], "")).ok()
}

pub(super) fn from_base64(call: &Call, position: usize) -> Outcome<Vec<u8>> {
    decode_base64(call.text(position))
        .ok_or_else(|| Fault::argument(position, "it is not valid base64"))
}

pub(super) fn to_text(bytes: Vec<u8>) -> Outcome {
    let text = String::from_utf8(bytes).map_err(|_| Fault::new("the result is not valid UTF-8"));
    Ok(text?.into())
}

fn gunzip(call: &Call) -> Outcome {
    let (packed, mut bytes) = (from_base64(call, 0)?, Vec::new());
    let mut reader = MultiGzDecoder::new(&packed[..]).take(STRING_BYTES.max as u64 + 1);
    (reader.read_to_end(&mut bytes))
        .map_err(|_| Fault::argument(0, "it is not valid gzip data"))?;
    STRING_BYTES.check(bytes.len())?;
    to_text(bytes)
}

fn urldecode(call: &Call) -> Outcome {
    let text = call.text(0).replace('+', " ");
    let escape = |after: &str| after.bytes().take(2).filter(u8::is_ascii_hexdigit).count() == 2;
    if !text.split('%').skip(1).all(escape) {
        return Err(Fault::argument(
            0,
            "each `%` must be followed by two hexadecimal digits",
        ));
    }
    to_text(percent_decode_str(&text).collect())
}
