//! A gzip compressor whose output is byte for byte that of Terraform's `base64gzip`.
//!
//! Any valid stream would unpack alike, but the result usually becomes a server's user data, where
//! one differing byte is a change that may replace the server. So every choice that the format
//! leaves open (matches, code lengths, kinds of block) is made as Go's library makes it.
//! `flate2`'s backends choose as zlib or miniz do, and none can be set to choose as Go does.

mod block;
mod huffman;
mod matcher;

use block::Bits;

/// No name, no time, and an unknown operating system.
const HEADER: [u8; 10] = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff];

pub(super) fn compress(data: &[u8]) -> Vec<u8> {
    let mut bits = Bits::after(&HEADER);
    matcher::each_block(data, |tokens, raw| block::write(&mut bits, tokens, raw));
    // Terraform flushes and then closes, and each adds an empty block.
    block::write_stored(&mut bits, &[], false);
    block::write_stored(&mut bits, &[], true);
    let mut bytes = bits.into_bytes();
    bytes.extend(crc32fast::hash(data).to_le_bytes());
    bytes.extend((data.len() as u32).to_le_bytes());
    bytes
}
