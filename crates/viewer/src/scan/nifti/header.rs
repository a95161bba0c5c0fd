//! The NIfTI-1 and NIfTI-2 headers, which hold the same fields at different places and widths.

use std::io::Read;

use crate::scan::geometry::{Geometry, Vec3};
use crate::scan::voxels::check_size;
use crate::scan::{Contrast, Linear, NO_ORIENTATION, SPACINGS};

/// Each field's offset, in bytes.
struct Layout {
    version: u8,
    length: usize,
    magic: usize,
    /// The widths of dimensions, of codes and of reals.
    widths: [usize; 3],
    datatype: usize,
    dim: usize,
    dim_info: usize,
    pixdim: usize,
    vox_offset: usize,
    scl_slope: usize,
    cal_max: usize,
    xyzt_units: usize,
    /// `sform_code`, the quaternion, its offsets and the sform's rows follow.
    qform_code: usize,
}

#[rustfmt::skip]
static LAYOUTS: [Layout; 2] = [
    Layout {
        version: 1, length: 348, magic: 344, widths: [2, 2, 4], datatype: 70, dim: 40, dim_info: 39, pixdim: 76,
        vox_offset: 108, scl_slope: 112, cal_max: 124, xyzt_units: 123, qform_code: 252,
    },
    Layout {
        version: 2, length: 540, magic: 4, widths: [8, 4, 8], datatype: 12, dim: 16, dim_info: 524, pixdim: 104,
        vox_offset: 168, scl_slope: 176, cal_max: 192, xyzt_units: 500, qform_code: 344,
    },
];

/// A header starts with its own length, which also shows the byte order.
fn recognise(head: &[u8]) -> Option<(&'static Layout, bool)> {
    let bytes = *head.first_chunk()?;
    let readings = [(u32::from_le_bytes(bytes), false), (u32::from_be_bytes(bytes), true)];
    readings.into_iter().find_map(|(length, big)| {
        Some((LAYOUTS.iter().find(|l| l.length == length as usize)?, big))
    })
}

pub fn starts_header(head: &[u8]) -> bool {
    recognise(head).is_some()
}

pub struct Header {
    bytes: Vec<u8>,
    layout: &'static Layout,
    pub big_endian: bool,
}

impl Header {
    pub fn read(reader: &mut dyn Read) -> Result<Self, String> {
        let mut bytes = vec![0; 4];
        reader.read_exact(&mut bytes).map_err(super::damaged)?;
        let (layout, big_endian) =
            recognise(&bytes).ok_or("does not hold NIfTI; unpack or convert it first")?;
        bytes.resize(layout.length, 0);
        reader.read_exact(&mut bytes[4..]).map_err(super::damaged)?;
        match bytes[layout.magic..] {
            [b'n', b'+' | b'i', digit, 0, ..] if digit == b'0' + layout.version => {
                Ok(Self { bytes, layout, big_endian })
            }
            _ => Err(
                "has no NIfTI signature: it is damaged, or is Analyze 7.5, which is not supported"
                    .into(),
            ),
        }
    }

    pub fn version(&self) -> u8 {
        self.layout.version
    }

    pub fn length(&self) -> u64 {
        self.layout.length as u64
    }

    /// Whether the voxels are in an `.img` file beside this one.
    pub fn is_pair(&self) -> bool {
        self.bytes[self.layout.magic + 1] == b'i'
    }

    pub fn datatype(&self) -> i64 {
        self.integer(self.layout.datatype, 2)
    }

    /// Where the voxels start. Old writers put 0 to mean straight after the header.
    pub fn data_offset(&self) -> Result<u64, String> {
        let at = self.layout.vox_offset;
        let offset =
            if self.version() == 1 { self.reals::<1>(at)[0] } else { self.integer(at, 8) as f64 };
        let least = if self.is_pair() { 0 } else { self.length() + 4 };
        match offset as u64 {
            _ if offset < 0.0 || offset.fract() != 0.0 => {
                Err(format!("is damaged: its voxels start at byte {offset}"))
            }
            0 => Ok(least),
            inside if !self.is_pair() && inside < self.length() => {
                Err("is damaged: its voxels start inside its header".into())
            }
            offset => Ok(offset),
        }
    }

    /// The shape, and the number of frames, which takes in every dimension past the third.
    pub fn dimensions(&self) -> Result<([usize; 3], usize), String> {
        let width = self.layout.widths[0];
        let dim = |index: i64| self.integer(self.layout.dim + index as usize * width, width);
        if !(1..=7).contains(&dim(0)) {
            return Err(format!("is damaged: it claims {} dimensions", dim(0)));
        }
        let side =
            |index: i64| if index > dim(0) { 1 } else { usize::try_from(dim(index)).unwrap_or(0) };
        let (shape, frames) =
            ([1, 2, 3].map(side), (4..=7).map(side).fold(1, usize::saturating_mul));
        check_size(shape, frames).map(|()| (shape, frames))
    }

    pub fn scaling(&self) -> Result<Linear, String> {
        match self.reals(self.layout.scl_slope) {
            [slope, _] if slope == 0.0 || !slope.is_finite() => Ok(Linear::IDENTITY),
            [slope, intercept] if intercept.is_finite() => Ok(Linear { slope, intercept }),
            // Some writers leave an unused intercept as NaN.
            [slope, intercept] if intercept.is_nan() => Ok(Linear { slope, intercept: 0.0 }),
            _ => Err("is damaged: its intercept is infinite".into()),
        }
    }

