//! Turns the arguments into files, in a fixed order and without holding them all.

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use same_file::Handle;
use walkdir::WalkDir;

use super::kind::{is_container_name, is_readable_name};
use super::list::{listed_paths, os_string};
use super::skipped::SkippedFiles;
use super::{DamagedArchives, Flow, Globs, HeldFile, InputError, Kept, Skipped, Temporary, volumes};
use crate::record::diagnostic::Code;
use crate::record::raw::{InputFile, ReadFault, with_slashes};

/// How the names of sgfkit's own unfinished output start.
const TEMPORARY_PREFIX: &[u8] = b".sgfkit-";

/// A file to read, or a path that cannot be read.
#[derive(Debug)]
pub struct WalkedFile {
    pub path: PathBuf,
    /// How many of the path's last components an output folder mirrors.
    pub depth: usize,
    pub fault: Option<Box<ReadFault>>,
    /// Its content, if that is not on disk.
    pub held: Option<Arc<HeldFile>>,
}

impl WalkedFile {
    pub fn is_container(&self) -> bool {
        is_container_name(self.path.as_os_str().as_encoded_bytes())
    }
}

/// Everything that a run reads.
#[derive(Clone, Debug, Default)]
pub struct Inputs {
    pub paths: Vec<PathBuf>,
    pub files_from: Option<PathBuf>,
    /// These come first.
    pub held: Vec<Arc<HeldFile>>,
    /// If there is such a list, any other file is passed over.
    pub only: Option<Arc<HashSet<PathBuf>>>,
    pub excludes: Vec<Globs>,
    /// Existing files that the run will replace, and so must not read.
    pub outputs: Vec<PathBuf>,
    /// The real path of the folder that the run writes into.
    pub skipped_folder: Option<PathBuf>,
    /// The run writes the games out again, so none may be one that damage has altered.
    pub are_copied: bool,
    /// What came through each pipe, once it has to be read twice.
    pub copies: HashMap<PathBuf, Arc<Temporary>>,
    /// What a first pass has unpacked.
    pub kept: Kept,
    /// Fills as the inputs are read.
    pub skipped: Skipped,
    /// So does this.
    pub damaged: DamagedArchives,
}

impl Inputs {
    /// Fails before any work is done on what can be known at once.
    pub fn check(&self) -> Result<(), InputError> {
        for path in self.paths.iter().chain(&self.files_from).filter(|path| !is_stdin(path)) {
            is_folder(path)?;
            self.guard(path)?;
        }
        // Standard input may be redirected from the very file.
        let stdin =
            self.paths.iter().chain(&self.files_from).find(|path| is_stdin(path)).and_then(|_| Handle::stdin().ok());
        match self.outputs.iter().find(|output| stdin.is_some() && Handle::from_path(output).ok() == stdin) {
            Some(output) => self.guard(output),
            None => Ok(()),
        }
    }

    pub fn is_excluded(&self, name: &str, from: usize) -> bool {
        self.excludes.iter().any(|globs| globs.matches(name, from))
    }

    /// Whether walking twice gives the same files twice.
    pub fn is_repeatable(&self) -> bool {
        self.files_from.as_ref().is_none_or(|list| list.is_file()) && !self.paths.iter().any(|path| is_stdin(path))
    }

    /// An argument that can be read only once.
    #[cfg(feature = "arrow")]
    pub fn first_pipe(&self) -> Option<&PathBuf> {
        self.paths.iter().chain(&self.files_from).find(|path| is_pipe(path))
    }

    /// Saves what can only be read once in temporary files.
    pub fn make_repeatable(&mut self) -> Result<(), InputError> {
        if let Some(list) = self.files_from.clone().filter(|list| !list.is_file()) {
            self.files_from = Some(self.save(list)?.to_owned());
        }
        let mut pipes: Vec<_> = self.paths.iter().filter(|path| is_pipe(path)).cloned().collect();
        if self.files_from.is_some() {
            self.walk(&mut |entry| {
                if entry.fault.is_none() && is_pipe(&entry.path) {
                    pipes.push(entry.path);
                }
                Flow::Continue(())
            })?;
        }
        pipes.into_iter().try_for_each(|pipe| self.save(pipe).map(drop))
    }

    fn save(&mut self, pipe: PathBuf) -> Result<&Path, InputError> {
        if !self.copies.contains_key(&pipe) {
            let copy =
                Temporary::private().and_then(|(mut file, copy)| io::copy(&mut open(&pipe)?, &mut file).map(|_| copy));
            self.copies.insert(pipe.clone(), Arc::new(copy.map_err(|error| InputError::Copy(pipe.clone(), error))?));
        }
        Ok(self.copies[&pipe].path())
    }

