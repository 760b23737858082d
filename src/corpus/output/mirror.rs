//! An output folder that mirrors the inputs, where nothing collides, escapes, or lands on an input or another game.

use std::collections::{HashMap, HashSet};
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Component, Path, PathBuf};

use encoding_rs::Encoding;
use xxhash_rust::xxh3::xxh3_64;

use super::covering::OldReview;
use super::file::{cannot_write, inherit};
use super::file_name::portable;
use super::in_place::lock;
use super::replacing::{KeptFiles, first_loss};
use super::{OutputError, Replaces};
use crate::corpus::input::{Flow, InputError, Inputs, Temporary, strip_container_extensions};
use crate::record::raw::{InputFile, Packing};

/// File systems allow 255 bytes, and a suffix may be added.
const MOST_NAME_BYTES: usize = 240;

pub struct Mirror {
    folder: PathBuf,
    /// As the user gave it.
    name: PathBuf,
    /// The hashes of the paths in use, and whether each is a folder.
    claimed: HashMap<u64, bool>,
    /// The hashes of the inputs that lie in the folder.
    inputs: HashSet<u64>,
    /// The last number that was added to a name, so that many namesakes stay linear.
    suffixes: HashMap<u64, u32>,
    replaces: Replaces,
    /// The charset that the user gave.
    encoding: Option<&'static Encoding>,
    pub(super) kept: KeptFiles,
    /// Only for names that come from records.
    spellings: Option<Spellings>,
}

/// Where one game goes, below the output folder.
pub struct ChosenName {
    /// The folders, and then the file without its extension. Each must be harmless as a part of a path.
    pub parts: Vec<String>,
    /// Is added to the name if another game has it.
    pub suffix: String,
}

/// Keeps names from differing only in case, for macOS and Windows take those for one file.
#[derive(Default)]
struct Spellings(HashMap<PathBuf, HashMap<String, OsString>>);

impl Spellings {
    /// The path with its last name spelt as it was when its folder first had it.
    fn of(&mut self, path: PathBuf) -> PathBuf {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { return path };
        let lowered = |name: &OsStr| name.to_string_lossy().to_lowercase();
        let names = self.0.entry(folder.to_owned()).or_insert_with(|| {
            let entries = fs::read_dir(folder).into_iter().flatten().flatten();
            entries.map(|entry| (lowered(&entry.file_name()), entry.file_name())).collect()
        });
        folder.join(names.entry(lowered(name)).or_insert_with(|| name.to_owned()))
    }
}

fn key(path: &Path) -> u64 {
    match cfg!(any(windows, target_os = "macos")) {
        true => xxh3_64(path.to_string_lossy().to_lowercase().as_bytes()),
        false => xxh3_64(path.as_os_str().as_encoded_bytes()),
    }
}

impl Mirror {
    /// Creates the folder, and keeps `inputs` from reading what will be written there.
    pub fn create(
        folder: &Path,
        replaces: Replaces,
        encoding: Option<&'static Encoding>,
        inputs: &mut Inputs,
    ) -> Result<Mirror, OutputError> {
        let name = folder;
        fs::create_dir_all(folder).map_err(OutputError::folder(name))?;
        let folder = folder.canonicalize()?;
        let mut inside = HashSet::new();
        if fs::read_dir(&folder).map_err(OutputError::folder(name))?.next().is_some() {
            inputs.make_repeatable()?;
            inputs.walk(&mut |entry| {
                inside.extend(
                    entry.path.canonicalize().ok().filter(|real| real.starts_with(&folder)).as_deref().map(key),
                );
                Flow::Continue(())
            })?;
        }
        let holds_folder = |path: &PathBuf| path.canonicalize().is_ok_and(|real| folder.starts_with(real));
        if !inside.is_empty() && inputs.paths.iter().any(holds_folder) {
            return Err(OutputError::HoldsInputs(name.to_owned()));
        }
        inputs.skipped_folder = Some(folder.clone()).filter(|_| inside.is_empty());
        Ok(Mirror {
            folder,
            claimed: HashMap::new(),
            inputs: inside,
            suffixes: HashMap::new(),
            name: name.to_owned(),
            replaces,
            encoding,
            kept: KeptFiles::default(),
            spellings: None,
        })
    }

