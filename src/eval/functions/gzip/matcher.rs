//! Finds repeated text, preferring a longer match that starts one byte later.

const WINDOW: usize = 1 << 15;
const HASH_BITS: u32 = 17;
const SHORTEST: usize = 4;
const LONGEST: usize = 258;
/// A match of the shortest length is not worth a longer distance than this.
const NEAR: usize = 4096;
/// A match this long is taken without looking one byte further.
const HASTY: usize = 16;
/// A match this long ends the search.
const AMPLE: usize = 128;
const CANDIDATES: usize = 128;
const BLOCK_TOKENS: usize = 1 << 14;

#[derive(Clone, Copy)]
pub(super) enum Token {
    Byte(u8),
    Copy { length: usize, distance: usize },
}

struct Matcher<'a> {
    data: &'a [u8],
    /// The latest position with each hash.
    latest: Vec<Option<usize>>,
    /// For each recent position, the one before it with the same hash.
    earlier: Vec<Option<usize>>,
    /// Go holds two windows of input at a time, and cannot see what lies before them.
    horizon: usize,
}

/// Gives `emit` the tokens of each block, and its bytes if it may be stored as it is.
pub(super) fn each_block(data: &[u8], mut emit: impl FnMut(&[Token], Option<&[u8]>)) {
    let mut matcher = Matcher {
        data,
        latest: vec![None; 1 << HASH_BITS],
        earlier: vec![None; WINDOW],
        horizon: 0,
    };
    let (mut tokens, mut start, mut position) = (Vec::new(), 0, 0);
    let mut current = matcher.visit(0, 0);
    while let Some(&byte) = data.get(position) {
        let length = current.map_or(0, |(length, _)| length);
        let next = matcher.visit(position + 1, length);
        match current.filter(|_| next.is_none_or(|(longer, _)| longer <= length)) {
            Some((length, distance)) => {
                tokens.push(Token::Copy { length, distance });
                (position + 2..position + length).for_each(|inside| matcher.index(inside));
                position += length;
            }
            None => {
                tokens.push(Token::Byte(byte));
                position += 1;
            }
        }
        let copied = matches!(tokens.last(), Some(Token::Copy { .. }));
        if tokens.len() == BLOCK_TOKENS || position == data.len() {
            emit(
                &tokens,
                (start >= matcher.horizon).then(|| &data[start..position]),
            );
            tokens.clear();
            start = position;
        }
        current = if copied {
            matcher.visit(position, 0)
        } else {
            next
        };
    }
}

impl Matcher<'_> {
    fn index(&mut self, position: usize) {
        let word = self.data.get(position..).and_then(<[u8]>::first_chunk);
        let hash = word.map(|word| u32::from_be_bytes(*word).wrapping_mul(0x1e35_a7bd));
        let slot = hash.map(|hash| &mut self.latest[(hash >> (32 - HASH_BITS)) as usize]);
        self.earlier[position % WINDOW] = slot.and_then(|slot| slot.replace(position));
    }

    /// Indexes a position, and finds the length and distance of a match that may beat `rival`.
    fn visit(&mut self, position: usize, rival: usize) -> Option<(usize, usize)> {
        let held = self.horizon + 2 * WINDOW;
        if held < self.data.len() && position + SHORTEST + LONGEST > held {
            self.horizon += WINDOW;
        }
        self.index(position);
        let ahead = &self.data[position..self.data.len().min(position + LONGEST)];
        if rival >= HASTY || ahead.len() <= rival {
            return None;
        }
        let oldest = position.saturating_sub(WINDOW).max(self.horizon);
        let older =
            |&candidate: &usize| self.earlier[candidate % WINDOW].filter(|_| candidate > oldest);
        let candidates = std::iter::successors(self.earlier[position % WINDOW], older);
        let mut best: Option<(usize, usize)> = None;
        for candidate in candidates.take_while(|c| *c >= oldest).take(CANDIDATES) {
            let pairs = self.data[candidate..].iter().zip(ahead);
            let (length, distance) = (
                pairs.take_while(|(a, b)| a == b).count(),
                position - candidate,
            );
            let worthwhile = length > SHORTEST || (length == SHORTEST && distance <= NEAR);
            if worthwhile && best.is_none_or(|(best, _)| length > best) {
                best = Some((length, distance));
                if length >= AMPLE.min(ahead.len()) {
                    break;
                }
            }
        }
        best
    }
}
