//! Compiled kernels on disk. An entry is a checksum and the code; a bad or missing one costs only
//! a compilation.

use std::fs::{self, DirBuilder};
use std::io::Write;
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Path, PathBuf};
use xxhash_rust::xxh3::xxh3_128;

pub struct Cache(Option<PathBuf>);

fn checksum(key: u128, code: &[u8]) -> [u8; 16] {
    (xxh3_128(code) ^ key).to_le_bytes()
}

impl Cache {
    pub fn from_environment() -> Self {
        let named = std::env::var_os("QUDA_KERNEL_CACHE").map(PathBuf::from);
        Self::at(named.or_else(|| Some(dirs::cache_dir()?.join("quda-rs"))))
    }

    /// Entries are code that will run, so a folder that others can write to is not used.
    fn at(folder: Option<PathBuf>) -> Self {
        // SAFETY: geteuid has no preconditions.
        let user = unsafe { libc::geteuid() };
        Self(folder.filter(|folder| {
            let created = DirBuilder::new().recursive(true).mode(0o700).create(folder);
            created.and_then(|()| folder.metadata()).is_ok_and(|about| about.uid() == user && about.mode() & 0o022 == 0)
        }))
    }

    pub fn folder(&self) -> Option<&Path> {
        self.0.as_deref()
    }

    fn path(&self, key: u128) -> Option<PathBuf> {
        Some(self.folder()?.join(format!("{key:032x}.kernel")))
    }

    pub fn read(&self, key: u128) -> Option<Vec<u8>> {
        let entry = fs::read(self.path(key)?).ok()?;
        let (sum, code) = entry.split_first_chunk()?;
        (*sum == checksum(key, code)).then(|| code.to_vec())
    }

    /// The entry appears whole or not at all, however many ranks write it at once.
    pub fn write(&self, key: u128, code: &[u8]) -> Option<()> {
        let mut file = tempfile::NamedTempFile::new_in(self.folder()?).ok()?;
        file.write_all(&[&checksum(key, code), code].concat()).ok()?;
        file.persist(self.path(key)?).ok().map(drop)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::os::unix::fs::PermissionsExt;

    fn cache() -> (tempfile::TempDir, Cache) {
        let home = tempfile::tempdir().unwrap();
        let cache = Cache::at(Some(home.path().join("a/b")));
        (home, cache)
    }

    #[test]
    fn damaged_and_misplaced_entries_are_misses() {
        let (_home, cache) = cache();
        cache.write(1, b"machine code").unwrap();
        assert_eq!(cache.read(1).unwrap(), b"machine code");
        let entry = fs::read(cache.path(1).unwrap()).unwrap();
        fs::write(cache.path(2).unwrap(), &entry).unwrap();
        assert_eq!(cache.read(2), None);
        for at in 0..entry.len() {
            let mut flipped = entry.clone();
            flipped[at] ^= 1;
            for damaged in [&entry[..at], &flipped] {
                fs::write(cache.path(1).unwrap(), damaged).unwrap();
                assert_eq!(cache.read(1), None);
            }
        }
    }

    #[test]
    fn readers_see_whole_entries_while_many_write() {
        let ((_home, cache), code) = (cache(), vec![7; 100_000]);
        std::thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| {
                    (0..10).for_each(|_| assert_eq!(cache.write(3, &code).and_then(|()| cache.read(3)).unwrap(), code))
                });
            }
        });
    }

    #[test]
    fn only_a_private_folder_is_used() {
        let (home, cache) = cache();
        let folder = cache.folder().unwrap();
        assert_eq!(folder.metadata().unwrap().mode() & 0o777, 0o700);
        fs::set_permissions(folder, fs::Permissions::from_mode(0o777)).unwrap();
        fs::write(home.path().join("file"), "").unwrap();
        for unusable in [Some(folder.to_owned()), Some(home.path().join("file/cache")), None] {
            let cache = Cache::at(unusable);
            assert_eq!((cache.write(1, b"code"), cache.read(1)), (None, None));
        }
    }
}
