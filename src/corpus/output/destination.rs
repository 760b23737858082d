//! Writes games as they come from the batch runner: into one collection, or into a mirror of the inputs.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::Encoding;

use super::file::is_gzip;
use super::in_place::AsRead;
use super::mirror::{ChosenName, Mirror, NewFile};
use super::replacing::{KeptFiles, first_loss};
use super::{Output, OutputError, Replaces};
use crate::corpus::input::{Inputs, is_container_name};
use crate::game::GameView;
use crate::record::raw::InputFile;
use crate::record::sgf::stay_apart;

type Result<T> = std::result::Result<T, OutputError>;

/// Where games are written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Target {
    /// They are not.
    #[default]
    Nowhere,
    /// All in one file. `-` is standard output.
    File(PathBuf),
    /// Under a folder, laid out as the input is.
    Folder(PathBuf),
    /// Over the `.sgf` files themselves, except where bytes would be lost.
    InPlace,
}

impl Target {
    pub(crate) fn file(&self) -> Option<&PathBuf> {
        if let Target::File(file) = self { Some(file) } else { None }
    }

    pub(crate) fn folder(&self) -> Option<&PathBuf> {
        if let Target::Folder(folder) = self { Some(folder) } else { None }
    }
}

pub enum Destination {
    Collection(Collection),
    /// With the file that is being written, and the last game in it.
    Mirror(Box<Mirror>, Option<(NewFile, Written)>),
}

/// All the games in one file.
pub struct Collection {
    out: Output,
    path: PathBuf,
    replaces: Replaces,
    encoding: Option<&'static Encoding>,
    is_empty: bool,
}

impl Collection {
    /// The user has named the file, so it may go. But nobody means to trade it for nothing, or for a damaged copy.
    fn finish(self, damage: Option<&str>) -> Result<()> {
        let Collection { out, path, replaces, encoding, is_empty } = self;
        out.finish_unless(|new| {
            let Replaces::WithoutLoss(review) = replaces else { return Ok(()) };
            let loss = (is_empty || damage.is_some()).then(|| first_loss(&path, &[new], encoding, review));
            let cause = match (loss.transpose()?.flatten(), damage) {
                (None, _) => return Ok(()),
                (Some(loss), Some(damage)) => format!("it has {loss} that the new file lacks, and {damage}"),
                (Some(_), None) => "there is no game to put in its place".to_owned(),
            };
            Err(OutputError::WouldLose(path.clone(), cause))
        })
    }
}

/// One game on its way out.
pub struct Written {
    pub source: Arc<InputFile>,
    pub as_read: AsRead,
    pub bytes: Vec<u8>,
    /// False for a GIB, NGF or UGF file that is copied as it is.
    pub is_sgf: bool,
    pub is_changed: bool,
}

impl Written {
    pub fn new(game: &GameView<'_>, bytes: Vec<u8>, is_changed: bool) -> Written {
        let is_sgf = is_changed || game.raw.source.format.is_none();
        Written { source: Arc::clone(game.raw.source), as_read: AsRead::of(game), bytes, is_sgf, is_changed }
    }
}

fn is_named_like_archive(file: &Path) -> bool {
    let name = if is_gzip(file) { file.file_stem() } else { file.file_name() };
    name.is_some_and(|name| is_container_name(name.as_encoded_bytes()))
}

impl Destination {
    /// `None` unless the target is a file or a folder.
    pub fn open(
        target: &Target,
        replaces: Replaces,
        encoding: Option<&'static Encoding>,
        inputs: &mut Inputs,
    ) -> Result<Option<Destination>> {
        Ok(match target {
            Target::Folder(folder) => {
                Some(Destination::Mirror(Mirror::create(folder, replaces, encoding, inputs)?.into(), None))
            }
            Target::File(file) if is_named_like_archive(file) => {
                return Err(OutputError::NamedLikeArchive(file.clone()));
            }
            Target::File(file) => {
                let out = Output::for_games(Some(file))?;
                Some(Destination::Collection(Collection {
                    out,
                    path: file.clone(),
                    replaces,
                    encoding,
                    is_empty: true,
                }))
            }
            Target::Nowhere | Target::InPlace => None,
        })
    }

    pub fn write(&mut self, game: Written) -> Result<()> {
        match self {
            Destination::Collection(Collection { out, is_empty, .. }) => {
                *is_empty = false;
                out.write_all(game.bytes.trim_ascii())?;
                out.write_all(b"\n")?;
            }
            Destination::Mirror(mirror, current) => {
                // A game that would be swallowed by one that is not closed starts a file of its own.
                let goes_on = |last: &Written| {
                    Arc::ptr_eq(&last.source, &game.source) && (!game.is_sgf || stay_apart(&last.bytes, &game.bytes))
                };
                if let Some((file, _)) = current.take_if(|(_, last)| !goes_on(last)) {
                    mirror.finish(file)?;
                }
                let mut file = match current.take() {
                    Some((file, _)) => file,
                    None => mirror.begin(&game.source, game.is_sgf)?,
                };
                file.write(&game.bytes)?;
                *current = Some((file, game));
            }
        }
        Ok(())
    }

    /// In a folder, a game with a name gets a file of its own.
    pub fn write_named(&mut self, game: Written, name: Option<&ChosenName>) -> Result<()> {
        let (Destination::Mirror(mirror, _), Some(name)) = (&mut *self, name) else { return self.write(game) };
        let mut file = mirror.begin_named(name)?;
        file.write(&game.bytes)?;
        mirror.finish(file)
    }

    /// The input file has no more games, so its copy in a folder can have its name now.
    pub fn close_file(&mut self) -> Result<()> {
        match self {
            Destination::Mirror(mirror, current) => current.take().map_or(Ok(()), |(file, _)| mirror.finish(file)),
            Destination::Collection(_) => Ok(()),
        }
    }

    /// `damage` says what could not be read of the input, if anything.
    pub fn finish(mut self, damage: Option<&str>) -> Result<KeptFiles> {
        self.close_file()?;
        match self {
            Destination::Collection(collection) => collection.finish(damage).map(|()| KeptFiles::default()),
            Destination::Mirror(mirror, _) => Ok(mirror.kept),
        }
    }
}
