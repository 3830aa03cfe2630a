//! Compiled kernels on disk. An entry is a checksum and the code; a bad or missing one costs only
//! a compilation.

use super::nvrtc;
use crate::kernel::Kernel;
use std::fs::{self, DirBuilder};
use std::hash::Hash;
use std::io::Write;
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Path, PathBuf};
use xxhash_rust::xxh3::{Xxh3Default, xxh3_128};

pub struct Cache(Option<PathBuf>);

/// Names an entry by all that decides its code.
pub fn key(kernel: &Kernel, architecture: i32, nvrtc_version: (i32, i32)) -> u128 {
    let mut hasher = Xxh3Default::new();
    (nvrtc::SOURCES, nvrtc::source(kernel), nvrtc::options(architecture), nvrtc_version).hash(&mut hasher);
    hasher.digest128()
}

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
        // The process may change its working folder later.
        Self(folder.and_then(|folder| std::path::absolute(folder).ok()).filter(|folder| {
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
    use crate::kernel::{Blocks, Variant};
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

    #[test]
    fn entries_are_private_and_leave_no_other_files() {
        let (_home, cache) = cache();
        (0..2).for_each(|_| cache.write(1, b"code").unwrap());
        let files = fs::read_dir(cache.folder().unwrap()).unwrap();
        assert_eq!(files.map(|file| file.unwrap().metadata().unwrap().mode() & 0o777).collect::<Vec<_>>(), [0o600]);
    }

    #[test]
    fn a_read_only_folder_still_serves_its_entries() {
        let (_home, cache) = cache();
        let folder = cache.folder().unwrap();
        cache.write(1, b"code").unwrap();
        fs::set_permissions(folder, fs::Permissions::from_mode(0o500)).unwrap();
        let reopened = Cache::at(Some(folder.to_owned()));
        assert_eq!(reopened.read(1).unwrap(), b"code");
        // Only root can write to it.
        assert_eq!(reopened.write(2, b"more").is_some(), folder.metadata().unwrap().uid() == 0);
        fs::set_permissions(folder, fs::Permissions::from_mode(0o700)).unwrap();
    }

    #[test]
    fn a_folder_that_vanishes_gives_misses() {
        let (home, cache) = cache();
        cache.write(1, b"code").unwrap();
        home.close().unwrap();
        assert_eq!((cache.read(1), cache.write(1, b"code")), (None, None));
    }

    #[test]
    fn another_nvrtc_architecture_or_kernel_has_another_key() {
        let (variant, blocks) = (Variant { double: true, spins: 4 }, Blocks { warps: 4, resident: 1 });
        let kernel = Kernel { name: "pass", variant, blocks, spec: vec![1, 2] };
        let others = [
            Kernel { name: "step", ..kernel.clone() },
            Kernel { variant: Variant { double: false, ..variant }, ..kernel.clone() },
            Kernel { variant: Variant { spins: 1, ..variant }, ..kernel.clone() },
            Kernel { blocks: Blocks { warps: 8, ..blocks }, ..kernel.clone() },
            Kernel { blocks: Blocks { resident: 2, ..blocks }, ..kernel.clone() },
            Kernel { spec: vec![12], ..kernel.clone() },
        ];
        let toolchains = [(90, (13, 0)), (90, (12, 0)), (90, (13, 1)), (80, (13, 0))];
        let keys = toolchains.iter().map(|&(architecture, version)| key(&kernel, architecture, version));
        let keys: std::collections::HashSet<_> =
            keys.chain(others.iter().map(|other| key(other, 90, (13, 0)))).collect();
        assert_eq!(keys.len(), toolchains.len() + others.len());
    }
}
