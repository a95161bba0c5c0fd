//! The only elements that are read. None of them identifies a patient.

use dicom_core::Tag;

macro_rules! tags {
    ($($name:ident = $group:literal, $element:literal;)*) => {
        $(pub const $name: Tag = Tag($group, $element);)*
        pub const WANTED: &[Tag] = &[$($name),*];
    };
}

tags! {
    STORED_CLASS = 0x0002, 0x0002;
    TRANSFER_SYNTAX = 0x0002, 0x0010;
    IMAGE_TYPE = 0x0008, 0x0008;
    CLASS = 0x0008, 0x0016;
    INSTANCE_UID = 0x0008, 0x0018;
    MODALITY = 0x0008, 0x0060;
    SLICE_THICKNESS = 0x0018, 0x0050;
    SPACING_BETWEEN_SLICES = 0x0018, 0x0088;
    IMAGER_PIXEL_SPACING = 0x0018, 0x1164;
    SERIES_UID = 0x0020, 0x000e;
    SERIES_NUMBER = 0x0020, 0x0011;
    INSTANCE_NUMBER = 0x0020, 0x0013;
    POSITION = 0x0020, 0x0032;
    ORIENTATION = 0x0020, 0x0037;
    SAMPLES_PER_PIXEL = 0x0028, 0x0002;
    PHOTOMETRIC = 0x0028, 0x0004;
    NUMBER_OF_FRAMES = 0x0028, 0x0008;
    ROWS = 0x0028, 0x0010;
    COLUMNS = 0x0028, 0x0011;
    PIXEL_SPACING = 0x0028, 0x0030;
    BITS_ALLOCATED = 0x0028, 0x0100;
    BITS_STORED = 0x0028, 0x0101;
    HIGH_BIT = 0x0028, 0x0102;
    PIXEL_REPRESENTATION = 0x0028, 0x0103;
    WINDOW_CENTER = 0x0028, 0x1050;
    WINDOW_WIDTH = 0x0028, 0x1051;
    RESCALE_INTERCEPT = 0x0028, 0x1052;
    RESCALE_SLOPE = 0x0028, 0x1053;
    MODALITY_LUT = 0x0028, 0x3000;
    GRID_FRAME_OFFSETS = 0x3004, 0x000c;
    DOSE_SCALING = 0x3004, 0x000e;
    SHARED_GROUPS = 0x5200, 0x9229;
    PER_FRAME_GROUPS = 0x5200, 0x9230;
    PIXEL_DATA = 0x7fe0, 0x0010;
}
