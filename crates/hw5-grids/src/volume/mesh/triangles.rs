//! A surface of triangles, and the volume within it.

/// Closed surfaces of triangles.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    /// The corners of the triangles.
    pub vertices: Vec<[f64; 3]>,
    /// The numbers of each one's vertices. They go anticlockwise as seen from outside, if the axes
    /// are right-handed.
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    /// The volume within it.
    ///
    /// # Panics
    /// If a triangle names a vertex that is not there.
    pub fn volume(&self) -> f64 {
        volume_within(&self.triangles, |vertex| self.vertices[vertex as usize])
    }

    /// The mesh with each vertex moved. If that mirrors it, its triangles turn to face outward again.
    ///
    /// ```
    /// use hw5_grids::{Run, VoxelSet};
    ///
    /// let dot = VoxelSet::from_runs([1; 3], [Run { cols: 0..1, row: 0, slice: 0 }]);
    /// let mirrored = dot.mesh().placed(|[x, y, z]| [-2.0 * x, y, 3.0 * z]);
    /// assert!((mirrored.volume() - 6.0).abs() < 1e-4);
    /// ```
    ///
    /// # Panics
    /// As [`volume`](Self::volume) does.
    #[must_use]
    pub fn placed(mut self, place: impl Fn([f64; 3]) -> [f64; 3]) -> Self {
        for vertex in &mut self.vertices {
            *vertex = place(*vertex);
        }
        if self.volume() < 0.0 {
            self.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
        self
    }
}

/// The sum of the prisms between each triangle and a plane across the first axis.
pub(super) fn volume_within(triangles: &[[u32; 3]], place: impl Fn(u32) -> [f64; 3]) -> f64 {
    let Some(first) = triangles.first() else { return 0.0 };
    let base = place(first[0])[0];
    let prisms = triangles.iter().map(|&[a, b, c]| {
        let (a, b, c) = (place(a), place(b), place(c));
        let twice_area = (b[1] - a[1]) * (c[2] - a[2]) - (b[2] - a[2]) * (c[1] - a[1]);
        twice_area * (a[0] + b[0] + c[0] - 3.0 * base)
    });
    prisms.sum::<f64>() / 6.0
}
