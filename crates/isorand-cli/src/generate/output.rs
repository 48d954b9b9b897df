//! Where the bytes go. A file appears under its name only once it is whole.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, ensure};
use tempfile::TempPath;

pub struct Output {
    file: File,
    name: String,
    draft: Option<Draft>,
}

/// A temporary file beside its target, deleted when dropped.
struct Draft {
    path: TempPath,
    target: PathBuf,
    interrupted: Arc<AtomicBool>,
}

impl Output {
    /// The file at `path`, or standard output.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let name = path.map_or("standard output".into(), |path| format!("{path:?}"));
        let opened = path.map_or_else(|| Ok((standard_output()?, None)), open_path);
        let (file, draft) = opened.with_context(|| format!("cannot write {name}"))?;
        Ok(Self { file, name, draft })
    }

    /// Whether this is a file on a disk, named or redirected to, and not a pipe or a device.
    pub fn is_file(&self) -> bool {
        self.file.metadata().is_ok_and(|metadata| metadata.is_file())
    }

    /// Whether this was named on the command line and is a file on a disk.
    pub fn is_named_file(&self) -> bool {
        self.draft.is_some()
    }

    pub fn is_terminal(&self) -> bool {
        self.file.is_terminal()
    }

    /// Refuses at once a file that cannot fit, where the file system says how much is free.
    pub fn ensure_room(&self, bytes: u128) -> Result<()> {
        let stats = self.draft.as_ref().and_then(|draft| fs4::statvfs(&draft.path).ok());
        if let Some(free) = stats.filter(|s| s.total_space() > 0).map(|s| s.available_space()) {
            let name = &self.name;
            ensure!(
                bytes <= free.into(),
                "{name} needs {bytes} bytes or more; its disk has {free} free"
            );
        }
        Ok(())
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let interrupted =
            self.draft.as_ref().is_some_and(|d| d.interrupted.load(Ordering::Relaxed));
        ensure!(!interrupted, "interrupted; {} was not changed", self.name);
        self.file.write_all(bytes).with_context(|| format!("cannot write {}", self.name))
    }

    /// Puts a file in its place.
    pub fn finish(self) -> Result<()> {
        let Some(Draft { path, target, .. }) = self.draft else { return Ok(()) };
        let persist = || {
            // Some disks report a failed write only now, and the older file is worth the wait.
            if target.exists() {
                self.file.sync_all()?;
            }
            path.persist(target).map_err(io::Error::from)
        };
        persist().with_context(|| format!("cannot write {}", self.name))
    }
}

/// As a `File`, since `Stdout` would search every chunk for line ends.
fn standard_output() -> io::Result<File> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned()?;
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned()?;
    Ok(handle.into())
}

fn open_path(path: &Path) -> io::Result<(File, Option<Draft>)> {
    let (target, permissions) = match File::options().write(true).open(path) {
        Ok(file) if !file.metadata()?.is_file() => return Ok((file, None)),
        Ok(file) => (fs::canonicalize(path)?, Some(file.metadata()?.permissions())),
        Err(error) if error.kind() == io::ErrorKind::NotFound => (std::path::absolute(path)?, None),
        Err(error) => return Err(error),
    };

    let interrupted = Arc::new(AtomicBool::new(false));
    for &signal in signal_hook::consts::TERM_SIGNALS {
        signal_hook::flag::register(signal, interrupted.clone())?;
    }
    // Created as any other file is, and not private as temporary files are.
    let (file, path) = tempfile::Builder::new()
        .prefix(".isorand-")
        .suffix(".partial")
        .make_in(target.parent().unwrap_or(&target), |path| File::create_new(path))?
        .into_parts();
    if let Some(permissions) = permissions {
        file.set_permissions(permissions)?;
    }
    Ok((file, Some(Draft { path, target, interrupted })))
}
