//! Writes the blocks of RFC 1951, each in whichever form is smallest.

use super::huffman::Code;
use super::matcher::Token;

const END_OF_BLOCK: usize = 256;
const LENGTH_CODE_ORDER: [usize; 19] = [
    16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15,
];

pub(super) struct Bits {
    bytes: Vec<u8>,
    /// How many bits of the last byte are still free.
    free: usize,
}

impl Bits {
    pub fn after(bytes: &[u8]) -> Self {
        let (bytes, free) = (bytes.to_vec(), 0);
        Self { bytes, free }
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    fn push(&mut self, value: usize, count: usize) {
        for bit in (0..count).map(|shift| (value >> shift) as u8 & 1) {
            match self.bytes.last_mut().filter(|_| self.free > 0) {
                Some(last) => *last |= bit << (8 - self.free),
                None => self.bytes.push(bit),
            }
            self.free = (self.free + 7) % 8;
        }
    }

    fn push_symbol(&mut self, code: &Code, symbol: Symbol) {
        self.push(code.patterns[symbol.index], code.lengths[symbol.index]);
        self.push(symbol.extra, symbol.extra_bits);
    }
}

#[derive(Clone, Copy)]
struct Symbol {
    index: usize,
    extra: usize,
    extra_bits: usize,
}

impl Symbol {
    fn new(index: usize, extra: usize, extra_bits: usize) -> Self {
        Self {
            index,
            extra,
            extra_bits,
        }
    }

    /// Lengths and distances keep their leading bits in the symbol and the rest as extra bits.
    fn scaled(first: usize, value: usize, kept: usize) -> Self {
        let extra_bits = (value.max(1).ilog2() as usize).saturating_sub(kept);
        Self::new(
            first + (extra_bits << kept) + (value >> extra_bits),
            value,
            extra_bits,
        )
    }
}

/// The symbol for a byte or a length, and the one for its distance.
fn symbols(token: &Token) -> (Symbol, Option<Symbol>) {
    match *token {
        Token::Byte(byte) => (Symbol::new(byte.into(), 0, 0), None),
        Token::Copy { length, distance } => {
            let length = match length {
                258 => Symbol::new(285, 0, 0),
                _ => Symbol::scaled(257, length - 3, 2),
            };
            (length, Some(Symbol::scaled(0, distance - 1, 1)))
        }
    }
}

/// How often each symbol occurs, and how many extra bits they have together.
fn tally(alphabet: usize, symbols: impl Iterator<Item = Symbol>) -> (Vec<usize>, usize) {
    let (mut counts, mut extra_bits) = (vec![0; alphabet], 0);
    for symbol in symbols {
        counts[symbol.index] += 1;
        extra_bits += symbol.extra_bits;
    }
    (counts, extra_bits)
}

pub(super) fn write_stored(bits: &mut Bits, data: &[u8], last: bool) {
    bits.push(last.into(), 3);
    bits.free = 0;
    bits.push(data.len(), 16);
    bits.push(!data.len(), 16);
    bits.bytes.extend(data);
}

pub(super) fn write(bits: &mut Bits, tokens: &[Token], raw: Option<&[u8]>) {
    let end = (Symbol::new(END_OF_BLOCK, 0, 0), None);
    let all: Vec<_> = tokens.iter().map(symbols).chain([end]).collect();
    let (literals, length_bits) = tally(286, all.iter().map(|pair| pair.0));
    let (mut distances, distance_bits) = tally(30, all.iter().filter_map(|pair| pair.1));
    if distances.iter().all(|count| *count == 0) {
        // A block must describe at least one distance.
        distances[0] = 1;
    }
    let size = |[literal, distance]: &[Code; 2]| {
        3 + literal.cost(&literals) + distance.cost(&distances) + length_bits + distance_bits
    };
    let (fixed, custom) = (
        fixed_codes(),
        [&literals, &distances].map(|c| Code::optimal(c, 15)),
    );
    let header = Header::describing(&custom);
    let (fixed_size, custom_size) = (size(&fixed), size(&custom) + header.size);
    let storable = raw.filter(|raw| raw.len() <= u16::MAX.into());
    if let Some(raw) = storable.filter(|raw| (raw.len() + 5) * 8 < fixed_size.min(custom_size)) {
        return write_stored(bits, raw, false);
    }
    let [literal_code, distance_code] = if custom_size < fixed_size {
        bits.push(0b100, 3);
        header.write(bits, &custom);
        &custom
    } else {
        bits.push(0b010, 3);
        &fixed
    };
    for (literal, distance) in all {
        bits.push_symbol(literal_code, literal);
        if let Some(distance) = distance {
            bits.push_symbol(distance_code, distance);
        }
    }
}

fn fixed_codes() -> [Code; 2] {
    let length = |symbol| match symbol {
        144..256 => 9,
        256..280 => 7,
        _ => 8,
    };
    [(0..288).map(length).collect(), vec![5; 30]].map(Code::from_lengths)
}

/// The lengths of a block's own codes, themselves run-length and Huffman coded.
struct Header {
    runs: Vec<Symbol>,
    code: Code,
    listed: usize,
    size: usize,
}

impl Header {
    fn describing([literal, distance]: &[Code; 2]) -> Self {
        let mut runs = Vec::new();
        for run in [literal.used_lengths(), distance.used_lengths()]
            .concat()
            .chunk_by(usize::eq)
        {
            push_run(&mut runs, run[0], run.len());
        }
        let (counts, extra_bits) = tally(19, runs.iter().copied());
        let code = Code::optimal(&counts, 7);
        let last = LENGTH_CODE_ORDER
            .iter()
            .rposition(|&symbol| counts[symbol] > 0);
        let listed = last.unwrap_or(0).max(3) + 1;
        let size = 5 + 5 + 4 + 3 * listed + code.cost(&counts) + extra_bits;
        Self {
            runs,
            code,
            listed,
            size,
        }
    }

    fn write(&self, bits: &mut Bits, [literal, distance]: &[Code; 2]) {
        bits.push(literal.used_lengths().len() - 257, 5);
        bits.push(distance.used_lengths().len() - 1, 5);
        bits.push(self.listed - 4, 4);
        for &symbol in &LENGTH_CODE_ORDER[..self.listed] {
            bits.push(self.code.lengths[symbol], 3);
        }
        self.runs
            .iter()
            .for_each(|run| bits.push_symbol(&self.code, *run));
    }
}

fn push_run(runs: &mut Vec<Symbol>, length: usize, total: usize) {
    let mut left = total;
    while left > 0 {
        let (symbol, covered) = match (length, left) {
            (0, 11..) => (Symbol::new(18, left.min(138) - 11, 7), left.min(138)),
            (0, 3..) => (Symbol::new(17, left - 3, 3), left),
            (_, 3..) if left < total => (Symbol::new(16, left.min(6) - 3, 2), left.min(6)),
            _ => (Symbol::new(length, 0, 0), 1),
        };
        runs.push(symbol);
        left -= covered;
    }
}