    pub fn contrast(&self) -> Option<Contrast> {
        let [high, low] = self.reals(self.layout.cal_max);
        Contrast::spanning([low, high])
    }

    /// The sform if it is usable, else the qform, and a note where the choice matters.
    pub fn geometry(&self, shape: [usize; 3]) -> (Geometry, Option<&'static str>) {
        let (sform, qform) = (self.sform(), self.qform());
        let [usable_sform, usable_qform] =
            [sform, qform].map(|form| form.filter(|&steps| Geometry::is_sound(steps)));
        let differ = |a: [Vec3; 3], b: [Vec3; 3]| {
            (0..3).any(|i| (a[i] - b[i]).length() > 0.01 * a[i].length())
        };
        let note = match (usable_sform, usable_qform) {
            (Some(s), Some(q)) if differ(s, q) => {
                Some("The qform and sform disagree; the sform is used")
            }
            (None, Some(_)) if sform.is_some() => Some("The sform is damaged; the qform is used"),
            (None, None) => Some(NO_ORIENTATION),
            _ => None,
        };
        let steps = usable_sform.or(usable_qform);
        // Without one, Analyze's order is the likeliest to come out upright.
        let [x, y, z] = self.pixdims().map(|mm| mm.unwrap_or(1.0));
        let analyze = [Vec3([x, 0.0, 0.0]), Vec3([0.0, -y, 0.0]), Vec3([0.0, 0.0, z])];
        let mut geometry = Geometry::even(steps.unwrap_or(analyze), shape[2]);
        geometry.oriented = steps.is_some();
        geometry.measured = self.pixdims().map(|mm| mm.is_some() || usable_sform.is_some());
        geometry.plane = self.plane(shape, geometry.steps.map(Vec3::length));
        (geometry, note)
    }

    /// The only thin axis, or the declared slice axis, or the only thick one, or else the third.
    fn plane(&self, shape: [usize; 3], spacing: [f64; 3]) -> usize {
        let declared = usize::from(self.bytes[self.layout.dim_info] >> 4 & 3).checked_sub(1);
        let is_thick = |&axis: &usize| {
            let (a, b) = (spacing[(axis + 1) % 3], spacing[(axis + 2) % 3]);
            (a / b - 1.0).abs() < 0.01 && spacing[axis] > 1.1 * a
        };
        (0..3).rfind(|&axis| shape[axis] == 1).or(declared).or((0..3).find(is_thick)).unwrap_or(2)
    }

    fn millimetres(&self) -> f64 {
        let width = if self.version() == 1 { 1 } else { 4 };
        match self.integer(self.layout.xyzt_units, width) & 7 {
            1 => 1000.0,
            3 => 0.001,
            _ => 1.0,
        }
    }

    fn pixdims(&self) -> [Option<f64>; 3] {
        let [_, sides @ ..] = self.reals::<4>(self.layout.pixdim);
        sides.map(|side| Some(side.abs() * self.millimetres()).filter(|mm| SPACINGS.contains(mm)))
    }

    fn sform(&self) -> Option<[Vec3; 3]> {
        let [_, code, real] = self.layout.widths;
        let rows = self.reals::<12>(self.layout.qform_code + 2 * code + 6 * real);
        let step = |i: usize| from_ras([rows[i], rows[4 + i], rows[8 + i]]) * self.millimetres();
        (self.integer(self.layout.qform_code + code, code) > 0).then(|| [0, 1, 2].map(step))
    }

    fn qform(&self) -> Option<[Vec3; 3]> {
        let code = self.layout.widths[1];
        let turn = Vec3(self.reals(self.layout.qform_code + 2 * code));
        let rest = 1.0 - turn.dot(turn);
        let scalar = rest.max(0.0).sqrt();
        let handedness = if self.reals::<1>(self.layout.pixdim)[0] < 0.0 { -1.0 } else { 1.0 };
        let step = |i: usize| {
            let mut axis = Vec3::default();
            axis.0[i] = self.pixdims()[i].unwrap_or(1.0) * if i == 2 { handedness } else { 1.0 };
            // The axis, rotated by the unit quaternion (scalar, turn).
            from_ras((axis + turn.cross(turn.cross(axis) + axis * scalar) * 2.0).0)
        };
        (self.integer(self.layout.qform_code, code) > 0 && rest > -1e-3)
            .then(|| [0, 1, 2].map(step))
    }

    fn integer(&self, at: usize, width: usize) -> i64 {
        let push = |sum: i64, &byte: &u8| sum << 8 | i64::from(byte);
        let bytes = self.bytes[at..at + width].iter();
        let unsigned = if self.big_endian { bytes.fold(0, push) } else { bytes.rfold(0, push) };
        unsigned << (64 - 8 * width) >> (64 - 8 * width)
    }

    fn reals<const N: usize>(&self, at: usize) -> [f64; N] {
        let width = self.layout.widths[2];
        std::array::from_fn(|index| match self.integer(at + index * width, width) {
            bits if width == 4 => f32::from_bits(bits as u32).into(),
            bits => f64::from_bits(bits as u64),
        })
    }
}

/// NIfTI's axes run to the right, the front and the head.
fn from_ras([right, front, head]: [f64; 3]) -> Vec3 {
    Vec3([-right, -front, head])
}
