//! `textencodebase64` and `textdecodebase64`.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::encoding::{from_base64, to_base64};
use super::signature::*;

pub(super) const FUNCTIONS: &[Function] = &[
    Function::new("textencodebase64", &[STRING, STRING], STRING, |call| {
        let bytes = Charset::named(call)?.encode(call.text(0));
        let unfit = || Fault::argument(0, "it has characters that the encoding lacks");
        bytes.map(to_base64).ok_or_else(unfit)
    }),
    Function::new("textdecodebase64", &[STRING, STRING], STRING, |call| {
        let text = Charset::named(call)?.decode(&from_base64(call, 0)?);
        let text = text.filter(|text| !text.contains(char::REPLACEMENT_CHARACTER));
        let unfit = || Fault::argument(0, "it has bytes that the encoding does not define");
        text.map(Into::into).ok_or_else(unfit)
    }),
];

/// Terraform follows IANA's names. `encoding_rs` follows the web's, which differ for these.
enum Charset {
    /// Each byte up to this one is the character of the same number.
    Direct(u8),
    /// Big-endian after a byte order mark, unless the mark says otherwise.
    MarkedUtf16,
    Other(&'static Encoding),
}

impl Charset {
    fn named(call: &Call) -> Outcome<Self> {
        let name = call.text(1).trim().to_ascii_lowercase();
        match (
            name.as_str(),
            Encoding::for_label_no_replacement(name.as_bytes()),
        ) {
            ("us-ascii" | "ansi_x3.4-1968" | "us", _) => Ok(Self::Direct(0x7f)),
            ("utf-16", _) => Ok(Self::MarkedUtf16),
            (name, Some(encoding)) if encoding == WINDOWS_1252 && !name.contains("1252") => {
                Ok(Self::Direct(0xff))
            }
            (_, Some(encoding)) => Ok(Self::Other(encoding)),
            (name, None) => {
                Err(Fault::argument(1, "the encoding is not supported")
                    .quoting(format!("{name:?}")))
            }
        }
    }

    fn encode(&self, text: &str) -> Option<Vec<u8>> {
        let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| {
            Some(text.encode_utf16().flat_map(order).collect())
        };
        match *self {
            Self::Direct(last) => text
                .chars()
                .map(|c| u8::try_from(c).ok().filter(|byte| *byte <= last))
                .collect(),
            _ if text.is_empty() => Some(Vec::new()),
            Self::MarkedUtf16 => utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
            Self::Other(encoding) if encoding == UTF_16BE => utf16(text, u16::to_be_bytes),
            Self::Other(encoding) if encoding == UTF_16LE => utf16(text, u16::to_le_bytes),
            Self::Other(encoding) => match encoding.encode(text) {
                (bytes, _, false) => Some(bytes.into_owned()),
                _ => None,
            },
        }
    }

    fn decode(&self, bytes: &[u8]) -> Option<String> {
        let (encoding, bytes) = match *self {
            Self::Direct(last) => {
                return bytes
                    .iter()
                    .map(|&byte| (byte <= last).then_some(char::from(byte)))
                    .collect();
            }
            Self::MarkedUtf16 => match Encoding::for_bom(bytes) {
                Some((encoding, length)) if encoding != UTF_8 => (encoding, &bytes[length..]),
                _ => (UTF_16BE, bytes),
            },
            Self::Other(encoding) => (encoding, bytes),
        };
        let text = encoding.decode_without_bom_handling_and_without_replacement(bytes);
        text.map(Into::into)
    }
}
