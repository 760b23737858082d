//! The one table of properties outside FF[4], with what each holds. Turning, swapping and stripping all ask here.

use super::{Id, Property};

/// What a program keeps in a property of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foreign {
    /// Points of the board, which turn with it.
    Points,
    /// A fact about one colour. The same fact about the other has this name.
    OfColor(&'static str),
    Analysis(StoredAnalysis),
}

/// A program's judgement of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StoredAnalysis {
    /// Black's chance in percent. Sabaki and Ogatak both write it.
    BlackChance,
    /// Black's lead.
    SabakiLead,
    /// Black's lead.
    OgatakLead,
    /// Text with moves and variations in it, from the side of the player to move.
    Lizzie,
    /// The same from the second engine of LizzieYzy.
    SecondLizzie,
    /// The engine's whole answer, compressed.
    KaTrain,
    /// For each engine `visits:chance:komi:engine`, from Black's side.
    Q5GoChance,
    /// The same with `lead:deviation` after the chance.
    Q5GoLead,
    /// How `sgfkit review` was run, and which marks and variations it added.
    Review,
    /// What it found for one position.
    ReviewFigures,
}

impl Foreign {
    pub fn named(name: &str) -> Option<Foreign> {
        use Foreign::{Analysis, OfColor, Points};
        Some(match name {
            // KGS's dead stones, and the points that GNU Go calls illegal.
            "KGSDE" | "IL" => Points,
            // KGS's scores.
            "KGSSB" => OfColor("KGSSW"),
            "KGSSW" => OfColor("KGSSB"),
            // The players' countries.
            "BC" => OfColor("WC"),
            "WC" => OfColor("BC"),
            // Their ratings on a server.
            "NB" => OfColor("NW"),
            "NW" => OfColor("NB"),
            // In FF[3], whether each is a person or a program.
            "BS" => OfColor("WS"),
            "WS" => OfColor("BS"),
            "SBKV" => Analysis(StoredAnalysis::BlackChance),
            "SBKS" => Analysis(StoredAnalysis::SabakiLead),
            "OGSC" => Analysis(StoredAnalysis::OgatakLead),
            "LZ" | "LZOP" => Analysis(StoredAnalysis::Lizzie),
            "LZ2" | "LZOP2" => Analysis(StoredAnalysis::SecondLizzie),
            "KT" => Analysis(StoredAnalysis::KaTrain),
            "QLZV" => Analysis(StoredAnalysis::Q5GoChance),
            "QKGV" => Analysis(StoredAnalysis::Q5GoLead),
            "SKREV" => Analysis(StoredAnalysis::Review),
            "SKEV" => Analysis(StoredAnalysis::ReviewFigures),
            _ => return None,
        })
    }
}

impl Property<'_> {
    pub fn foreign(&self) -> Option<Foreign> {
        if self.id == Id::Private { Foreign::named(self.name()) } else { None }
    }

    pub fn analysis(&self) -> Option<StoredAnalysis> {
        if let Some(Foreign::Analysis(analysis)) = self.foreign() { Some(analysis) } else { None }
    }
}
