//! The parts of the head, from the outside in. Only the left half is given.

use super::sculpt::Shape::{Oval, Rod};
use super::sculpt::{AIR, Part, Shape};

const FAT: f32 = -52.0;
const FLUID: f32 = 4.0;
const WHITE_MATTER: f32 = 26.0;
const GREY_MATTER: f32 = 48.0;
const MUSCLE: f32 = 56.0;
const CONTRAST: f32 = 780.0;
const VAULT: f32 = 400.0;
const BONE: f32 = 800.0;
const DENSE_BONE: f32 = 1150.0;
const ENAMEL: f32 = 1700.0;

/// Takes the front of the cranium's floor up over the eyes.
const ORBIT_ROOF: Shape = Oval([0., -66., 141.], [90., 52., 43.]);

fn part(blend: f32, layers: &[(f32, f32)], shapes: impl IntoIterator<Item = Shape>) -> Part {
    Part { shapes: shapes.into_iter().collect(), blend, layers: layers.to_vec(), ..Part::default() }
}

fn solid(value: f32, shapes: impl IntoIterator<Item = Shape>) -> Part {
    part(0.0, &[(0.0, value)], shapes)
}

/// A tube through points `[x, y, z, radius]`, with its corners cut.
fn tube(points: &[[f32; 4]]) -> Vec<Shape> {
    let between = |pair: &[[f32; 4]], t: f32| {
        [0, 1, 2, 3].map(|i| pair[0][i] + t * (pair[1][i] - pair[0][i]))
    };
    let cuts = points.windows(2).flat_map(|pair| [between(pair, 0.25), between(pair, 0.75)]);
    let path: Vec<_> =
        points.first().copied().into_iter().chain(cuts).chain(points.last().copied()).collect();
    let end = |[x, y, z, radius]: [f32; 4]| ([x, y, z], radius);
    path.windows(2).map(|pair| Rod(end(pair[0]), end(pair[1]))).collect()
}

pub fn head() -> Vec<Part> {
    [flesh(), skeleton(), brain(), face(), vessels()].into_iter().flatten().collect()
}

#[rustfmt::skip]
fn flesh() -> Vec<Part> {
    let skin = part(10.0, &[(0.0, 60.0), (2.8, FAT), (6.0, MUSCLE)], [
        Oval([0., 6., 86.], [77., 98., 77.]),
        Oval([0., -34., 134.], [66., 58., 54.]),
        Oval([0., -38., 180.], [50., 52., 40.]),
        Oval([0., -73., 208.], [18., 15., 13.]),
        Oval([0., 38., 128.], [62., 54., 44.]),
        Rod(([0., 22., 150.], 52.), ([0., 26., 260.], 50.)),
        Rod(([0., -88., 114.], 6.), ([0., -103., 146.], 7.5)),
    ]);
    let features = part(3.0, &[(0.0, 60.0)], [
        Oval([9., -95., 150.], [8., 9., 7.]),
        Oval([0., -89., 173.], [20., 8., 5.]),
        Oval([0., -87., 185.], [18., 8., 5.]),
        Rod(([66., 0., 134.], 6.), ([73., 10., 134.], 4.)),
        Rod(([68., 2., 120.], 5.), ([75., 12., 118.], 3.5)),
        Oval([75., 12., 130.], [3.5, 13., 24.]),
    ]);
    let fat_pads = solid(FAT, [Oval([42., -50., 160.], [8., 15., 16.]), Oval([27., -2., 170.], [6., 10., 26.])]);
    vec![skin, features, fat_pads]
}

