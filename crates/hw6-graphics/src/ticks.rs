//! Round numbers for an axis or a colour bar.

/// Up to `most` round numbers from `low` to `high`, a step of 1, 2 or 5 times a power of ten apart.
///
/// They print without stray digits. There are none unless `low` is below `high` and both are finite.
///
/// ```
/// assert_eq!(hw6_graphics::round_ticks(-0.13, 0.72, 5), [0.0, 0.2, 0.4, 0.6]);
/// ```
pub fn round_ticks(low: f64, high: f64, most: usize) -> Vec<f64> {
    let least_step = (high - low) / (most as f64 + 1.0);
    if !(least_step > 0.0 && least_step.is_normal()) {
        return Vec::new();
    }
    let exponent = least_step.log10().floor() as i32;
    let multiples = |digits: i64| {
        let step = digits as f64 * 10f64.powi(exponent);
        let first = (low / step - 1e-9).ceil() as i64;
        let last = (high / step + 1e-9).floor() as i64;
        (i128::from(first)..i128::from(last) + 1, i128::from(digits))
    };
    let mut choices = [1, 2, 5, 10, 20, 50, 100, 200].into_iter().map(multiples);
    let (range, digits) =
        choices.find(|(range, _)| range.end - range.start <= most as i128).unwrap_or((0..0, 1));
    // Reading the decimal gives the nearest float, where multiplying would not.
    range.filter_map(|multiple| format!("{}e{exponent}", multiple * digits).parse().ok()).collect()
}
