//! Telling HE-AAC that does not declare itself, as from web radio, from the AAC-LC that it is built on.
//!
//! An LC decoder plays it with no treble, which would give wrong levels with no error.

/// Its LC part has half the rate, so it is never over this.
pub(super) const HIGHEST_CORE_RATE: u32 = 24_000;

/// Whether an AAC packet ends with a fill element of band replication data. One in fifty others does by chance.
pub(super) fn seems_replicated(packet: &[u8]) -> bool {
    const FILL: usize = 0b110;
    const REPLICATION: [usize; 2] = [0b1101, 0b1110];
    const LONG_COUNT: usize = 15;
    let bits = |start: usize, count: usize| {
        (start..start + count).fold(0, |value, at| value << 1 | usize::from(packet[at / 8] >> (7 - at % 8) & 1))
    };
    // Three ones close the packet, and zeros fill its last byte.
    let end = packet.last().and_then(|last| (8 * packet.len()).checked_sub(last.trailing_zeros() as usize + 3));
    let is_element_of = |bytes: usize| {
        let (header, width) = match bytes.checked_sub(LONG_COUNT) {
            None => (FILL << 4 | bytes, 7),
            Some(more) => ((FILL << 4 | LONG_COUNT) << 8 | (more + 1), 15),
        };
        let start = end.and_then(|end| end.checked_sub(8 * bytes + width));
        start.is_some_and(|start| bits(start, width) == header && REPLICATION.contains(&bits(start + width, 4)))
    };
    (2..LONG_COUNT + 255).any(is_element_of)
}
