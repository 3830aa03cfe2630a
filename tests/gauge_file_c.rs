//! The calls of `quda_gauge_file.h`, from a C program.

use std::path::Path;
use std::process::Command;

#[test]
fn the_documented_c_program_converts_a_file() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let page = std::fs::read_to_string(root.join("docs/gauge-files.md")).unwrap();
    let code = page.split("```c\n").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let [source, program, copy] = ["convert.c", "convert", "copy"].map(|name| folder.path().join(name));
    std::fs::write(&source, code).unwrap();
    let library = std::env::current_exe().unwrap().with_file_name("libquda.so");
    let mut compile = Command::new("cc");
    compile.args(["-Wall", "-Wextra", "-Werror", "-I"]).arg(root.join("include"));
    assert!(compile.args([&source, &library]).arg("-o").arg(&program).status().unwrap().success());

    let run = |input: &Path| {
        let output = Command::new(&program).args([input, &copy]).output().unwrap();
        (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    };
    for input in [&root.join("tests/data/lat.sample.l4444"), &copy] {
        let (success, text) = run(input);
        assert!(success && text.contains("plaquette 0.594850"), "{text}");
    }
    let header = quda::gauge_file::GaugeFile::open(&copy).unwrap().header().clone();
    assert!((header.stated_plaquette().unwrap() - 0.5948501539).abs() < 1e-10);
    let (success, text) = run(&source);
    assert!(!success && text.contains("queryGaugeFileQuda") && text.contains("#include"), "{text}");
}

#[test]
fn arguments_are_checked() {
    use quda::ffi::abi::*;
    use quda::ffi::gauge_file::*;
    use quda::ffi::quda::initQuda;
    use std::ptr::{null, null_mut};

    let path = c"tests/data/lat.sample.l4448".as_ptr();
    let (right, transposed) = ([4, 4, 4, 8], [8, 4, 4, 4]);
    let (right, single) = (right.as_ptr(), QUDA_SINGLE_PRECISION);
    let mut links = vec![0_f32; 512 * 72];
    let to = links.as_mut_ptr().cast();
    let folder = tempfile::tempdir().unwrap();
    let copy = std::ffi::CString::new(folder.path().join("copy").to_str().unwrap()).unwrap();
    // SAFETY: each pointer is null or points to what the header asks for.
    unsafe {
        assert_eq!(readGaugeFileQuda(path, to, right, single, null_mut()), QUDA_ERROR_UNINITIALIZED);
        initQuda(0);
        for status in [
            queryGaugeFileQuda(path, null_mut()),
            readGaugeFileQuda(null(), to, right, single, null_mut()),
            readGaugeFileQuda(path, null_mut(), right, single, null_mut()),
            readGaugeFileQuda(path, to, null(), single, null_mut()),
            readGaugeFileQuda(path, to, transposed.as_ptr(), single, null_mut()),
            readGaugeFileQuda(path, to, right, QUDA_HALF_PRECISION, null_mut()),
            writeGaugeFileQuda(copy.as_ptr(), to, right, single, QUDA_GAUGE_FILE_MILC, single),
            writeGaugeFileQuda(copy.as_ptr(), to, right, single, QudaGaugeFileFormat(9), single),
            reunitarizeLinksQuda(vec![0.0; 512 * 72].as_mut_ptr(), right),
        ] {
            assert_eq!(status, QUDA_ERROR);
        }
        assert!(links.iter().all(|&x| x == 0.0) && folder.path().read_dir().unwrap().count() == 0);
        let mut plaquette = [0.0; 3];
        assert_eq!(readGaugeFileQuda(path, to, right, single, plaquette.as_mut_ptr()), QUDA_SUCCESS);
        // As MILC states it when it writes this file in the NERSC format.
        assert!((plaquette[0] - 0.5690557204).abs() < 1e-7);
        assert_eq!(writeGaugeFileQuda(copy.as_ptr(), to, right, single, QUDA_GAUGE_FILE_ILDG, single), QUDA_SUCCESS);
    }
}
