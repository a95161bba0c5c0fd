//! A plot's curves before they are measured: what each is of, its name and its colour.

use hw6_graphics::Color;

use crate::document::{Coloring, Document, Plotted};
use crate::measure::labels_in;
use crate::scan::{Content, Error};

/// For curves that are of no region. Okabe and Ito chose them to differ for the colour-blind too.
const OF_IMAGES: [u32; 6] = [0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9];
/// A thin line does not show on a ground that is nearer to it in lightness than this.
const LEAST_CONTRAST: f64 = 0.29;

pub struct Trace {
    pub image: usize,
    /// Its atlas's layer, and its label there.
    pub region: Option<(usize, i64)>,
    pub name: String,
    pub color: Color,
}

/// One for each region that has voxels, or else for each image.
pub fn traces(document: &Document, plotted: &Plotted) -> Result<Vec<Trace>, Error> {
    let (names, mut traces) = (document.layer_names(), Vec::new());
    for &atlas in &plotted.atlases {
        let layer = &document.layers[atlas];
        let (source, coloring) = (layer.source()?, Coloring::new(layer));
        for label in labels_in(&source) {
            let name = source.name_of(label).unwrap_or_else(|| match layer.kind {
                Content::Labels => format!("{} {label}", names[atlas]),
                _ => names[atlas].clone(),
            });
            let color = visible_on(document.ground(), coloring.color(label as f64).with_alpha(255));
            traces.push(Trace {
                image: plotted.images[0],
                region: Some((atlas, label)),
                name,
                color,
            });
        }
    }
    if plotted.atlases.is_empty() {
        for (&image, &color) in plotted.images.iter().zip(OF_IMAGES.iter().cycle()) {
            let color = visible_on(document.ground(), Color::hex(color));
            traces.push(Trace { image, region: None, name: names[image].clone(), color });
        }
    }
    Ok(traces)
}

/// The same hue, made darker or lighter if it must be.
fn visible_on(ground: Color, color: Color) -> Color {
    let (own, grounds) = (lightness(color), lightness(ground));
    let (away, wanted) = match grounds > 0.5 {
        true => (Color::BLACK, own.min(grounds - LEAST_CONTRAST)),
        false => (Color::WHITE, own.max(grounds + LEAST_CONTRAST)),
    };
    if wanted == own { color } else { color.mix(away, (wanted - own) / (lightness(away) - own)) }
}

/// From 0 to 1, as the eye sees it: about the square root of the light that it gives.
pub fn lightness(color: Color) -> f64 {
    let [red, green, blue] = color.to_rgb().map(|level| (f64::from(level) / 255.0).powi(2));
    (0.2126 * red + 0.7152 * green + 0.0722 * blue).sqrt()
}