    pub fn walk(&self, visit: &mut dyn FnMut(WalkedFile) -> Flow) -> Result<(), InputError> {
        let mut walker = Walker { inputs: self, visit, folders: Vec::new(), first_volumes: Vec::new(), stopped: false };
        let is_alone = self.paths.len() == 1 && self.files_from.is_none();
        for held in &self.held {
            let InputFile { path, depth, .. } = held.source.clone();
            walker.visit(WalkedFile { path, depth, fault: None, held: Some(Arc::clone(held)) });
        }
        for path in &self.paths {
            walker.argument(path.clone(), is_alone)?;
        }
        let Some(list) = &self.files_from else { return Ok(()) };
        let unreadable = |error| InputError::List(list.clone(), error);
        for path in open(list).and_then(listed_paths).map_err(unreadable)? {
            if walker.stopped {
                break;
            }
            walker.argument(path.map_err(unreadable)?, false)?;
        }
        Ok(())
    }

    fn guard(&self, path: &Path) -> Result<(), InputError> {
        match self.outputs.iter().find(|output| same_file::is_same_file(output, path).unwrap_or(false)) {
            Some(output) => Err(InputError::IsOutput(output.clone())),
            None => Ok(()),
        }
    }
}

fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if is_stdin(path) { Box::new(io::stdin().lock()) } else { Box::new(File::open(path)?) })
}

fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Whether what it holds can be read only once.
fn is_pipe(path: &Path) -> bool {
    is_stdin(path) || path.metadata().is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}

/// A path that is there but cannot be examined is left to fail as a file.
fn is_folder(path: &Path) -> Result<bool, InputError> {
    // Windows calls a wildcard that matched nothing an invalid name.
    let is_missing =
        |error: &io::Error| matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::InvalidFilename);
    match fs::metadata(path) {
        Err(error) if is_missing(&error) && !path.is_symlink() => Err(InputError::NotFound(path.to_owned())),
        found => Ok(found.is_ok_and(|metadata| metadata.is_dir())),
    }
}

/// The sorted names in one folder, packed so that a million of them stay small.
#[derive(Default)]
struct FolderNames {
    names: Vec<u8>,
    /// Start, length, and whether it is known to be a regular file.
    entries: Vec<(u32, u16, bool)>,
}

impl FolderNames {
    fn read(folder: &Path) -> (FolderNames, Option<io::Error>) {
        let mut listing = FolderNames::default();
        let mut failure = None;
        for entry in WalkDir::new(folder).min_depth(1).max_depth(1) {
            match entry {
                Ok(entry) => {
                    let name = entry.file_name().as_encoded_bytes();
                    let is_file = entry.file_type().is_file();
                    if name != b".git" && !name.starts_with(TEMPORARY_PREFIX) {
                        listing.entries.push((listing.names.len() as u32, name.len() as u16, is_file));
                        listing.names.extend_from_slice(name);
                    }
                }
                // A folder below is tried again in its turn.
                Err(error) if error.path().is_some_and(|path| path != folder) => {}
                Err(error) => failure = error.into_io_error(),
            }
        }
        let FolderNames { names, entries } = &mut listing;
        entries.sort_unstable_by_key(|&(start, length, _)| &names[start as usize..][..usize::from(length)]);
        (listing, failure)
    }

    fn iter(&self) -> impl Iterator<Item = (&[u8], bool)> {
        let name = |start: u32, length: u16| &self.names[start as usize..][..usize::from(length)];
        self.entries.iter().map(move |&(start, length, is_file)| (name(start, length), is_file))
    }
}

struct Walker<'a> {
    inputs: &'a Inputs,
    visit: &'a mut dyn FnMut(WalkedFile) -> Flow,
    /// The real paths of the folders being walked.
    folders: Vec<PathBuf>,
    /// The split archives that have been named.
    first_volumes: Vec<PathBuf>,
    stopped: bool,
}

