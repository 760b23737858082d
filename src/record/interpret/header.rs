//! Finds the game information, under its standard keys or a dialect's.

use std::borrow::Cow;

use crate::go::{Color, Size};
use crate::record::diagnostic::{Code, Findings};
use crate::record::sgf::{Id, Property, Tree, value};

/// The keys of Sina, Cyberoro and Nihon Ki-in headers, and the properties that they stand for.
const DIALECT_KEYS: [(Id, Id); 5] =
    [(Id::TE, Id::EV), (Id::RD, Id::DT), (Id::KO, Id::KM), (Id::HD, Id::HA), (Id::LT, Id::OT)];

/// The first value of each property on the main line.
pub struct HeaderProperties<'a> {
    tree: Tree<'a>,
    /// One more than the index among the stored properties; 0 if absent.
    slots: [u32; Id::COUNT],
    is_dialect: bool,
}

impl<'a> HeaderProperties<'a> {
    pub(super) fn read(tree: Tree<'a>, findings: &mut Findings) -> HeaderProperties<'a> {
        let mut header = HeaderProperties { tree, slots: [0; Id::COUNT], is_dialect: false };
        let main_line = tree.stored_properties().take_while(|property| (property.node as usize) < tree.main_line_len());
        for (property, slot) in main_line.zip(1..) {
            if header.slots[property.id as usize] == 0 || header.get(property.id).is_none() {
                header.slots[property.id as usize] = slot;
            }
        }
        let in_root = |id| header.get(id).filter(|property| property.node == 0);
        // RD and HD may be some program's own, unless they stand in for what is missing.
        let evidence =
            [Id::TE, Id::RD, Id::KO, Id::HD].into_iter().filter_map(in_root).find(|property| match property.id {
                Id::TE => !matches!(property.value().trim(), "1" | "2"),
                Id::RD => header.get(Id::DT).is_none(),
                Id::HD => header.get(Id::HA).is_none(),
                _ => true,
            });
        if let Some(property) = evidence {
            findings.add(
                Code::DialectHeader,
                property.offset,
                format_args!("TE, RD, KO and HD are read as EV, DT, KM and HA"),
            );
            header.is_dialect = true;
            for (key, standard) in DIALECT_KEYS {
                if header.get(standard).is_none() && header.get(key).is_some_and(|property| property.node == 0) {
                    header.slots[standard as usize] = header.slots[key as usize];
                }
            }
        }
        header
    }

    pub(super) fn moved_to<'b>(&self, tree: Tree<'b>) -> HeaderProperties<'b> {
        HeaderProperties { tree, slots: self.slots, is_dialect: self.is_dialect }
    }

    #[inline]
    pub fn get_even_if_blank(&self, id: Id) -> Option<Property<'a>> {
        Some(self.tree.stored_property(self.slots[id as usize].checked_sub(1)? as usize))
    }

    #[inline]
    pub fn get(&self, id: Id) -> Option<Property<'a>> {
        self.get_even_if_blank(id).filter(|property| !property.value().trim_ascii_start().is_empty())
    }

    /// The value as one line of text; empty if absent.
    pub fn text(&self, id: Id) -> Cow<'a, str> {
        self.get(id).map_or(Cow::Borrowed(""), |property| value::simple_text(property.value()))
    }

    /// What a key of the root stands for, if this header is in a dialect.
    pub fn dialect_meaning(&self, key: Id) -> Option<Id> {
        DIALECT_KEYS.iter().find(|(known, _)| self.is_dialect && *known == key).map(|&(_, standard)| standard)
    }

    pub fn player(&self, color: Color) -> Cow<'a, str> {
        let name = self.text(Id::player(color));
        match name.split_once(':') {
            // Cyberoro writes `name:nickname:rank`.
            Some((first, _)) if self.is_dialect && !first.is_empty() => Cow::Owned(first.trim().to_owned()),
            _ => name,
        }
    }

    /// Every value of AP in the root.
    pub(super) fn applications(&self) -> impl Iterator<Item = &'a str> {
        let first = self.slots[Id::AP as usize].checked_sub(1).map_or(usize::MAX, |index| index as usize);
        let in_root = self.tree.stored_properties_from(first).take_while(|property| property.node == 0);
        in_root.filter(|property| property.id == Id::AP).flat_map(|property| property.values())
    }

    /// Every value in the root of a property that is not in the table.
    pub(super) fn private_values(&self, name: &'static str) -> impl Iterator<Item = &'a str> {
        let first = self.slots[Id::Private as usize].checked_sub(1).map_or(usize::MAX, |index| index as usize);
        let in_root = self.tree.stored_properties_from(first).take_while(|property| property.node == 0);
        let is_wanted = move |property: &Property<'_>| property.id == Id::Private && property.name() == name;
        in_root.filter(is_wanted).flat_map(|property| property.values())
    }

    pub(super) fn is_go(&self, findings: &mut Findings) -> bool {
        let Some(property) = self.get(Id::GM).filter(|property| property.value() != "1") else { return true };
        match property.value().trim().parse() {
            Ok(2..=40) => {
                findings.add(Code::NotGo, property.offset, format_args!("{property} is another game than Go"));
                return false;
            }
            Ok(1) => findings.add(Code::NonstandardValue, property.offset, format_args!("{property} is read as 1")),
            _ => findings.add(Code::BadValue, property.offset, format_args!("{property} names no game; read as Go")),
        }
        true
    }

    /// The error is the SZ that gives no size.
    pub(super) fn size(&self, findings: &mut Findings) -> Result<Size, Property<'a>> {
        let Some(property) = self.get(Id::SZ).filter(|property| property.value() != "19") else {
            return Ok(Size::STANDARD);
        };
        let size: Size = property.value().parse().map_err(|_| property)?;
        if property.value() != HeaderProperties::write_size(size) {
            findings.add(Code::NonstandardValue, property.offset, format_args!("{property} is read as {size}"));
        }
        Ok(size)
    }

    /// The value of SZ.
    pub fn write_size(size: Size) -> String {
        size.to_string().replace('x', ":")
    }
}
