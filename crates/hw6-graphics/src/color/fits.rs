//! Least-squares fits to the colour maps that Stéfan van der Walt and Nathaniel Smith designed for
//! Matplotlib.

/// For red, green and blue from 0 to 255, the coefficients of a polynomial in a value that runs from
/// -1 to 1, highest power first.
pub(super) type Polynomials = [[f64; 9]; 3];

pub(super) const VIRIDIS: Polynomials = [
    [87.6, 132.5, -186.3, -307.6, 59.3, 293.4, 169.0, -24.0, 31.8],
    [-14.3, 13.5, 45.3, -20.5, -60.4, 3.0, 1.1, 119.1, 144.1],
    [149.3, 72.3, -176.2, -10.2, 33.7, -60.9, -86.2, -25.0, 140.5],
];
pub(super) const INFERNO: Polynomials = [
    [116.9, -0.6, -119.9, 32.7, 16.8, -92.3, -74.1, 184.6, 186.9],
    [-84.5, 95.5, 110.2, -188.3, -58.3, 117.6, 102.9, 104.9, 55.1],
    [24.2, -417.9, -137.6, 714.1, 266.0, -110.2, -155.1, -108.0, 85.7],
];
pub(super) const PLASMA: Polynomials = [
    [-39.6, 50.6, 60.0, -89.4, -38.8, 32.6, -58.2, 118.9, 203.1],
    [73.8, 70.2, -230.0, -93.0, 239.2, -3.3, -26.7, 148.6, 71.5],
    [-157.3, -24.8, 368.3, 44.9, -279.2, 49.3, 34.2, -117.9, 120.0],
];
