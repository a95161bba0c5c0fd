//! The number of each series in a folder.
//!
//! Users keep these numbers in their commands, so they must not change when more kinds of file are
//! read, or a stack is split. Places are handed out by size to every group of single images, and to
//! every multi-frame file. A classic series keeps its place. Other series share the places that are
//! left, largest first, and whatever is split off a group comes after them all: first passes and
//! strays, and then stations and echoes.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::Arc;

use itertools::Itertools;

use super::images::Image;
use super::places::{Place, stacks_in};
use super::splitting::split;

/// Every stack in the groups, with its number.
pub fn numbered_stacks(groups: Vec<Vec<Image>>) -> Vec<(usize, Vec<Place>)> {
    let numbers = number_groups(&groups);
    let stacks = refined(numbers.into_iter().zip(groups).collect(), stacks_in);
    refined(stacks, split)
}

/// Cuts each whole into stacks. The first keeps its number, and the others come after every number.
fn refined<T>(
    mut wholes: Vec<(usize, T)>,
    cut: fn(T) -> Vec<Vec<Place>>,
) -> Vec<(usize, Vec<Place>)> {
    wholes.sort_by_key(|(number, _)| *number);
    let mut unused = wholes.last().map_or(0, |(last, _)| last + 1)..;
    let mut stacks = Vec::new();
    for (number, whole) in wholes {
        stacks.extend(cut(whole).into_iter().zip([number].into_iter().chain(&mut unused)));
    }
    stacks.into_iter().map(|(stack, number)| (number, stack)).collect()
}

/// The number of the main stack of each group.
fn number_groups(groups: &[Vec<Image>]) -> Vec<usize> {
    let mut claims = Vec::new();
    let mut counted = HashSet::new();
    for (group, images) in groups.iter().enumerate() {
        let files = images.iter().map(|image| &image.file).unique_by(|file| Arc::as_ptr(file));
        let (single, multiple): (Vec<_>, Vec<_>) =
            files.partition(|file| file.encoding.shape[2] == 1);
        claims.extend(single.first().map(|&file| (single.len(), file, group)));
        for file in multiple {
            if counted.insert(Arc::as_ptr(file)) {
                claims.push((file.encoding.shape[2], file, group));
            }
        }
    }
    claims.sort_by_key(|&(images, file, _)| {
        (Reverse((images, file.encoding.shape)), &file.series_uid, &file.path)
    });

    let is_classic =
        groups.iter().map(|images| images.iter().all(|image| image.file.is_classic)).collect_vec();
    let mut numbers = vec![0; groups.len()];
    let mut taken = HashSet::new();
    for (number, &(.., group)) in claims.iter().enumerate().filter(|(_, claim)| is_classic[claim.2])
    {
        numbers[group] = number;
        taken.insert(number);
    }
    let others = (0..groups.len()).filter(|&group| !is_classic[group]);
    let others = others
        .sorted_by_key(|&group| (Reverse(groups[group].len()), &groups[group][0].file.series_uid));
    for (group, number) in others.zip((0..).filter(|number| !taken.contains(number))) {
        numbers[group] = number;
    }
    numbers
}
