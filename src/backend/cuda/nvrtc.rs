//! Finds NVRTC and compiles kernels with it. It is opened here rather than through cudarc, so that
//! one binary serves CUDA 12, CUDA 13 and the Python wheels.

use crate::kernel::Kernel;
use crate::{Error, Result};
use libloading::os::unix::{Library, RTLD_NOW};
use std::ffi::{CString, c_char, c_int, c_void};
use std::path::{Path, PathBuf};
use std::{env, ptr};

/// The name and text of every file that a kernel may include.
pub static SOURCES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/sources.rs"));

type Program = *mut c_void;
type Strings = *const *const c_char;

pub struct Nvrtc {
    library: Library,
    pub path: PathBuf,
    pub version: (i32, i32),
}

fn matches(folder: &Path, pattern: &str) -> impl Iterator<Item = PathBuf> + use<> {
    let pattern = format!("{}/{pattern}", glob::Pattern::escape(&folder.to_string_lossy()));
    glob::glob(&pattern).into_iter().flatten().flatten()
}

fn candidates() -> Box<dyn Iterator<Item = PathBuf>> {
    if let Some(path) = env::var_os("QUDA_NVRTC") {
        return Box::new([path.into()].into_iter());
    }
    let named = ["CUDA_HOME", "CUDA_PATH", "VIRTUAL_ENV", "CONDA_PREFIX"]
        .into_iter()
        .filter_map(env::var_os)
        .map(PathBuf::from);
    let path = env::var_os("PATH").unwrap_or_default();
    let above_path: Vec<_> = env::split_paths(&path)
        .filter(|bin| bin.is_absolute())
        .filter_map(|bin| Some(bin.parent()?.to_owned()))
        .collect();
    let usual = ["/usr/local/cuda".into()].into_iter().chain(dirs::home_dir().map(|home| home.join(".local")));
    let inside = |prefix: PathBuf| {
        ["lib*", "lib/python*/*-packages/nvidia/*/lib"]
            .map(|folder| matches(&prefix, &format!("{folder}/libnvrtc.so.1[0-9]")))
            .into_iter()
            .flatten()
    };
    let by_loader = ["libnvrtc.so.13", "libnvrtc.so.12", "libnvrtc.so"].map(PathBuf::from);
    Box::new(by_loader.into_iter().chain(named.chain(usual).chain(above_path).flat_map(inside)))
}

impl Nvrtc {
    /// The first NVRTC that knows this architecture, and whose code a driver of this CUDA major version runs.
    pub fn find(driver_major: i32, architecture: i32) -> Result<Self> {
        let usable = |nvrtc: &Self| {
            (12..=driver_major).contains(&nvrtc.version.0)
                && nvrtc.architectures().is_ok_and(|known| known.contains(&architecture))
        };
        candidates().filter_map(Self::open).find(usable).ok_or_else(|| {
            let tried = env::var("QUDA_NVRTC").map_or(String::new(), |path| format!(" at QUDA_NVRTC={path}"));
            Error::Backend(format!(
                "a GPU is present, but no NVRTC of CUDA 12 up to the driver's {driver_major} that compiles for sm_{architecture} was found{tried}: load your CUDA module, or `pip install nvidia-cuda-nvrtc-cu12`, or set QUDA_NVRTC to the path of libnvrtc.so; QUDA_BACKEND=host runs without the GPU"
            ))
        })
    }

    fn open(path: PathBuf) -> Option<Self> {
        // NVRTC has exit handlers, so it stays loaded.
        // SAFETY: its initialisers have no preconditions.
        let load = |path: &Path| unsafe { Library::open(Some(path), RTLD_NOW | libc::RTLD_NODELETE) }.ok();
        let mut nvrtc = Self { library: load(&path)?, path, version: (0, 0) };
        // NVRTC opens its built-in functions by name, and a wheel's folder is on no search path.
        for builtins in nvrtc.path.parent().into_iter().flat_map(|folder| matches(folder, "libnvrtc-builtins.so.*")) {
            load(&builtins);
        }
        let version = nvrtc.function::<unsafe extern "C" fn(*mut c_int, *mut c_int) -> c_int>("nvrtcVersion").ok()?;
        // SAFETY: both pointers are to integers.
        unsafe { version(&mut nvrtc.version.0, &mut nvrtc.version.1) };
        Some(nvrtc)
    }

    /// Each major version drops old architectures, and minor ones add new ones.
    fn architectures(&self) -> Result<Vec<c_int>> {
        type Query = unsafe extern "C" fn(*mut c_int) -> c_int;
        let (size, get) =
            (self.function::<Query>("nvrtcGetNumSupportedArchs")?, self.function::<Query>("nvrtcGetSupportedArchs")?);
        let mut count = 0;
        // SAFETY: the array has the length that NVRTC asked for.
        unsafe {
            size(&mut count);
            let mut architectures = vec![0; count as usize];
            get(architectures.as_mut_ptr());
            Ok(architectures)
        }
    }

