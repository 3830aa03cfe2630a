//! The manual's C, C++, Fortran and CMake code comes from `examples/`, which the checks build.

use std::fs::{read_dir, read_to_string};
use std::path::Path;

#[test]
fn code_in_the_manual_is_quoted_from_the_examples() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let examples: String = read_dir(root.join("examples"))
        .unwrap()
        .filter_map(|entry| read_to_string(entry.unwrap().path()).ok())
        .collect();
    let mut quoted = 0;
    let pages = read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path()).chain([root.join("README.md")]);
    // `tests/gauge_file_c.rs` builds and runs the program of that page.
    for page in pages.filter(|page| page.extension() == Some("md".as_ref()) && !page.ends_with("gauge-files.md")) {
        let text = read_to_string(&page).unwrap();
        for block in text.split("```").skip(1).step_by(2) {
            if let Some(("c" | "cpp" | "fortran" | "cmake", code)) = block.split_once('\n') {
                assert!(examples.contains(code), "no example has this code of {page:?}:\n{code}");
                quoted += 1;
            }
        }
    }
    assert!(quoted > 0);
}
