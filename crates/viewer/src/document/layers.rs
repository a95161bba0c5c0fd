//! Adding, replacing, moving and removing a document's layers.

use std::sync::Arc;

use super::absent::Held;
use super::alignment::affine_in;
use super::coloring::Coloring;
use super::cursor::Goto;
use super::layer::{Layer, Role};
use super::model::Document;
use crate::scan::Error;

impl Document {
    /// Puts a layer on top, and places it among the others.
    pub(super) fn add(&mut self, mut layer: Layer) -> Result<(), Error> {
        // A formula is on the first scan's grid.
        layer.affine = match layer.definition() {
            Some(_) => self.scan().grid().affine,
            None => affine_in(&layer.scan, self.scan())?,
        };
        if let Role::Overlay { rank } = &mut layer.role {
            *rank = self.layers.iter().filter(|layer| layer.role != Role::Scan).count();
        }
        self.layers.push(layer);
        Ok(())
    }

    /// They tell whether two documents that are both at hand have the very same scans.
    pub fn scan_addresses(&self) -> Vec<usize> {
        self.layers.iter().map(|layer| Arc::as_ptr(&layer.scan).addr()).collect()
    }

    /// The cursor goes to the middle if they do not reach it. A verdict is on one scan, and does not
    /// pass to another, unless that takes a stand-in's place.
    pub(super) fn set_layers(&mut self, mut layers: Vec<Layer>) -> Result<(), Error> {
        if self.verdict.is_some() && !self.has_stand_in() && !self.is_of(&layers[0].scan) {
            self.verdict = None;
        }
        let others = layers.split_off(1);
        self.layers = layers;
        if !self.scan().reaches(self.cursor) {
            self.cursor = self.scan().grid().middle();
        }
        others.into_iter().try_for_each(|layer| self.add(layer))
    }

    /// The cursor keeps its place in the world, or else its voxel.
    pub(super) fn set_scan(&mut self, layers: Vec<Layer>) -> Result<(), Error> {
        let (old, world) = (self.scan().grid().clone(), self.world());
        let index = old.index_of(self.cursor);
        self.set_layers(layers)?;
        let new = self.scan().grid();
        let by_voxel = if old.shape == new.shape { new.place_of(index) } else { new.middle() };
        let by_world = world.and_then(|world| self.place_for(0, &Goto::World(world)).ok());
        self.cursor = by_world.unwrap_or(by_voxel);
        self.absent.retain(|absent| absent.after > 0);
        self.marks.clear();
        self.doubts.clear();
        self.turn = self.turn.filter(|_| self.scan().can_be_turned());
        Ok(())
    }

    pub(super) fn move_layer(&mut self, layer: usize, places: isize) -> Result<(), Error> {
        let mut order = Vec::from_iter(0..self.layers.len());
        let to = layer.saturating_add_signed(places).clamp(1, order.len() - 1);
        order.swap(layer, to);
        self.picked = Some(to);
        self.keep_layers(&order)
    }

    /// The overlays on a scan go with it.
    pub(super) fn close(&mut self, layer: usize) -> Result<(), Error> {
        if layer == 0 {
            return Err(Error::bad_setting(
                "the first scan cannot be closed, but another can be opened in its place",
            ));
        }
        let is_kept = |&other: &usize| other != layer && self.scan_under(other) != layer;
        let kept = Vec::from_iter((0..self.layers.len()).filter(is_kept));
        self.picked = Some(layer - 1);
        self.keep_layers(&kept)
    }

    /// Keeps only these layers, in this order, and each mask in its colour.
    fn keep_layers(&mut self, order: &[usize]) -> Result<(), Error> {
        self.reletter(order)?;
        self.renumber_absent(order);
        let old = Vec::from_iter(order.iter().map(|&number| self.layers[number].clone()));
        self.set_layers(old.clone())?;
        for (layer, old) in
            self.layers.iter_mut().zip(&old).filter(|(new, old)| new.role != old.role)
        {
            layer.style.colors = layer.style.colors.or(Coloring::one_color(old));
        }
        Ok(())
    }
}

impl Document {
    /// Keeps their places and their letters, for when only these layers are left, in this order.
    pub(super) fn renumber_absent(&mut self, order: &[usize]) {
        for absent in &mut self.absent {
            absent.after = order.iter().filter(|&&kept| kept < absent.after).count();
            for letter in &mut absent.letters {
                if let Some(Held::Open(old)) = *letter {
                    *letter = order.iter().position(|&kept| kept == old).map(Held::Open);
                }
            }
        }
    }

    /// Whether its first scan is only there to give the other layers a grid.
    pub fn has_stand_in(&self) -> bool {
        self.absent.first().is_some_and(|absent| absent.after == 0)
    }
}