    fn function<F: Copy>(&self, name: &str) -> Result<F> {
        // SAFETY: each use gives the prototype from nvrtc.h.
        unsafe { self.library.get::<F>(name.as_bytes()) }
            .map(|symbol| *symbol)
            .map_err(|error| Error::Backend(format!("NVRTC lacks {name}: {error}")))
    }

    /// One of a program's outputs: "CUBIN" or "ProgramLog".
    fn output(&self, program: Program, what: &str) -> Result<Vec<u8>> {
        let size =
            self.function::<unsafe extern "C" fn(Program, *mut usize) -> c_int>(&format!("nvrtcGet{what}Size"))?;
        let get = self.function::<unsafe extern "C" fn(Program, *mut u8) -> c_int>(&format!("nvrtcGet{what}"))?;
        let mut length = 0;
        // SAFETY: the program is alive, and the buffer has the length that NVRTC asked for.
        unsafe {
            size(program, &mut length);
            let mut bytes = vec![0; length];
            get(program, bytes.as_mut_ptr());
            Ok(bytes)
        }
    }

    /// Machine code for one architecture, such as 90.
    pub fn compile(&self, kernel: &Kernel, architecture: i32) -> Result<Vec<u8>> {
        type Create =
            unsafe extern "C" fn(*mut Program, *const c_char, *const c_char, c_int, Strings, Strings) -> c_int;
        let create = self.function::<Create>("nvrtcCreateProgram")?;
        let compile = self.function::<unsafe extern "C" fn(Program, c_int, Strings) -> c_int>("nvrtcCompileProgram")?;
        let destroy = self.function::<unsafe extern "C" fn(*mut Program) -> c_int>("nvrtcDestroyProgram")?;

        let c_string = |text: &str| CString::new(text).expect("kernel text has no NUL");
        let pointers = |strings: &[CString]| strings.iter().map(|string| string.as_ptr()).collect::<Vec<_>>();
        let (names, texts): (Vec<_>, Vec<_>) =
            SOURCES.iter().map(|(name, text)| (c_string(name), c_string(text))).unzip();
        let options: Vec<_> = options(architecture).iter().map(|option| c_string(option)).collect();
        let (source, mut program) = (c_string(&source(kernel)), ptr::null_mut());
        // SAFETY: all strings outlive the calls, and the counts are those of the arrays.
        let status = unsafe {
            match create(
                &mut program,
                source.as_ptr(),
                ptr::null(),
                names.len() as c_int,
                pointers(&texts).as_ptr(),
                pointers(&names).as_ptr(),
            ) {
                0 => compile(program, options.len() as c_int, pointers(&options).as_ptr()),
                status => return Err(Error::Backend(format!("nvrtcCreateProgram failed with status {status}"))),
            }
        };
        let output = self.output(program, if status == 0 { "CUBIN" } else { "ProgramLog" });
        // SAFETY: this is the program's last use.
        unsafe { destroy(&mut program) };
        if status == 0 {
            return output;
        }
        let ((major, minor), log) = (self.version, String::from_utf8_lossy(&output?).replace('\0', ""));
        Err(Error::Backend(format!(
            "NVRTC {major}.{minor} could not compile the kernel {} for sm_{architecture}:\n{log}",
            kernel.name
        )))
    }
}

pub fn options(architecture: i32) -> [String; 4] {
    [
        format!("--gpu-architecture=sm_{architecture}"),
        "--std=c++17".into(),
        "--device-as-default-execution-space".into(),
        "--modify-stack-limit=false".into(),
    ]
}

/// The definitions that specialise a kernel. All but its name are numbers.
pub fn source(Kernel { name, variant, blocks, spec }: &Kernel) -> String {
    let used = spec.iter().rposition(|&value| value != 0).map_or(0, |last| last + 1);
    let values: Vec<_> = spec[..used].iter().map(i32::to_string).collect();
    format!(
        "#define KERNEL_FILE \"{name}.cu\"\n#define ENTRY quda_{name}\n#define REAL {}\n#define SPINS {}\n#define BLOCK_WARPS {}\n#define RESIDENT_BLOCKS {}\n#define SPEC_VALUES {}\n#include \"target/gpu_entry.h\"\n",
        if variant.double { "double" } else { "float" },
        variant.spins,
        blocks.warps,
        blocks.resident,
        values.join(",")
    )
}

#[test]
#[ignore = "needs NVRTC"]
fn an_nvrtc_must_suit_the_driver_and_the_gpu() {
    assert!(Nvrtc::find(i32::MAX, 90).is_ok());
    for (driver_major, architecture, cause) in [(11, 90, "driver's 11"), (i32::MAX, 35, "sm_35")] {
        assert!(Nvrtc::find(driver_major, architecture).is_err_and(|error| error.to_string().contains(cause)));
    }
}
