//! Prefix codes of bounded length.

pub(super) struct Code {
    /// In bits, by symbol. Zero for a symbol that has no code.
    pub lengths: Vec<usize>,
    /// Reversed, since the stream is filled from the low bit.
    pub patterns: Vec<usize>,
}

impl Code {
    /// The canonical code with these lengths.
    pub fn from_lengths(lengths: Vec<usize>) -> Self {
        let (mut patterns, mut next) = (vec![0; lengths.len()], 0usize);
        for length in 1..=15 {
            for (pattern, _) in patterns
                .iter_mut()
                .zip(&lengths)
                .filter(|(_, l)| **l == length)
            {
                *pattern = next.reverse_bits() >> (usize::BITS as usize - length);
                next += 1;
            }
            next <<= 1;
        }
        Self { lengths, patterns }
    }

    /// The package-merge algorithm. Of equal weights, a package comes before a leaf.
    pub fn optimal(counts: &[usize], longest: usize) -> Self {
        let mut symbols: Vec<usize> = (0..counts.len()).filter(|&s| counts[s] > 0).collect();
        symbols.sort_by_key(|&symbol| counts[symbol]);
        let leaves = || symbols.iter().map(|&symbol| (counts[symbol], true));
        let mut levels: Vec<Vec<(usize, bool)>> = Vec::new();
        for _ in 0..longest.min(symbols.len().max(2) - 1) {
            let pairs = levels
                .last()
                .into_iter()
                .flat_map(|below| below.chunks_exact(2));
            let packages = pairs.map(|pair| (pair[0].0 + pair[1].0, false));
            let mut level: Vec<_> = packages.chain(leaves()).collect();
            level.sort_unstable();
            levels.push(level);
        }
        let (mut lengths, mut wanted) = (vec![0; counts.len()], 2 * symbols.len().max(2) - 2);
        for level in levels.iter().rev() {
            let taken = level.iter().take(wanted).filter(|(_, leaf)| *leaf).count();
            symbols[..taken]
                .iter()
                .for_each(|&symbol| lengths[symbol] += 1);
            wanted = 2 * (wanted - taken);
        }
        Self::from_lengths(lengths)
    }

    /// How many bits symbols with these counts take.
    pub fn cost(&self, counts: &[usize]) -> usize {
        counts
            .iter()
            .zip(&self.lengths)
            .map(|(count, length)| count * length)
            .sum()
    }

    /// The lengths up to the last symbol that has a code.
    pub fn used_lengths(&self) -> &[usize] {
        let last = self.lengths.iter().rposition(|length| *length > 0);
        &self.lengths[..last.map_or(0, |last| last + 1)]
    }
}
