//! Regions' surfaces as binary STL, in millimetres and in LPS.

use std::collections::HashSet;
use std::io::{self, Write};

use hw5_grids::Mesh;

use super::batch::Batch;
use super::region_saving::{RegionForm, RegionSaving, RegionWriter, Segment};
use super::request::Request;
use crate::scan::memory::check_room;
use crate::scan::{Acquisition, Error, ErrorKind, Fault};
use crate::space::{Stack, Vec3};

pub const WRITER: RegionWriter = RegionWriter { form: RegionForm::Surfaces, write };

/// 3D Slicer looks for the last word. A header that starts with `solid` would be taken for text.
const HEADER: &str = "Surfaces of regions, in millimetres. SPACE=LPS";
/// That is a file of 6.7 GB.
const MAX_TRIANGLES: usize = 1 << 27;
/// At the peak of making a mesh, for each face of a voxel.
const BYTES_A_FACE: usize = 160;
/// In millimetres, far below any voxel and above the rounding of programs that join vertices.
const NUDGE: f32 = 1e-5;

/// A region's vertices as the file has them, and its triangles.
struct Surface(Vec<[f32; 3]>, Vec<[u32; 3]>);

pub fn refuse(request: Request) -> Result<Acquisition, Error> {
    let cause =
        "is a surface, which is written but never read; open the regions that it was made from";
    Err(Fault::new(ErrorKind::NotAnImage, cause).in_file(request.path))
}

fn write(saving: RegionSaving, batch: &mut Batch) -> Result<Vec<String>, Error> {
    let RegionSaving { segments, geometry, path, progress, .. } = saving;
    let faces: usize = segments.iter().map(|segment| segment.voxels.outer_faces()).sum();
    if faces == 0 {
        let cause = "would be empty, as no region has a voxel";
        return Err(Fault::new(ErrorKind::OutOfRange, cause).in_file(path));
    }
    // A surface has about two triangles for each face.
    if 2 * faces > MAX_TRIANGLES {
        return Err(saving.too_large(&format!("{MAX_TRIANGLES} triangles")));
    }
    check_room(faces.saturating_mul(BYTES_A_FACE)).map_err(|fault| fault.in_file(path))?;

    progress.begin(segments.len());
    let mut surfaces = Vec::new();
    for segment in segments {
        progress.go_on().map_err(|fault| fault.in_file(path))?;
        surfaces.push(Surface::of(segment, &geometry.stack));
        progress.advance(1);
    }
    if surfaces.len() > 1 {
        keep_apart(&mut surfaces);
    }
    let count: usize = surfaces.iter().map(|Surface(_, triangles)| triangles.len()).sum();
    batch.write(path, |out| {
        write!(out, "{HEADER:80}")?;
        out.write_all(&(count as u32).to_le_bytes())?;
        surfaces.iter().try_for_each(|surface| surface.write(out))
    })?;

    let mut doubts = Vec::new();
    if geometry.space.is_none() {
        doubts.push("Left and right are unknown, so the surface may be a mirror image".into());
    }
    Ok(doubts)
}

/// STL joins triangles by their corners' places. Two regions that shared an edge would not be closed.
fn keep_apart(surfaces: &mut [Surface]) {
    let mut taken = HashSet::new();
    for vertex in surfaces.iter_mut().flat_map(|Surface(vertices, _)| vertices) {
        while !taken.insert(vertex.map(f32::to_bits)) && vertex[0].is_finite() {
            vertex[0] = (vertex[0] + NUDGE).next_up();
        }
    }
}

impl Surface {
    fn of(segment: &Segment, stack: &Stack) -> Self {
        // The change between the world and LPS is its own inverse.
        let in_lps = |index| Vec3::from_lps(stack.world_at(Vec3(index)).0).0;
        let Mesh { vertices, triangles } = segment.voxels.mesh().placed(in_lps);
        // Adding zero turns -0 into 0.
        Self(vertices.into_iter().map(|at| at.map(|mm| mm as f32 + 0.0)).collect(), triangles)
    }

    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut bytes = Vec::new();
        for triangles in self.1.chunks(1 << 12) {
            for triangle in triangles {
                let corners = triangle.map(|vertex| self.0[vertex as usize]);
                let [a, b, c] = corners.map(|corner| Vec3(corner.map(f64::from)));
                let normal = Some((b - a).cross(c - a).unit()).filter(|way| way.is_finite());
                let normal = normal.unwrap_or_default().0.map(|part| part as f32);
                for part in normal.iter().chain(corners.as_flattened()) {
                    bytes.extend(part.to_le_bytes());
                }
                bytes.extend([0, 0]);
            }
            out.write_all(&bytes)?;
            bytes.clear();
        }
        Ok(())
    }
}
