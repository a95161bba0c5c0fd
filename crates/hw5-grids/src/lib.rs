//! The hw5-grids crate.
