//! Decides which files of a static site's folder are public.

use std::fs::Metadata;
use std::io;
use std::path::{Path, PathBuf};
use std::pin::Pin;

use anyhow::{Result, ensure};
use tower_http::services::fs::{Backend, TokioBackend, TokioFile};

use super::database::is_data_folder;
use crate::web::site;

type IoFuture<Content> = Pin<Box<dyn Future<Output = io::Result<Content>> + Send>>;

/// The file system as `ServeDir` sees it: whatever is not public does not exist.
#[derive(Clone)]
pub(crate) struct SiteFiles {
    pub(super) folder: PathBuf,
}

impl SiteFiles {
    pub fn new(folder: &Path, data: &Path) -> Result<Self> {
        let name = folder.display();
        ensure!(
            site::is_site(folder),
            "{name} is not a site that scripts/site built"
        );
        ensure!(
            !is_data_folder(folder) && !same_file::is_same_file(folder, data).unwrap_or(false),
            "{name} cannot hold both the site and the rooms: use another data folder"
        );
        // `ServeDir` would put "./" before a relative path.
        let folder = std::path::absolute(folder)?;
        Ok(Self { folder })
    }

    /// `path` with its links resolved, if it is a public file or folder.
    fn resolve(&self, path: &Path) -> Option<PathBuf> {
        // Resolved on every request, since a host may publish a new site by changing a link.
        let root = self.folder.canonicalize().ok()?;
        let real = path.canonicalize().ok()?;
        let asked = path.strip_prefix(&self.folder).ok()?;
        let found = real.strip_prefix(&root).ok()?;
        let is_hidden =
            (asked.iter().chain(found)).any(|name| name.as_encoded_bytes().starts_with(b"."));
        // Another server's data is as secret as this one's.
        let is_data = found
            .ancestors()
            .any(|part| is_data_folder(&root.join(part)));
        (!is_hidden && !is_data && (real.is_file() || real.is_dir())).then_some(real)
    }

    async fn find(self, path: PathBuf) -> io::Result<PathBuf> {
        let real = tokio::task::spawn_blocking(move || self.resolve(&path)).await?;
        real.ok_or(io::ErrorKind::NotFound.into())
    }
}

impl Backend for SiteFiles {
    type File = TokioFile;
    type Metadata = Metadata;
    type OpenFuture = IoFuture<TokioFile>;
    type MetadataFuture = IoFuture<Metadata>;

    fn open(&self, path: PathBuf) -> Self::OpenFuture {
        let real = self.clone().find(path);
        Box::pin(async { TokioBackend.open(real.await?).await })
    }

    fn metadata(&self, path: PathBuf) -> Self::MetadataFuture {
        let real = self.clone().find(path);
        Box::pin(async { TokioBackend.metadata(real.await?).await })
    }
}
