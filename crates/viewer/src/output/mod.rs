//! Tables, pictures, NIfTI and pages, as text or as files, for the library and the command.

pub mod answers;
pub mod export;
pub mod files;
pub mod info;
pub mod json;
pub mod page;
