//! The surface of a set of voxels, as triangles.
//!
//! Marching cubes puts a vertex between each voxel of the set and each neighbour outside it. A vertex
//! only ever slides along the line between those two centres. So smoothing cannot pull a thin part
//! through itself, or two vertices into one.

mod cases;
mod march;
mod smooth;
mod triangles;

use super::voxel_set::VoxelSet;
use march::Net;
pub use triangles::Mesh;

impl VoxelSet {
    /// Its smooth, closed surface, where a voxel's centre is at its column, row and slice.
    ///
    /// The centres of the set's voxels are inside it, and all others are outside, so nothing thin
    /// vanishes. Each closed piece of it holds the volume of its voxels, to one part in a million.
    /// Every edge has two triangles, and no two vertices are at one place: voxels that touch only by
    /// an edge or a corner are kept apart.
    ///
    /// ```
    /// use hw5_grids::{Volume, VoxelSet};
    ///
    /// let cube = VoxelSet::from_volume(&Volume::filled([5; 3], ()), |()| true);
    /// let mesh = cube.mesh();
    /// assert!((mesh.volume() - 125.0).abs() < 1e-3);
    /// assert_eq!(mesh.triangles.len(), 2 * mesh.vertices.len() - 4);
    /// ```
    ///
    /// # Panics
    /// If its voxels have 2³² outer faces or more, or a slice of the box around it does not fit in memory.
    pub fn mesh(&self) -> Mesh {
        let net = Net::around(self);
        let mut shifts = smooth::smooth_shifts(&net.links);
        let shells = net.shells();
        for shell in &shells {
            smooth::restore_volume(shell, &net.faces, &mut shifts);
        }
        let vertices = net.faces.iter().zip(shifts).map(|(face, shift)| face.place(shift));
        Mesh { vertices: vertices.collect(), triangles: net.triangles }
    }
}
