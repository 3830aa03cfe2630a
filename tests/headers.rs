//! Generates the headers in `include/` from `src/ffi/`, and holds the library against them.
//!
//! `WRITE_HEADERS=1 cargo test --test headers` rewrites them.

mod fortran_module;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

struct Header {
    name: &'static str,
    summary: &'static str,
    /// Under `src/ffi/`. A file brings its submodules.
    sources: &'static [&'static str],
    includes: &'static [&'static str],
    /// What cbindgen cannot express.
    trailer: Option<&'static str>,
}

const BOOLEAN_ALIASES: &str = "\
#define QUDA_BOOLEAN_NO QUDA_BOOLEAN_FALSE
#define QUDA_BOOLEAN_YES QUDA_BOOLEAN_TRUE";

const POOL_NAMESPACE: &str = "\
#ifdef __cplusplus
namespace quda {
namespace pool {
inline void *device_malloc_(const char *, const char *, int, size_t bytes) { return deviceMallocQuda(bytes); }
inline void device_free_(const char *, const char *, int, void *pointer) { deviceFreeQuda(pointer); }
}  // namespace pool
}  // namespace quda
#endif";

const HEADERS: &[Header] = &[
    Header {
        name: "quda_constants.h",
        summary: "The interface's version and array lengths.",
        sources: &["abi/constants.rs"],
        includes: &[],
        trailer: None,
    },
    Header {
        name: "quda_define.h",
        summary: "What the library was built with.",
        sources: &["abi/define.rs"],
        includes: &[],
        trailer: None,
    },
    Header {
        name: "enum_quda.h",
        summary: "The enums of QUDA's interface.",
        sources: &["abi/enums.rs"],
        includes: &[],
        trailer: Some(BOOLEAN_ALIASES),
    },
    Header {
        name: "quda.h",
        summary: "QUDA's C interface. An error prints its cause and exits; see setErrorHandlerQuda.",
        sources: &[
            "abi/params.rs",
            "abi/other_params.rs",
            "quda/mod.rs",
            "fattening.rs",
            "guard.rs",
            "unsupported/quda.rs",
        ],
        includes: &["stddef.h", "stdio.h", "enum_quda.h", "quda_constants.h", "quda_define.h"],
        trailer: None,
    },
    Header {
        name: "quda_milc_interface.h",
        summary: "The calls that MILC makes.",
        sources: &["abi/milc.rs", "milc/mod.rs", "unsupported/milc.rs"],
        includes: &["quda.h"],
        trailer: None,
    },
    Header {
        name: "quda_fortran.h",
        summary: "The calls of quda.h for Fortran, with arguments by reference.",
        sources: &["fortran.rs", "unsupported/fortran.rs"],
        includes: &["stdbool.h", "quda.h"],
        trailer: None,
    },
    Header {
        name: "malloc_quda.h",
        summary: "Device memory for callers.",
        sources: &["malloc.rs"],
        includes: &["stddef.h", "enum_quda.h"],
        trailer: Some(POOL_NAMESPACE),
    },
    Header {
        name: "dslash_quda.h",
        summary: "Operators and solvers on resident fields. Each call returns a status.",
        sources: &["resident/mod.rs"],
        includes: &["stdbool.h", "stdint.h", "quda.h"],
        trailer: None,
    },
    Header {
        name: "quda_gauge_file.h",
        summary: "Reading and writing gauge files.",
        sources: &["gauge_file.rs"],
        includes: &["stdbool.h", "stdint.h", "quda.h"],
        trailer: None,
    },
];

/// cbindgen expands no macros, so this rewrites the input of `c_enums!`, `c_structs!` and
/// `not_implemented!` as plain Rust, and collects the names of the types they declare.
fn without_macros(source: &str, types: &mut Vec<String>) -> String {
    let mut inside = "";
    let mut plain = String::new();
    for line in source.lines() {
        let words: Vec<_> = line.split_whitespace().collect();
        plain += &match (inside, words.as_slice()) {
            (_, [name @ ("c_enums!" | "c_structs!" | "not_implemented!"), "{"]) => {
                inside = name;
                if inside == "not_implemented!" { "extern \"C\" {" } else { "mod declared {" }.into()
            }
            ("c_enums!" | "c_structs!", ["pub", "enum" | "struct", name, "{"]) => {
                types.push(name.to_string());
                format!("#[repr(C)] {line}")
            }
            ("c_structs!", ["pub", ..]) => {
                line.split_once(" = ").map_or(line.into(), |(member, _)| format!("{member},"))
            }
            ("not_implemented!", ["fn", ..]) => {
                format!("/// Not implemented: fails by name.\n{line}")
            }
            _ => line.into(),
        };
        plain.push('\n');
        if line == "}" {
            inside = "";
        }
    }
    plain
}

