//! Writes a file whole or not at all.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

/// Creates or replaces a file. After a kill or a full disk it has its old content or the new.
pub(crate) fn write(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    let write = || io::Result::Ok(draft(path, content.as_ref())?.persist(path).map(drop)?);
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Beside `path`, since a rename cannot cross file systems.
fn draft(path: &Path, content: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new("."));
    // Opened like any new file: a temporary one would be private to its owner.
    let mut draft = tempfile::Builder::new()
        .suffix(".unfinished")
        .make_in(folder, |draft| std::fs::File::create_new(draft))?;
    draft.write_all(content)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}