    /// Starts the file for what comes from `source`. With `as_sgf` its extension says so.
    pub fn begin(&mut self, source: &InputFile, as_sgf: bool) -> Result<NewFile, OutputError> {
        let mut parts = parts(source);
        let name = PathBuf::from(parts.pop().unwrap_or_else(|| "game.sgf".into()));
        let path = self.make_folders(parts)?;
        let is_renamed = as_sgf && !name.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("sgf"));
        let plain = path.join(if is_renamed { name.with_extension("sgf") } else { name.clone() });
        // A real `a.sgf` beside `a.gib` has the better claim, though it comes later.
        let has_rival = is_renamed && source.packing == Packing::Plain && source.path.with_extension("sgf").exists();
        let longer = is_renamed.then(|| path.join(name.with_added_extension("sgf")));
        let names = (!has_rival).then(|| plain.clone()).into_iter().chain(longer).collect();
        Ok(NewFile::create(&path, plain, names)?)
    }

    /// Starts the file for one game.
    pub fn begin_named(&mut self, name: &ChosenName) -> Result<NewFile, OutputError> {
        self.spellings.get_or_insert_default();
        let (stem, folders) = name.parts.split_last().expect("a name has a file");
        let folder = self.make_folders(folders.iter().map(OsString::from))?;
        let with_suffix = folder.join(format!("{stem}-{}.sgf", name.suffix));
        let names = vec![folder.join(format!("{stem}.sgf")), with_suffix.clone()];
        Ok(NewFile::create(&folder, with_suffix, names)?)
    }

    fn make_folders(&mut self, parts: impl IntoIterator<Item = OsString>) -> Result<PathBuf, OutputError> {
        let mut path = self.folder.clone();
        for part in parts {
            path = self.spelt(path.join(part));
            // A link could lead out of the folder.
            while self.claimed.get(&key(&path)) == Some(&false)
                || path.symlink_metadata().is_ok_and(|found| !found.is_dir())
            {
                path.as_mut_os_string().push("_");
            }
            if self.claimed.insert(key(&path), true).is_none() {
                fs::create_dir_all(&path).map_err(OutputError::folder(&path))?;
            }
        }
        Ok(path)
    }

    fn spelt(&mut self, path: PathBuf) -> PathBuf {
        match &mut self.spellings {
            Some(spellings) => spellings.of(path),
            None => path,
        }
    }

    /// Gives the file the first of its names that is free, or whose file may be replaced.
    pub fn finish(&mut self, new: NewFile) -> Result<(), OutputError> {
        let NewFile { file, mut temporary, plain, names } = new;
        file.into_inner().map_err(|failure| cannot_write(&plain.display(), failure.into_error()))?;
        let written = temporary.path().to_owned();
        let mut names = names.into_iter();
        let mut first_kept = None;
        let path = loop {
            let candidate = names.next().unwrap_or_else(|| self.numbered(&plain));
            let candidate = self.spelt(candidate);
            if self.claimed.contains_key(&key(&candidate)) {
                continue;
            } else if self.inputs.contains(&key(&candidate)) {
                return Err(InputError::IsOutput(candidate).into());
            }
            let failed = |error| cannot_write(&candidate.display(), error);
            // Another run may take a name at any moment, so it is tried and not looked up.
            match temporary.move_to_new(&candidate).map_err(failed)? {
                Some(unmoved) => temporary = unmoved,
                None => break candidate,
            }
            if !candidate.symlink_metadata().is_ok_and(|old| old.is_file()) {
                continue;
            }
            let _lock = lock(&candidate);
            let loss = match self.replaces {
                // Another run may have just added the same games.
                Replaces::Never => match first_loss(&written, &[&candidate], self.encoding, OldReview::YieldsToDeeper)?
                {
                    Some(_) => continue,
                    None => break candidate,
                },
                Replaces::WithoutLoss(review) => first_loss(&candidate, &[&written], self.encoding, review)?,
                Replaces::Always => None,
            };
            let Some(loss) = loss else {
                inherit(&written, &candidate).and_then(|()| temporary.move_to(&candidate)).map_err(failed)?;
                break candidate;
            };
            first_kept.get_or_insert((candidate, loss));
        };
        self.claimed.insert(key(&path), false);
        if let Some((old, loss)) = first_kept {
            let shown = |path: &Path| self.name.join(path.strip_prefix(&self.folder).unwrap_or(path));
            self.kept.add(&shown(&old), &loss, &shown(&path));
        }
        Ok(())
    }

    /// The next of `a-2.sgf`, `a-3.sgf` and so on.
    fn numbered(&mut self, plain: &Path) -> PathBuf {
        let number = self.suffixes.entry(key(plain)).and_modify(|number| *number += 1).or_insert(2);
        let mut stem = plain.file_stem().unwrap_or_default().to_owned();
        stem.push(format!("-{number}"));
        plain.with_file_name(stem).with_added_extension(plain.extension().unwrap_or_default())
    }
}

/// A file that is being written. It gets its name when it is whole, for the name depends on what it holds.
pub struct NewFile {
    file: BufWriter<File>,
    temporary: Temporary,
    /// The name that numbered ones are made from.
    plain: PathBuf,
    /// The names to try before those.
    names: Vec<PathBuf>,
}

impl NewFile {
    fn create(folder: &Path, plain: PathBuf, names: Vec<PathBuf>) -> io::Result<NewFile> {
        let (file, temporary) = Temporary::in_folder(folder).map_err(|error| cannot_write(&plain.display(), error))?;
        Ok(NewFile { file: BufWriter::new(file), temporary, plain, names })
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.write_all(bytes).map_err(|error| cannot_write(&self.plain.display(), error))
    }
}

/// Where the games of this file go below an output folder, unless the name is taken.
pub fn mirrored_path(source: &InputFile) -> PathBuf {
    parts(source).into_iter().collect()
}

/// The names from the output folder down to the file. An archive becomes a folder, unless it is the only input.
fn parts(source: &InputFile) -> Vec<OsString> {
    let names: Vec<_> = source
        .path
        .components()
        .filter(|part| matches!(part, Component::Normal(_)))
        .map(|part| part.as_os_str().to_owned())
        .collect();
    let is_member = matches!(source.packing, Packing::Member(_));
    let mut parts = names[names.len().saturating_sub(source.depth.max(usize::from(!is_member)))..].to_vec();
    if let Some(last) = parts.last_mut() {
        if source.is_stdin() {
            *last = if is_member { "stdin" } else { "stdin.sgf" }.into();
        } else if source.packing != Packing::Plain {
            *last = safe(strip_container_extensions(&last.to_string_lossy())).unwrap_or_else(|| "_".into());
        }
    }
    if let Packing::Member(start) = source.packing {
        let inner = source.name[start..].split("!/").map(strip_container_extensions);
        parts.extend(inner.flat_map(|path| path.split(['/', '\\'])).filter_map(safe));
    }
    parts
}

/// A name from an archive, made fit to be one component of a path.
fn safe(name: &str) -> Option<OsString> {
    let name = &name[name.ceil_char_boundary(name.len().saturating_sub(MOST_NAME_BYTES))..];
    (!matches!(name, "" | "." | "..")).then(|| portable(name).into())
}
