//! Which panes a document's layout has.

use common::Axis;

use super::anatomy::filled_spans;
use super::glass::glass_panes;
use super::pane::Pane;
use crate::document::{Cuts, Document, Layout, View};
use crate::space::Place;

/// They are not yet put in the picture.
pub fn panes_of(document: &Document) -> Vec<Pane> {
    let through_cursor = |axis: Axis| Pane::flat(document, axis, document.cursor);
    let shaded = matches!(document.view, View::Render(_)).then(|| Pane::shaded(document));
    match (&document.layout, document.view) {
        (_, View::Spin { degrees }) => vec![Pane::spun(document, degrees)],
        (Layout::Single, _) => vec![shaded.unwrap_or_else(|| through_cursor(document.axis))],
        (Layout::Planes | Layout::Row, _) => {
            Axis::ALL.into_iter().map(through_cursor).chain(shaded).collect()
        }
        (Layout::Plot(_), _) => Vec::new(),
        (Layout::Glass, _) => glass_panes(document),
        (Layout::Montage { cuts, .. }, _) => {
            let slices = slices_of(document, cuts).into_iter();
            slices.map(|slice| Pane::flat(document, document.axis, slice)).collect()
        }
    }
}

/// A place in each slice of a montage.
fn slices_of(document: &Document, cuts: &Cuts) -> Vec<Place> {
    let (grid, spans) = (document.grid(), filled_spans(document));
    let span = |axis: Axis| spans[axis.index()].clone();
    let middle = grid.index_of(grid.middle());
    let in_slice = |slice: usize| {
        let mut index = middle;
        index[document.axis.index()] = slice as f64;
        grid.place_of(index)
    };
    let at_coordinate = |&millimetres: &f64| {
        let mut coordinates = document.scan().coordinates_of(grid.middle());
        coordinates[document.axis.index()] = millimetres;
        document.scan().place_at(coordinates)
    };
    match cuts {
        // The outermost slices hold next to nothing, so they are kept clear of.
        Cuts::Spread(count) if *count < span(document.axis).len() => {
            let span = span(document.axis);
            let inset = if 2 * count < span.len() { 0.9 } else { 0.5 };
            let place = |cut: usize| (cut as f64 + inset) / ((count - 1) as f64 + 2.0 * inset);
            (0..*count)
                .rev()
                .map(|cut| in_slice(span.start + (place(cut) * span.len() as f64) as usize))
                .collect()
        }
        Cuts::Spread(_) => span(document.axis).rev().map(in_slice).collect(),
        Cuts::At(places) => places.iter().map(at_coordinate).collect(),
    }
}