impl Walker<'_> {
    fn emit(&mut self, path: PathBuf, depth: usize, fault: Option<(Code, String)>) {
        let fault = fault.map(|(code, message)| Box::new(ReadFault { code, message }));
        self.visit(WalkedFile { path, depth, fault, held: None });
    }

    fn visit(&mut self, file: WalkedFile) {
        if self.inputs.only.as_ref().is_none_or(|only| only.contains(&file.path)) {
            self.stopped = self.stopped || (self.visit)(file).is_break();
        }
    }

    fn argument(&mut self, path: PathBuf, is_alone: bool) -> Result<(), InputError> {
        if is_stdin(&path) {
            self.emit(path, 1, None);
            return Ok(());
        }
        let is_folder = is_folder(&path)?;
        let is_below_here = path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        if self.inputs.is_excluded(&path.to_string_lossy(), if is_below_here { 0 } else { usize::MAX }) {
            return Ok(());
        }
        // Several arguments keep their own names apart; a lone folder or archive stands for its contents.
        let depth = match is_below_here {
            _ if is_alone => 0,
            true => path.components().filter(|part| matches!(part, Component::Normal(_))).count(),
            false => 1,
        };
        if is_folder {
            return self.folder(&path, depth);
        }
        self.inputs.guard(&path)?;
        match volumes::first_of(&path) {
            // A shell pattern names every volume.
            Some(first) if self.first_volumes.contains(&first) || self.inputs.paths.contains(&first) => {}
            Some(first) => {
                let message = format!("it is a later volume of a split archive; name {}", first.display());
                self.emit(path, depth, Some((Code::CorruptArchive, message)));
            }
            None => {
                if volumes::is_first(&path) {
                    self.first_volumes.push(path.clone());
                }
                self.emit(path, depth, None);
            }
        }
        Ok(())
    }

    fn folder(&mut self, folder: &Path, depth: usize) -> Result<(), InputError> {
        let real = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
        if self.inputs.skipped_folder.as_ref() == Some(&real) {
            return Ok(());
        } else if self.folders.iter().any(|above| above.starts_with(&real)) {
            let message = format!("the link leads back to {}", real.display());
            self.emit(folder.to_owned(), depth, Some((Code::SymlinkLoop, message)));
            return Ok(());
        }
        let (listing, failure) = FolderNames::read(folder);
        if let Some(error) = failure {
            self.emit(
                folder.to_owned(),
                depth,
                Some((Code::UnreadableFile, format!("cannot list the folder: {error}"))),
            );
        }
        self.folders.push(real);
        let mut skipped = SkippedFiles::default();
        for (name, is_file) in listing.iter() {
            if self.stopped {
                break;
            }
            let name = os_string(name);
            let mut path = PathBuf::with_capacity(folder.as_os_str().len() + 1 + name.len());
            path.extend([folder.as_os_str(), &name]);
            if !self.inputs.excludes.is_empty() && self.inputs.is_excluded(&path.to_string_lossy(), usize::MAX) {
                continue;
            } else if !is_file {
                self.other(path, &name, depth + 1, &mut skipped)?;
                continue;
            } else if !is_readable_name(name.as_encoded_bytes()) {
                self.skip(&path, &mut skipped);
                continue;
            } else if self.inputs.outputs.iter().any(|output| output.file_name() == Some(&name)) {
                self.inputs.guard(&path)?;
            }
            self.emit(path, depth + 1, None);
        }
        self.folders.pop();
        if !self.stopped {
            self.inputs.skipped.set(&folder.to_string_lossy(), 0, skipped);
        }
        Ok(())
    }

    /// Counts a regular file, unless it is read after all or is the run's own output.
    fn skip(&self, path: &Path, skipped: &mut SkippedFiles) {
        let is_output = |output: &PathBuf| output.file_name() == path.file_name() && self.inputs.guard(path).is_err();
        if !volumes::is_continuation(path) && !self.inputs.outputs.iter().any(is_output) {
            let name = with_slashes(path.to_string_lossy().into_owned());
            match File::open(path) {
                Ok(file) => skipped.add(&name, file),
                Err(_) => skipped.add(&name, io::empty()),
            }
        }
    }

    /// A folder, a link or a special file.
    fn other(
        &mut self,
        path: PathBuf,
        name: &OsStr,
        depth: usize,
        skipped: &mut SkippedFiles,
    ) -> Result<(), InputError> {
        let fault = match fs::metadata(&path) {
            Ok(metadata) if metadata.is_dir() => return self.folder(&path, depth),
            Err(error) if error.kind() != io::ErrorKind::NotFound && leads_to_link(&path) => {
                Some((Code::SymlinkLoop, format!("cannot follow the link: {error}")))
            }
            Err(error) if error.kind() != io::ErrorKind::NotFound || is_readable_name(name.as_encoded_bytes()) => {
                Some((Code::UnreadableFile, format!("cannot open it: {error}")))
            }
            Ok(metadata) if is_readable_name(name.as_encoded_bytes()) => {
                // Opening a pipe could wait for ever.
                (!metadata.is_file()).then(|| (Code::UnreadableFile, "it is not a regular file".to_owned()))
            }
            Ok(metadata) if metadata.is_file() => {
                self.skip(&path, skipped);
                return Ok(());
            }
            _ => {
                skipped.add(&with_slashes(path.to_string_lossy().into_owned()), io::empty());
                return Ok(());
            }
        };
        if fault.is_none() {
            self.inputs.guard(&path)?;
        }
        self.emit(path, depth, fault);
        Ok(())
    }
}

fn leads_to_link(path: &Path) -> bool {
    path.read_link().is_ok_and(|target| path.with_file_name(target).is_symlink())
}
