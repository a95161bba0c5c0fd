//! The bytes that have been inflated so far: in memory up to a budget, and past it in a scratch file.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

use super::scratch::scratch_file;
use crate::scan::memory::{KEPT_BYTES, has_room_to_keep};
use crate::scan::{ErrorKind, Fault};

pub struct Kept {
    memory: Vec<u8>,
    budget: usize,
    spill: Option<File>,
    spilled: u64,
}

impl Kept {
    /// For up to `length` bytes. Memory is only set aside here, and is taken as it is filled.
    pub fn new(length: u64) -> Self {
        let wanted = length.min(KEPT_BYTES as u64) as usize;
        let budget = if has_room_to_keep(wanted) { wanted } else { 0 };
        Self { memory: Vec::with_capacity(budget), budget, spill: None, spilled: 0 }
    }

    pub fn length(&self) -> u64 {
        self.memory.len() as u64 + self.spilled
    }

    pub fn push(&mut self, bytes: &[u8]) -> Result<(), Fault> {
        let (held, over) = bytes.split_at(bytes.len().min(self.budget - self.memory.len()));
        self.memory.extend_from_slice(held);
        self.in_spill(self.spilled, over.len(), |file| file.write_all(over))?;
        self.spilled += over.len() as u64;
        Ok(())
    }

    /// Fills `buffer` with bytes that have been pushed.
    pub fn read_at(&mut self, offset: u64, buffer: &mut [u8]) -> Result<(), Fault> {
        let held = self.memory.get(offset as usize..).unwrap_or_default();
        let (near, far) = buffer.split_at_mut(held.len().min(buffer.len()));
        near.copy_from_slice(&held[..near.len()]);
        let start = offset.saturating_sub(self.memory.len() as u64);
        self.in_spill(start, far.len(), |file| file.read_exact(far))
    }

    /// The file is made when there is first something for it.
    fn in_spill(
        &mut self,
        offset: u64,
        length: usize,
        transfer: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> Result<(), Fault> {
        if length == 0 {
            return Ok(());
        }
        let attempt = || {
            let file = match &mut self.spill {
                Some(file) => file,
                none => none.insert(scratch_file()?),
            };
            file.seek(SeekFrom::Start(offset))?;
            transfer(file)
        };
        attempt().map_err(|error| {
            let folder = std::env::temp_dir();
            let cause = format!(
                "cannot keep its frames in {}: {error}; TMPDIR picks another folder",
                folder.display()
            );
            Fault::new(ErrorKind::Io(error.kind()), cause)
        })
    }
}
