//! Named values in header text, whatever their letter case, spacing and line ends.

use super::{Outcome, Stated, ensure, fault};

/// The most bytes of a text header or metadata record that are read.
pub(super) const LIMIT: u64 = 1 << 20;

/// The `name = value` lines and the `<name>value</name>` elements of a text, less its comments.
///
/// This is no XML parser, because ILDG files in use hold XML that is not well formed.
#[derive(Default)]
pub(super) struct Fields {
    /// What to call the text in messages.
    origin: String,
    entries: Vec<(String, String)>,
}

impl Fields {
    pub fn parse(origin: &str, bytes: &[u8]) -> Self {
        let text = String::from_utf8_lossy(bytes);
        let mut pieces = text.split("<!--");
        let text: String = (pieces.next().into_iter())
            .chain(pieces.map(|piece| piece.split_once("-->").map_or(piece, |(_, rest)| rest)))
            .collect();
        let elements = text.split('<').skip(1).filter_map(|piece| {
            let (tag, value) = piece.split_once('>')?;
            let name = tag.split_whitespace().next()?;
            let opens = !tag.starts_with('/') && !tag.ends_with('/');
            opens.then_some((name.rsplit(':').next()?, value))
        });
        let lines = text.split(['\n', '\r', '<', '>']).filter_map(|line| line.split('#').next()?.split_once('='));
        let trim = |s: &str| s.trim_matches(|c: char| c.is_whitespace() || "\0\"".contains(c)).into();
        Self {
            origin: origin.into(),
            entries: elements.chain(lines).map(|(name, value)| (trim(name), trim(value))).collect(),
        }
    }

    /// The value of `name`. An empty one counts as absent; two that differ are an error.
    pub fn get(&self, name: &str) -> Outcome<Option<&str>> {
        let mut values = (self.entries.iter())
            .filter(|(key, value)| key.eq_ignore_ascii_case(name) && !value.is_empty())
            .map(|(_, value)| value.as_str());
        let Some(first) = values.next() else {
            return Ok(None);
        };
        for other in values {
            ensure!(
                other.eq_ignore_ascii_case(first),
                "{} gives {name} twice, as {first:?} and {other:?}",
                self.origin
            );
        }
        Ok(Some(first))
    }

    /// The value of `name` as `convert` reads it; `expected` says in words what that accepts.
    pub fn read<T>(&self, name: &str, expected: &str, convert: impl FnOnce(&str) -> Option<T>) -> Outcome<Option<T>> {
        let read = |text: &str| {
            convert(&text.to_ascii_uppercase())
                .ok_or_else(|| fault!("{name} in {} is {text:?}; expected {expected}", self.origin))
        };
        self.get(name)?.map(read).transpose()
    }

    pub fn count(&self, name: &str) -> Outcome<Option<usize>> {
        self.read(name, "a whole number", |text| text.parse().ok())
    }

    pub fn hexadecimal(&self, name: &str) -> Outcome<Option<u32>> {
        self.read(name, "up to 8 hexadecimal digits", |text| {
            u32::from_str_radix(text.strip_prefix("0X").unwrap_or(text), 16).ok()
        })
    }

    /// Writers that do not measure put a zero, which is no statement.
    pub fn measurement(&self, name: &str) -> Outcome<Option<Stated>> {
        let stated = self.get(name)?.map(|text| Stated::parse(name, text));
        Ok(stated.transpose()?.filter(|stated| stated.value != 0.0))
    }

    /// What `getter` finds under `name`, which must be there.
    pub fn required<T>(&self, name: &str, getter: impl FnOnce(&Self, &str) -> Outcome<Option<T>>) -> Outcome<T> {
        getter(self, name)?.ok_or_else(|| fault!("{} has no {name}", self.origin))
    }

    pub fn extents(&self, names: [&str; 4]) -> Outcome<[usize; 4]> {
        let [x, y, z, t] = names.map(|name| self.required(name, Self::count));
        Ok([x?, y?, z?, t?])
    }
}
