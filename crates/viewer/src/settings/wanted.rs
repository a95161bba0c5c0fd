//! What is asked for beside the figure: answers, and how a picture is written.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Animation {
    Turn,
    Slices,
    Frames,
}

#[derive(Clone, Default)]
pub struct Wanted {
    pub info: bool,
    pub header: bool,
    pub list: bool,
    pub probe: bool,
    pub stats: bool,
    pub clusters: bool,
    pub time_course: bool,
    pub sphere: Option<f64>,
    pub json: bool,
    pub animation: Option<Animation>,
    pub size: Option<[usize; 2]>,
    /// In place of that: the width on paper, and perhaps the height.
    pub millimetres: Option<(f64, Option<f64>)>,
    pub dpi: Option<f64>,
}

/// Something that is made of a figure, on which a setting may have an effect.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Product {
    Picture,
    /// The text around the pictures of a cohort.
    Page,
    Values,
    Nifti,
    Info,
    Header,
    List,
    Probe,
    Stats,
    SphereStats,
    Clusters,
    TimeCourse,
}

impl Product {
    pub fn name(self) -> &'static str {
        match self {
            Self::Picture | Self::Page => "the picture",
            Self::Values => "the slice's values",
            Self::Nifti => "the NIfTI file",
            Self::Info => "--info",
            Self::Header => "--header",
            Self::List => "--list",
            Self::Probe => "--probe",
            Self::Stats | Self::SphereStats => "the statistics",
            Self::Clusters => "--clusters",
            Self::TimeCourse => "--timecourse",
        }
    }
}

impl Wanted {
    pub fn needs_only_headers(&self) -> bool {
        self.header || self.list
    }

    /// A sphere alone asks for its statistics.
    pub fn has_stats(&self) -> bool {
        self.stats || (self.sphere.is_some() && !self.time_course)
    }

    pub fn answers(&self) -> Vec<Product> {
        let stats = if self.sphere.is_some() { Product::SphereStats } else { Product::Stats };
        let all = [
            (Product::Info, self.info),
            (Product::Header, self.header),
            (Product::List, self.list),
            (Product::Probe, self.probe),
            (stats, self.has_stats()),
            (Product::Clusters, self.clusters),
            (Product::TimeCourse, self.time_course),
        ];
        all.into_iter().filter_map(|(answer, is_wanted)| is_wanted.then_some(answer)).collect()
    }
}
