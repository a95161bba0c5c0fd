//! A layer whose origin is no file: a formula of the layers before it, or a blank to draw on.

use itertools::Itertools;

use super::layer::Layer;
use super::model::Document;
use super::origin::{Calculation, Definition, Taken};
use crate::scan::{Content, Error, Progress};
use crate::steps::{Formula, LayerName, Operand, blank, calculate, letter_of, relettered};

impl Layer {
    pub fn formula(&self) -> Option<&str> {
        if let Definition::Formula(text) = self.definition()? { Some(text) } else { None }
    }

    /// It has none if it was read from a file.
    pub fn definition(&self) -> Option<&Definition> {
        self.origin.calculation.as_ref().map(|calculation| &calculation.definition)
    }
}

impl Document {
    fn formula_of(&self, number: usize) -> Result<Option<Formula>, Error> {
        let Some(text) = self.layers[number].formula() else { return Ok(None) };
        let names = self.layers[..number].iter().map(Layer::own_name).collect_vec();
        let names = names
            .iter()
            .enumerate()
            .map(|(layer, name)| LayerName { letter: letter_of(layer), name });
        Formula::parse(text, &names.collect_vec()).map(Some).map_err(Error::bad_setting)
    }

    /// The layers that these are worked out from, however indirectly, and these themselves.
    pub fn with_operands(&self, layers: &[usize]) -> Vec<usize> {
        let mut all = layers.to_vec();
        for number in (0..self.layers.len()).rev() {
            if let (true, Ok(Some(formula))) = (all.contains(&number), self.formula_of(number)) {
                all.extend(formula.layers());
            }
        }
        all.into_iter().unique().collect()
    }

    /// Brings a formula's values up to date with the layers before it.
    pub(super) fn calculate(&mut self, number: usize, progress: &Progress) -> Result<(), Error> {
        let Some(definition) = self.layers[number].definition() else { return Ok(()) };
        let formula = self.formula_of(number)?;
        let used = formula.iter().flat_map(Formula::layers).collect_vec();
        let mut taken = vec![Taken::grid_of(self.base())];
        taken.extend(used.iter().map(|&layer| Taken::shown_by(&self.layers[layer])));
        if self.layers[number].origin.calculation.as_ref().is_some_and(|known| known.taken == taken)
        {
            return Ok(());
        }
        let operand = |number: usize| {
            let layer = &self.layers[number];
            let frame = (!layer.is_series()).then_some(layer.frame.number);
            Operand { number, source: layer.unsifted(), mixing: layer.mixing(), frame }
        };
        let operands = used.into_iter().map(operand).collect_vec();
        let made = match formula {
            Some(formula) => calculate(formula, &operands, &self.base().unfiltered(), progress)?,
            None => blank(definition.text(), self.scan())?,
        };
        let origin = &mut self.layers[number].origin;
        let own_labels = made.kind.as_ref().and_then(|(_, labels)| labels.clone());
        origin.labels = origin.labels.take().or(own_labels);
        origin.scan = made.scan;
        origin.kind = if origin.labels.is_some() {
            Some(Content::Labels)
        } else {
            made.kind.map(|(kind, _)| kind)
        };
        if let Some(calculation) = &mut origin.calculation {
            (calculation.taken, calculation.warnings) = (taken, made.warnings);
        }
        Ok(())
    }

    pub(super) fn set_formula(&mut self, number: usize, text: String) -> Result<(), Error> {
        let calculation = self.layers[number].origin.calculation.as_mut();
        let calculation =
            calculation.filter(|old| matches!(old.definition, Definition::Formula(_)));
        *calculation.ok_or(Error::bad_setting(
            "the picked layer has no formula; calc makes a layer of one",
        ))? = Calculation::new(Definition::Formula(text));
        Ok(())
    }

    /// Keeps each formula's meaning for when only these layers are left, in this order.
    pub(super) fn reletter(&mut self, order: &[usize]) -> Result<(), Error> {
        let mut texts = Vec::new();
        for (rank, &number) in order.iter().enumerate() {
            let Some((formula, text)) = self.formula_of(number)?.zip(self.layers[number].formula())
            else {
                continue;
            };
            let moved = |old: usize| order[..rank].iter().position(|&kept| kept == old);
            let refusal = || {
                Error::bad_setting(format!(
                    "the formula {text} needs its layers to stay beneath it"
                ))
            };
            let is_whole = formula.layers().all(|layer| moved(layer).is_some());
            texts
                .push((number, relettered(text, &moved).filter(|_| is_whole).ok_or_else(refusal)?));
        }
        for (number, text) in texts {
            self.layers[number]
                .origin
                .calculation
                .iter_mut()
                .for_each(|own| own.definition = Definition::Formula(text.clone()));
        }
        Ok(())
    }
}
