/// Bytes as text, after RFC 4648.
pub fn base64(bytes: &[u8]) -> String {
    const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let digits = |group: &[u8]| {
        let word = group
            .iter()
            .zip([16, 8, 0])
            .fold(0, |word, (&byte, shift)| word | usize::from(byte) << shift);
        [0, 1, 2, 3].map(|place| {
            char::from(if place <= group.len() {
                DIGITS[word >> (18 - 6 * place) & 63]
            } else {
                b'='
            })
        })
    };
    bytes.chunks(3).flat_map(digits).collect()
}