#[rustfmt::skip]
fn skeleton() -> Vec<Part> {
    let face = part(5.0, &[(0.0, BONE), (3.0, 420.0)], [
        Oval([0., -56., 142.], [37., 27., 26.]),
        Oval([30., -56., 116.], [25., 27., 24.]),
        Oval([0., -74., 100.], [34., 12., 11.]),
        Rod(([0., -80., 110.], 5.), ([0., -90., 128.], 2.5)),
        Oval([0., -76., 119.], [11., 10., 12.]),
        Rod(([0., -26., 126.], 15.), ([0., 2., 156.], 6.)),
    ]);
    let mut dense = vec![
        Rod(([56., 10., 140.], 9.), ([16., -8., 140.], 6.)),
        Rod(([56., 14., 142.], 8.), ([54., 12., 160.], 4.)),
    ];
    dense.extend(tube(&[[44., -68., 134., 6.], [59., -46., 137., 4.], [63., -22., 137., 3.], [60., -4., 135., 4.]]));
    dense.extend(tube(&[[0., -79., 209., 6.], [19., -74., 208., 6.], [36., -42., 201., 5.], [46., -16., 194., 5.]]));
    dense.extend(tube(&[[0., -77., 199., 5.], [18., -71., 198., 6.], [33., -42., 191., 6.], [44., -24., 182., 5.]]));
    dense.extend([
        Rod(([46., -16., 194.], 4.), ([51., -10., 146.], 4.5)),
        Rod(([43., -27., 186.], 4.), ([47., -32., 150.], 2.)),
        Oval([46.5, -20., 176.], [3.5, 12., 20.]),
    ]);
    let rim = (0..=12).map(|step| (step as f32 * std::f32::consts::TAU / 12.0).sin_cos());
    let rim: Vec<_> = rim.map(|(sin, cos)| ([31. + 21. * cos, -77. + 6. * cos, 117. + 19. * sin], 2.6)).collect();
    dense.extend(rim.windows(2).map(|ends| Rod(ends[0], ends[1])));

    let spine = (0..5).map(|level| 170.0 + 17.0 * level as f32).flat_map(|z| [
        Oval([0., 9., z], [13., 9., 7.]),
        Rod(([9., 13., z], 3.5), ([23., 19., z + 1.], 3.5)),
        Rod(([16., 20., z + 1.], 4.), ([0., 39., z + 3.], 3.)),
        Rod(([0., 39., z + 3.], 3.5), ([0., 52., z + 8.], 3.)),
    ]);
    let teeth = (0..7).flat_map(|tooth| {
        let (sin, cos) = (0.13 + 0.235 * tooth as f32).sin_cos();
        let (x, y, radius) = (28. * sin, -42. - 40. * cos, 2.9 + 0.2 * tooth as f32);
        [Rod(([x, y + 3., 161.], 1.5), ([x, y, 174.], radius)), Rod(([x, y + 4., 195.], 1.5), ([x, y + 2., 183.5], radius))]
    });
    let cranium = Part {
        cuts: vec![ORBIT_ROOF],
        ..part(12.0, &[(-6.5, VAULT), (-4.4, 260.0), (-2.2, VAULT), (0.0, FLUID)], [
            Oval([0., 6., 83.], [64., 85., 62.]),
            Oval([0., 40., 130.], [48., 41., 26.]),
        ])
    };
    let temples = Oval([36., -6., 116.], [23., 33., 19.]);
    vec![
        face,
        part(3.0, &[(0.0, DENSE_BONE)], dense),
        part(2.0, &[(0.0, BONE), (2.5, 380.0)], spine),
        solid(ENAMEL, teeth),
        part(0.0, &[(-4.0, VAULT)], [temples]),
        cranium,
        solid(FLUID, [temples, Rod(([0., 20., 140.], 12.), ([0., 26., 175.], 9.)), Rod(([0., 26., 175.], 9.), ([0., 26., 250.], 8.))]),
    ]
}

#[rustfmt::skip]
fn brain() -> Vec<Part> {
    let matter = [(0.0, GREY_MATTER), (3.4, WHITE_MATTER)];
    let cerebrum = Part {
        cuts: vec![
            Oval([0., -70., 141.], [90., 44., 45.]),
            Oval([0., 42., 138.], [46., 38., 26.]),
            Oval([0., 2., 126.], [15., 28., 24.]),
            // The fissure between the hemispheres.
            Oval([0., 6., 36.], [0.8, 100., 32.]),
            Oval([0., -70., 70.], [0.8, 34., 60.]),
            Oval([0., 78., 76.], [0.8, 44., 60.]),
        ],
        folds: Some(27.0),
        ..part(5.0, &matter, [Oval([0., 6., 81.], [62., 83., 58.]), Oval([36., -4., 114.], [22., 33., 20.]), Oval([22., 40., 104.], [34., 42., 24.])])
    };
    
    let cerebellum = Part {
        folds: Some(13.0),
        ..part(6.0, &[(0.0, GREY_MATTER), (3.0, WHITE_MATTER)], [Oval([18., 46., 132.], [28., 31., 20.]), Oval([0., 46., 124.], [27., 29., 21.])])
    };
    let stem = part(5.0, &[(0.0, 33.0)], [
        Rod(([6., 4., 96.], 8.), ([4., 10., 122.], 8.)),
        Oval([0., 8., 127.], [15., 13., 15.]),
        Rod(([0., 15., 138.], 8.), ([0., 26., 175.], 5.)),
        Rod(([0., 26., 175.], 5.), ([0., 26., 250.], 4.5)),
    ]);
    let nuclei = solid(GREY_MATTER, [Oval([11., 10., 92.], [9., 15., 9.]), Oval([26., -8., 90.], [6., 17., 10.]), Oval([15., -20., 83.], [5., 9., 8.])]);
    let mut ventricles = tube(&[[11., -33., 84., 3.], [5., -22., 76., 5.], [9., 4., 72., 5.5], [19., 30., 82., 6.], [22., 52., 92., 2.]]);
    ventricles.extend(tube(&[[20., 30., 86., 4.], [31., 20., 104., 3.], [33., -8., 117., 1.5]]));
    ventricles.extend([Oval([0., 1., 94.], [2., 14., 9.]), Oval([0., 23., 125.], [6., 3.5, 10.])]);
    let tentorium = solid(FLUID, [Oval([0., 46., 125.], [31., 32., 24.])]);
    vec![cerebrum, tentorium, cerebellum, stem, nuclei, solid(FLUID, ventricles)]
}

