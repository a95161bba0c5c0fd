//! What an answer or a file is made of. Each says so once, and from that follow the notes on flags
//! that had no effect, the progress of a job, and when a listed answer is out of date.

use crate::document::Document;

#[derive(Clone, Default)]
pub struct Reads {
    /// The first scan's header, and its voxels as they are loaded.
    pub header: bool,
    pub voxels: bool,
    /// Those whose voxels it takes, through their filters. The one that it is chiefly of is first.
    pub layers: Vec<usize>,
    /// Whether which those are depends on what the others hold.
    pub chooses_layers: bool,
    /// The layers that it reads through, whichever frame they show.
    pub every_frame: Vec<usize>,
    /// Those of which it takes one frame, and does not say which.
    pub one_frame: Vec<usize>,
    pub clusters: bool,
    /// Whether it counts the connected parts of regions.
    pub lesions: bool,
    pub names: bool,
    /// Whether it has its regions' colours, without being a picture.
    pub colors: bool,

    pub cursor: bool,
    /// Whether it measures the marks, whichever panes they are on.
    pub marks: bool,
    /// The turn of the planes.
    pub planes: bool,
    /// Whether it has values from between voxels.
    pub sampling: bool,
    /// A pane's projection and pan, and the axis that it looks along.
    pub image: bool,
    pub axis: bool,
    /// Colours, lettering and the layout.
    pub looks: bool,
    pub title: bool,
}

impl Reads {
    pub fn header(is_read: bool) -> Self {
        Self { header: is_read, ..Self::default() }
    }

    pub fn layers(layers: impl IntoIterator<Item = usize>) -> Self {
        Self { header: true, voxels: true, layers: Vec::from_iter(layers), ..Self::default() }
    }

    pub fn all_layers(document: &Document) -> Self {
        Self::layers(0..document.layers.len())
    }

    /// Of layers that are chosen by their kinds, and taken at the frames that they show.
    pub fn chosen(layers: impl IntoIterator<Item = usize>) -> Self {
        let reads = Self::layers(layers);
        Self { chooses_layers: true, one_frame: reads.layers.clone(), ..reads }
    }
}
