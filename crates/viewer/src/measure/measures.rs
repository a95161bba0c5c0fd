//! The measures by which a scan is checked, and their columns.

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Measure {
    Shape,
    Spacing,
    Tilt,
    Median,
    MaskVolume,
    MaskOutside,
    MaskMedian,
    Dice,

    Snr,
    AirSnr,
    Ghost,
    Ringing,
    /// Along this axis of the grid.
    Bias(usize),
    Centre,
    Contrast,
    Skull,
    Wrap,
    CutX,
    CutY,
    CutTop,
    CutBottom,
    Likeness,
    MaskShare,
    MaskMissing,
    MaskEdge,
}

impl Measure {
    /// Whether the fault that this measure shows would make the other unusual too.
    pub fn explains(self, other: Self) -> bool {
        let is_of_mask = matches!(self, Self::MaskShare | Self::MaskMissing | Self::MaskEdge);
        let is_of_field = matches!(
            self,
            Self::Likeness | Self::Wrap | Self::CutX | Self::CutY | Self::CutTop | Self::CutBottom
        );
        match other {
            Self::MaskMedian => true,
            Self::Median => !is_of_mask,
            Self::MaskVolume => is_of_mask || is_of_field,
            Self::Shape | Self::MaskOutside => is_of_field,
            _ => false,
        }
    }
}

pub struct Column {
    pub measure: Measure,
    pub name: &'static str,
    pub meaning: &'static str,
}

const fn column(measure: Measure, name: &'static str, meaning: &'static str) -> Column {
    Column { measure, name, meaning }
}

/// What the header and the voxels' values tell, wherever those lie.
pub const BASICS: &[Column] = &[
    column(Measure::Shape, "shape", "voxels along each axis"),
    column(Measure::Spacing, "spacing", "a voxel's sides, in mm"),
    column(Measure::Tilt, "tilt", "degrees from upright"),
    column(Measure::Median, "median", "brightness of the tissue"),
    column(Measure::MaskVolume, "mask_mm3", "volume of the mask"),
    column(Measure::MaskOutside, "mask_outside", "share outside the scan"),
    column(Measure::MaskMedian, "mask_median", "brightness in the mask"),
    column(Measure::Dice, "dice", "overlap of the two masks"),
];

pub const OF_THE_IMAGE: &[Column] = &[
    column(Measure::Snr, "snr", "signal over the tissue's noise"),
    column(Measure::AirSnr, "snr_air", "signal over the air's noise"),
    column(Measure::Ghost, "ghost", "signal in line with the head"),
    column(Measure::Ringing, "ringing", "signal close around the head"),
    column(Measure::Bias(0), "bias_x", "right half over left half"),
    column(Measure::Bias(1), "bias_y", "front half over back half"),
    column(Measure::Bias(2), "bias_z", "upper half over lower half"),
    column(Measure::Centre, "centre", "middle over what is around it"),
    column(Measure::Contrast, "contrast", "fine detail: dark -1, bright +1"),
    column(Measure::Skull, "skull", "share of the rim unlike brain"),
    column(Measure::Wrap, "wrap", "tissue on opposite faces"),
    column(Measure::CutX, "cut_x", "flatness of the left or right"),
    column(Measure::CutY, "cut_y", "flatness of the front or back"),
    column(Measure::CutTop, "cut_top", "flatness of the top"),
    column(Measure::CutBottom, "cut_bottom", "flatness of the bottom"),
    column(Measure::Likeness, "likeness", "correlation with the cohort"),
];

pub const OF_THE_MASKS_FIT: &[Column] = &[
    column(Measure::MaskShare, "mask_share", "its volume over the head's"),
    column(Measure::MaskMissing, "mask_missing", "share of the usual mask it lacks"),
    column(Measure::MaskEdge, "mask_edge", "contrast across its edge"),
];