#[rustfmt::skip]
fn face() -> Vec<Part> {
    let orbits = part(6.0, &[(0.0, FAT)], [Rod(([31., -70., 118.], 16.5), ([19., -36., 118.], 3.))]);
    let nerves_and_muscles = solid(MUSCLE, [
        Rod(([30., -62., 120.], 2.2), ([18., -34., 119.], 2.)),
        Rod(([42., -66., 120.], 1.3), ([24., -40., 119.], 2.)),
        Rod(([19., -68., 120.], 1.3), ([16., -42., 119.], 1.8)),
    ]);
    let eyes = part(0.0, &[(0.0, 75.0), (1.6, 12.0)], [Oval([31., -74., 119.], [12., 12., 12.])]);
    let lenses = solid(105.0, [Oval([31., -81., 119.], [4.6, 2.2, 4.6])]);
    let sinuses = solid(AIR, [
        Oval([9., -77., 97.], [8., 4., 8.]),
        Oval([24., -56., 148.], [10., 15., 11.]),
        Oval([6., -70., 120.], [3.6, 6., 7.]),
        Oval([6.5, -58., 119.], [4., 5., 8.]),
        Oval([6., -47., 120.], [4., 5., 7.]),
        Oval([6.5, -32., 126.], [5.6, 8.5, 8.]),
        Oval([57., 13., 146.], [4., 5., 6.]),
        Rod(([80., 3., 134.], 3.), ([52., 2., 136.], 2.5)),
    ]);
    let mut airway = vec![
        Oval([5.5, -58., 144.], [4., 32., 13.]),
        Rod(([7., -97., 155.], 3.), ([5., -82., 144.], 3.)),
        Oval([0., -52., 173.], [17., 24., 2.5]),
    ];
    airway.extend(tube(&[[0., -30., 150., 8.], [0., -14., 160., 8.], [0., -13., 200., 7.], [0., -15., 250., 8.]]));
    vec![orbits, nerves_and_muscles, eyes, lenses, sinuses, part(2.0, &[(0.0, AIR)], airway)]
}

#[rustfmt::skip]
fn vessels() -> Vec<Part> {
    let courses: [&[[f32; 4]]; 11] = [
        // The carotid, and the middle and anterior cerebral arteries.
        &[[27., -2., 250., 3.6], [28., -2., 200., 3.2], [27., 2., 160., 2.6], [15., -12., 134., 2.4], [13., -22., 120., 2.2], [14., -13., 106., 2.]],
        &[[14., -13., 106., 1.8], [38., -16., 101., 1.6], [46., 2., 90., 1.4], [52., 28., 76., 1.2], [44., 56., 60., 0.9]],
        &[[38., -16., 101., 1.3], [48., -14., 82., 1.2], [50., -6., 62., 1.], [38., -2., 42., 0.8]],
        &[[46., 2., 90., 1.2], [56., 12., 98., 1.1], [54., 42., 100., 0.9]],
        &[[14., -13., 106., 1.5], [2., -24., 102., 1.4], [2., -48., 84., 1.3], [2., -30., 60., 1.1], [2., 22., 56., 0.9]],
        // The vertebral, basilar and posterior cerebral arteries.
        &[[19., 11., 250., 1.8], [20., 12., 178., 1.8], [12., 18., 160., 1.8], [0., 0., 146., 1.9], [0., -7., 128., 1.9], [0., -5., 110., 1.8]],
        &[[0., -5., 110., 1.4], [17., -2., 109., 1.3], [19., 24., 108., 1.2], [8., 62., 100., 0.9]],
        &[[14., -13., 106., 1.], [9., -4., 109., 1.]],
        // The sagittal and transverse sinuses, and the jugular vein.
        &[[0., -68., 58., 1.5], [0., -42., 32., 2.4], [0., 6., 22., 3.], [0., 56., 34., 3.2], [0., 88., 72., 3.4], [0., 80., 112., 3.6]],
        &[[0., 80., 112., 3.2], [36., 68., 115., 3.2], [54., 34., 122., 3.2], [38., 20., 150., 3.4], [38., 10., 190., 4.], [36., 8., 250., 4.4]],
        &[[0., 28., 98., 1.8], [0., 80., 112., 2.]],
    ];
    courses.into_iter().map(|course| solid(CONTRAST, tube(course))).collect()
}
