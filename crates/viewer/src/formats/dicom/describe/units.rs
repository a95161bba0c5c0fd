//! Units as people write them, from DICOM's defined terms and UCUM's codes.

use crate::scan::SUV;

pub const ACTIVITY: &str = "Bq/ml";
pub const COUNTS: &str = "counts";
pub const COUNT_RATE: &str = "counts/s";
pub const SUV_LEAN: &str = "SUVlbm";
pub const SUV_LEAN_128: &str = "SUVlbm(James128)";
pub const SUV_LEAN_JANMA: &str = "SUVlbm(Janma)";
pub const SUV_IDEAL: &str = "SUVibw";
pub const SUV_SURFACE: &str = "SUVbsa";

/// `suv_type` says what a classic PET's values were divided by (PS3.3 C.8.9.1.1.3).
pub fn in_words(code: &str, suv_type: &str) -> String {
    let words = match (code, suv_type) {
        // These say that there is no unit.
        ("US" | "NONE" | "normalized" | "no units" | "1", _) => "",
        // As a Rescale Type this names no kind of SUV, and files of activity have it too.
        ("SUV", _) => "",
        ("GML", "" | "BW") | ("g/ml{SUVbw}" | "{SUVbw}g/ml", _) => SUV,
        ("GML", "LBM") | ("g/ml{SUVlbm}" | "{SUVlbm}g/ml", _) => SUV_LEAN,
        ("GML", "LBMJAMES128") | ("g/ml{SUVlbm(James128)}", _) => SUV_LEAN_128,
        ("GML", "LBMJANMA") | ("g/ml{SUVlbm(Janma)}", _) => SUV_LEAN_JANMA,
        ("GML", "IBW") | ("g/ml{SUVibw}" | "{SUVibw}g/ml", _) => SUV_IDEAL,
        ("CM2ML", "" | "BSA") | ("cm2/ml{SUVbsa}" | "{SUVbsa}cm2/ml", _) => SUV_SURFACE,
        ("GML", _) => "g/ml",
        ("CM2ML", _) => "cm2/ml",
        ("BQML", _) => ACTIVITY,
        ("CNTS" | "{counts}", _) => COUNTS,
        ("CPS" | "{counts}/s", _) => COUNT_RATE,
        ("PROPCNTS" | "{propcounts}", _) => "scaled counts",
        ("PROPCPS" | "{propcounts}/s", _) => "scaled counts/s",
        ("1CM" | "/cm", _) => "1/cm",
        ("CM2", _) => "cm2",
        ("MGML", _) => "mg/ml",
        ("MGMINML", _) => "mg/min/ml",
        ("UMOLML", _) => "umol/ml",
        ("UMOLMINML", _) => "umol/min/ml",
        ("MLG", _) => "ml/g",
        ("MLMING", _) => "ml/min/g",
        ("MLML", _) => "ml/ml",
        ("MLMINML", _) => "ml/min/ml",
        ("STDDEV", _) => "SD",
        ("GY", _) => "Gy",
        ("RELATIVE", _) => "relative",
        ("PCT", _) => "%",
        ("[hnsf'U]", _) => "HU",
        (other, _) => other,
    };
    words.chars().take(16).collect()
}
