//! Compiles the kernels for the host back end, embeds their source for NVRTC, and links MPI.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, thread};

/// The only kernel that is built for the vector units.
const VECTORISED: &str = "pass";
/// Kernels that are built in single precision as well as double.
const ANY_PRECISION: [&str; 3] = ["pass", "halo_pack", "contraction"];
/// Kernels that are built for one spin as well as four.
const ANY_SPIN: [&str; 3] = ["pass", "halo_pack", "spinor_transfer"];

struct Variant {
    kernel: String,
    double: bool,
    spins: usize,
    /// The width of the vector unit.
    bits: usize,
}

impl Variant {
    fn symbol(&self) -> String {
        let Self { kernel, double, spins, bits } = self;
        format!("quda_host_{kernel}_{double}_{spins}_{bits}")
    }

    fn compile(&self, out: &Path) -> Vec<PathBuf> {
        let real_bits = if self.double { 64 } else { 32 };
        let lanes = if self.kernel == VECTORISED { (self.bits / real_bits).max(4) } else { 1 };
        let mut build = compiler();
        if self.bits >= 256 {
            build.flags(["-mavx2", "-mfma"]);
        }
        if self.bits == 512 {
            build.flags(["-mavx512f", "-mavx512dq", "-mavx512vl"]);
        }
        build
            .file("kernels/target/host_entry.cpp")
            .includes([Path::new("kernels"), out])
            .out_dir(out.join(self.symbol()))
            .define("KERNEL_FILE", &*format!("\"{}.cu\"", self.kernel))
            .define("ENTRY", &*self.symbol())
            .define("REAL", if self.double { "double" } else { "float" })
            .define("SPINS", &*self.spins.to_string())
            .define("LANES", &*lanes.to_string())
            .compile_intermediates()
    }
}

fn compiler() -> cc::Build {
    let mut build = cc::Build::new();
    build.cpp(true).cpp_link_stdlib(None).std("c++17").opt_level(2).debug(false);
    build.flags(["-ffp-contract=fast", "-fno-math-errno", "-fno-strict-aliasing", "-fno-exceptions", "-Wno-psabi"]);
    build.warnings(true).warnings_into_errors(env::var_os("CI").is_some());
    build
}

fn files_in(folder: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).expect("a source folder");
    let mut files: Vec<_> =
        entries.map(|entry| entry.expect("a folder entry").path()).filter(|path| path.is_file()).collect();
    files.sort();
    files
}

fn variants() -> Vec<Variant> {
    let x86 = env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "x86_64");
    let mut variants = Vec::new();
    for file in files_in("kernels").iter().filter(|file| file.extension() == Some("cu".as_ref())) {
        let kernel = file.file_stem().expect("a name").to_string_lossy().into_owned();
        let widths: &[usize] = if kernel == VECTORISED && x86 { &[128, 256, 512] } else { &[128] };
        for (double, spins) in [(true, 4), (true, 1), (false, 4), (false, 1)] {
            if (double || ANY_PRECISION.contains(&&*kernel)) && (spins == 4 || ANY_SPIN.contains(&&*kernel)) {
                variants.extend(widths.iter().map(|&bits| Variant { kernel: kernel.clone(), double, spins, bits }));
            }
        }
    }
    variants
}

fn build_host_kernels(out: &Path) {
    let variants = variants();
    let objects: Vec<_> = thread::scope(|scope| {
        let jobs: Vec<_> = variants.iter().map(|variant| scope.spawn(|| variant.compile(out))).collect();
        jobs.into_iter().flat_map(|job| job.join().expect("the kernels compile")).collect()
    });
    compiler().objects(objects).compile("quda_host_kernels");

    let (mut declarations, mut table) = (String::new(), String::new());
    for variant @ Variant { kernel, double, spins, bits } in &variants {
        let symbol = variant.symbol();
        writeln!(declarations, "fn {symbol}(spec: *const i32, args: *const u64, first: i32, end: i32);").unwrap();
        writeln!(table, "({kernel:?}, Variant {{ double: {double}, spins: {spins} }}, {bits}, {symbol}),").unwrap();
    }
    let text = format!("unsafe extern \"C\" {{ {declarations} }} static ENTRIES: &[Compiled] = &[{table}];");
    fs::write(out.join("host_entries.rs"), text).expect("OUT_DIR is writable");
}

fn write_parameters(header: &Path) {
    let mut config =
        cbindgen::Config { no_includes: true, pragma_once: true, documentation: false, ..Default::default() };
    config.constant.allow_constexpr = true;
    config.after_includes = Some("typedef decltype(sizeof 0) uintptr_t;".into());
    let mut builder = cbindgen::Builder::new();
    for file in files_in("src/kernel/parameters").iter().filter(|file| !file.ends_with("mod.rs")) {
        let text = fs::read_to_string(file).expect("readable source");
        let names = text.lines().filter_map(|line| line.strip_prefix("pub struct ")?.split(' ').next());
        config.export.include.extend(names.map(String::from));
        builder = builder.with_src(file);
    }
    builder.with_config(config).generate().expect("the kernel parameters parse").write_to_file(header);
}

fn embed_sources(out: &Path, parameters: &Path) {
    let mut table = format!("(\"parameters.h\", include_str!({parameters:?})),");
    for file in files_in("kernels").into_iter().chain(files_in("kernels/target")) {
        let name = file.strip_prefix("kernels").expect("a kernel file");
        writeln!(table, "({name:?}, include_str!({:?})),", file.canonicalize().expect("a kernel file")).unwrap();
    }
    fs::write(out.join("sources.rs"), format!("&[{table}]")).expect("OUT_DIR is writable");
}

fn link_mpi() {
    println!("cargo::rerun-if-env-changed=MPICC");
    let mpicc = env::var("MPICC").unwrap_or("mpicc".into());
    let ask = |args: &[&str]| match Command::new(&mpicc).args(args).output() {
        Ok(output) if output.status.success() => String::from_utf8_lossy(&output.stdout).into_owned(),
        failure => {
            panic!("the feature \"mpi\" needs Open MPI's or MPICH's compiler in MPICC; `{mpicc}` gave {failure:?}")
        }
    };
    let macros = ask(&["-E", "-dM", "-include", "mpi.h", "-xc", "/dev/null"]);
    if macros.contains("#define OPEN_MPI ") {
        println!("cargo::rustc-cfg=open_mpi");
    } else {
        assert!(macros.contains("#define MPICH"), "`{mpicc}` belongs to neither Open MPI nor a relative of MPICH");
    }
    for word in ask(&["-show"]).split_whitespace().map(|word| word.replace('"', "")) {
        if let Some(folder) = word.strip_prefix("-L") {
            println!("cargo::rustc-link-search=native={folder}");
            println!("cargo::rustc-link-arg=-Wl,-rpath,{folder}");
        } else if let Some(library) = word.strip_prefix("-l") {
            println!("cargo::rustc-link-lib={library}");
        }
    }
}

fn main() {
    println!("cargo::rerun-if-changed=kernels");
    println!("cargo::rerun-if-changed=src/kernel/parameters");
    println!("cargo::rustc-check-cfg=cfg(open_mpi)");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let parameters = out.join("parameters.h");
    write_parameters(&parameters);
    embed_sources(&out, &parameters);
    build_host_kernels(&out);
    if env::var_os("CARGO_FEATURE_MPI").is_some() {
        link_mpi();
    }
}
