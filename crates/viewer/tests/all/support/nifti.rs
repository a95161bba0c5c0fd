//! Writes NIfTI files from the standard's offsets.

use common::Volume;

use super::Desk;

#[derive(Clone)]
pub struct Nifti {
    pub version: usize,
    pub big_endian: bool,
    pub datatype: i64,
    pub frames: Vec<Volume<f64>>,
    /// Each stored axis's step to the left, the back and the head.
    pub sform: Option<[[f64; 3]; 3]>,
    /// The first voxel's place, in the same directions.
    pub origin: [f64; 3],
    /// `b`, `c`, `d` and `qfac`.
    pub qform: Option<[f64; 4]>,
    pub scaling: [f64; 2],
    pub units: i64,
    pub offset: usize,
}

impl Nifti {
    pub fn of(volume: Volume<f64>) -> Self {
        let (sform, frames) =
            (Some([[1.0, 0.0, 0.0], [0.0, 2.0, 0.0], [0.0, 0.0, -3.0]]), vec![volume]);
        Self {
            version: 1,
            big_endian: false,
            datatype: 4,
            frames,
            sform,
            origin: [7.0; 3],
            qform: None,
            scaling: [0.0; 2],
            units: 2,
            offset: 544,
        }
    }

    /// A number of `width` bytes: an integer, or a float if `width` is negative.
    fn number(&self, value: f64, width: isize) -> Vec<u8> {
        let mut bytes = match width {
            -4 => (value as f32).to_le_bytes().to_vec(),
            -8 => value.to_le_bytes().to_vec(),
            _ => (value as i64).to_le_bytes()[..width as usize].to_vec(),
        };
        if self.big_endian {
            bytes.reverse();
        }
        bytes
    }

    pub fn bytes(&self) -> Vec<u8> {
        let mut file = vec![0; self.offset];
        let mut put = |places: [(usize, isize); 2], values: &[f64]| {
            let (at, width) = places[self.version - 1];
            let bytes: Vec<u8> =
                values.iter().flat_map(|&value| self.number(value, width)).collect();
            file[at..at + bytes.len()].copy_from_slice(&bytes);
        };
        let [cols, rows, slices] = self.frames[0].shape().map(|side| side as f64);
        let [b, c, d, qfac] = self.qform.unwrap_or_default();
        let steps = self.sform.unwrap_or_default();
        let row = |axis: usize, sign: f64| {
            [steps[0][axis], steps[1][axis], steps[2][axis], self.origin[axis]].map(|v| v * sign)
        };
        put([(0, 4), (0, 4)], &[[348.0, 540.0][self.version - 1]]);
        put([(40, 2), (16, 8)], &[4.0, cols, rows, slices, self.frames.len() as f64]);
        put([(70, 2), (12, 2)], &[self.datatype as f64]);
        put([(76, -4), (104, -8)], &[qfac, 1.0, 2.0, 3.0]);
        put([(108, -4), (168, 8)], &[self.offset as f64]);
        put([(112, -4), (176, -8)], &self.scaling);
        put([(123, 1), (500, 4)], &[self.units as f64]);
        put([(252, 2), (344, 4)], &[self.qform.is_some().into(), self.sform.is_some().into()]);
        put([(256, -4), (352, -8)], &[b, c, d]);
        put([(280, -4), (400, -8)], &[row(0, -1.0), row(1, -1.0), row(2, 1.0)].concat());
        let (at, magic) = [(344, &b"n+1\0"[..]), (4, b"n+2\0\r\n\x1a\n")][self.version - 1];
        file[at..at + magic.len()].copy_from_slice(magic);
        let width = match self.datatype {
            2 | 256 => 1,
            4 | 512 => 2,
            16 => -4,
            64 => -8,
            1024 | 1280 => 8,
            _ => 4,
        };
        file.extend(
            self.frames
                .iter()
                .flat_map(Volume::as_slice)
                .flat_map(|&voxel| self.number(voxel, width)),
        );
        file
    }

    pub fn desk(&self) -> Desk {
        let desk = Desk::new();
        desk.write("a.nii", self.bytes());
        desk
    }
}