/// Gives `typedef struct { ... } Name;` QUDA's tag `Name_s`, by which callers forward-declare it.
fn with_tags(header: &str) -> String {
    let mut lines: Vec<String> = header.lines().map(String::from).collect();
    let mut name = String::new();
    for line in lines.iter_mut().rev() {
        if let Some(closed) = line.strip_prefix("} ").and_then(|rest| rest.strip_suffix(';')) {
            name = closed.into();
        } else if matches!(line.as_str(), "typedef struct {" | "typedef enum {") && !name.ends_with("_t") {
            *line = line.replace('{', &format!("{name}_s {{"));
        }
    }
    lines.join("\n") + "\n"
}

/// Puts `QudaGaugeParam` before `QudaInvertParam`. PyQUDA pairs the two with its own by position,
/// and cbindgen orders them by their first use.
fn with_gauge_param_first(header: &str) -> String {
    let mut items: Vec<_> = header.split("\n\n").collect();
    let place = |end| items.iter().position(|item| item.ends_with(end));
    if let (Some(gauge), Some(invert)) = (place("} QudaGaugeParam;"), place("} QudaInvertParam;")) {
        items[gauge.min(invert)..=gauge].rotate_right(1);
    }
    items.join("\n\n")
}

fn generate(header: &Header) -> Option<String> {
    let ffi = Path::new(ROOT).join("src/ffi");
    let plain = tempfile::tempdir().unwrap();
    let mut config = cbindgen::Config::from_file(Path::new(ROOT).join("cbindgen.toml")).unwrap();
    for path in files(&ffi, "**/*.rs") {
        let copy = plain.path().join(path.strip_prefix(&ffi).unwrap());
        let source = without_macros(&fs::read_to_string(path).unwrap(), &mut config.export.include);
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::write(copy, source).unwrap();
    }
    config.header =
        Some(format!("/* {}\n * Generated from src/ffi by tests/headers.rs; do not edit. */", header.summary));
    config.sys_includes = header.includes.iter().map(|name| name.to_string()).collect();
    config.trailer = header.trailer.map(String::from);
    let sources: Vec<_> =
        header.sources.iter().map(|source| plain.path().join(source)).filter(|path| path.exists()).collect();
    if sources.is_empty() {
        return None;
    }
    let builder = cbindgen::Builder::new().with_config(config);
    let mut text = Vec::new();
    sources.iter().fold(builder, |builder, source| builder.with_src(source)).generate().unwrap().write(&mut text);
    Some(with_gauge_param_first(&with_tags(&String::from_utf8(text).unwrap())))
}

fn files(folder: &Path, pattern: &str) -> impl Iterator<Item = PathBuf> + use<> {
    let folder = glob::Pattern::escape(folder.to_str().unwrap());
    glob::glob(&format!("{folder}/{pattern}")).unwrap().map(Result::unwrap)
}

fn include_folder() -> PathBuf {
    Path::new(ROOT).join("include")
}

/// The committed headers, rewritten first if that was asked for.
fn committed() -> &'static [(&'static str, String)] {
    static TEXTS: std::sync::LazyLock<Vec<(&str, String)>> = std::sync::LazyLock::new(|| {
        let read = |header: &Header| {
            let path = include_folder().join(header.name);
            if env::var_os("WRITE_HEADERS").is_some() {
                fs::write(&path, generate(header)?).unwrap();
            }
            Some((header.name, fs::read_to_string(path).ok()?))
        };
        HEADERS.iter().filter_map(read).collect()
    });
    &TEXTS
}

fn output(command: &mut Command) -> String {
    let done = command.output().unwrap();
    assert!(done.status.success(), "{command:?}: {}", String::from_utf8_lossy(&done.stderr));
    String::from_utf8(done.stdout).unwrap()
}

#[test]
fn committed_headers_are_current() {
    for header in HEADERS {
        let text = committed().iter().find(|(name, _)| *name == header.name).map(|(_, text)| text);
        assert!(
            text == generate(header).as_ref(),
            "{} is stale: run WRITE_HEADERS=1 cargo test --test headers",
            header.name
        );
    }
}

#[test]
fn each_header_compiles_alone_as_c_and_cpp() {
    for (name, _) in committed() {
        for (compiler, language, standard) in [("cc", "-xc", "-std=c99"), ("c++", "-xc++", "-std=c++11")] {
            output(
                Command::new(compiler)
                    .args([
                        language,
                        standard,
                        "-fsyntax-only",
                        "-Wall",
                        "-Wextra",
                        "-Werror",
                        "/dev/null",
                        "-include",
                        name,
                        "-I",
                    ])
                    .arg(include_folder()),
            );
        }
    }
}

#[test]
fn every_export_is_declared() {
    let library = env::current_exe().unwrap().with_file_name("libquda.so");
    let symbols = output(Command::new("nm").args(["-D", "--defined-only", "--format=just-symbols"]).arg(library));
    assert!(symbols.lines().any(|symbol| symbol == "invertQuda"));
    for symbol in symbols.lines() {
        let declares = |text: &str| [' ', '*'].iter().any(|before| text.contains(&format!("{before}{symbol}(")));
        assert!(committed().iter().any(|(_, text)| declares(text)), "no header declares {symbol}");
    }
}
