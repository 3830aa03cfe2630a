//! A test for machines with NVRTC and no GPU. The host runs the launches that a GPU would get, and
//! NVRTC compiles each of them.

use super::cuda::nvrtc::Nvrtc;
use super::host::Host;
use super::*;
use crate::kernel::Kernel;
use crate::*;
use parking_lot::Mutex;
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::sync::Arc;

type Kernels = Arc<Mutex<BTreeMap<u128, Kernel>>>;

struct Rehearsal(Host, Kernels);

macro_rules! on_host {
    ($($name:ident($($argument:ident: $kind:ty),*) -> $result:ty;)*) => {
        $(fn $name(&self, $($argument: $kind),*) -> $result { self.0.$name($($argument),*) })*
    };
}

impl Backend for Rehearsal {
    fn gpu(&self) -> Option<Constants> {
        Some(Constants { cache_bytes: 1 << 14 })
    }

    fn announce(&self, commands: &[Command]) {
        self.1.lock().extend(cuda::kernels(commands).map(|kernel| (kernel.key(), kernel.clone())));
    }

    fn submit(&self, commands: &[Command]) -> Result<()> {
        self.announce(commands);
        self.0.submit(commands)
    }

    on_host! {
        describe() -> Vec<(&'static str, String)>;
        enter() -> Result<Entered>;
        allocate(memory: Memory, bytes: usize) -> Result<u64>;
        free(memory: Memory, address: u64, bytes: usize) -> ();
        make_current() -> Result<()>;
        release_spare() -> Result<()>;
        free_bytes() -> Result<usize>;
        adopt(address: u64) -> Result<bool>;
        pin(address: u64, bytes: Option<usize>) -> Result<()>;
        record(commands: &[Command]) -> Result<Box<dyn Recording>>;
        upload(to: u64, from: Region) -> Result<()>;
        download(to: Region, from: u64) -> Result<()>;
        synchronize(stream: Stream) -> Result<()>;
        time(work: &mut dyn FnMut() -> Result<()>) -> Result<f64>;
        keep_events(keep: bool) -> Result<()>;
    }
}

/// Uses every kernel file, and every operation of a pass.
fn rehearse(context: &Context) -> Result<()> {
    let lattice = Lattice::new([8, 8, 4, 4])?;
    let unit: Vec<f64> = (0..72 * lattice.volume()).map(|i| f64::from(i % 18 % 8 == 0)).collect();
    let storage = |reals, reach| LinkStorage { precision: Precision::Double, reals, reach };
    let gauge = Gauge::load(context, lattice, &LinkLayout::Milc(Array::of(&unit)), storage(12, 1))?;
    let (clover, long) = (Clover::compute(&gauge, 0.1, Precision::Double)?, gauge.converted(storage(13, 3))?);
    gauge.plaquette()?;
    let (kappa, mu) = (0.05, 0.1);
    let cases = [
        (Action::Clover { kappa, clover: clover.clone() }, Spins::Four, Slices::One, 1, Method::Cg),
        (Action::TwistedClover { kappa, mu, clover }, Spins::Four, Slices::One, 1, Method::BiCgStab),
        (Action::TwistedMass { kappa, mu, epsilon: 0.2 }, Spins::Four, Slices::Doublet, 1, Method::Mr { omega: 1.0 }),
        (Action::DomainWall { m5: 1.0, mass: 0.5 }, Spins::Four, Slices::Fifth(4), 1, Method::BiCgStab),
        (Action::Staggered { mass: 2.0, long: Some(long) }, Spins::One, Slices::One, 6, Method::Cg),
    ];
    let partitioned = context.grid().partitioned() != [false; 4];
    for (action, spins, slices, batch, method) in cases.into_iter().step_by(if partitioned { 4 } else { 1 }) {
        let shape = Shape { lattice, spins, slices, sites: Sites::Both, batch };
        let (x, b) = (Spinor::new(context, shape, Precision::Double)?, Spinor::new(context, shape, Precision::Double)?);
        let mut numbers: Vec<f64> = (0..2 * shape.reals()).map(|i| (i as f64).powi(2).sin()).collect();
        b.upload(batch - 1, Array::of(&numbers), SpinorLayout::default())?;
        let equations = if method == Method::Cg { Equations::NormalOperator } else { Equations::Direct };
        let solver = Solver { method, equations, ..Solver::default() };
        let report = Dirac::new(&gauge, action)?.solve(&x, &b, &Matrix::default(), &solver)?;
        assert!(report.outcomes.iter().all(|outcome| outcome.converged), "{report:?}");
        if spins == Spins::Four && slices == Slices::One {
            apply_gamma(&x, &x, 1)?;
            contract(&x, &b, Contraction::Gammas, Array::of_mut(&mut numbers))?;
        }
    }
    Ok(())
}

#[test]
#[ignore = "needs NVRTC"]
fn nvrtc_compiles_what_a_gpu_would_run() {
    let kernels = Kernels::default();
    for self_exchange in [[false; 4], [false, true, false, true]] {
        let backend = Box::new(Rehearsal(Host::new().unwrap(), kernels.clone()));
        rehearse(&Context::on(backend, Grid::single().with_self_exchange(self_exchange)).unwrap()).unwrap();
    }
    let (nvrtc, kernels) = (Nvrtc::find(i32::MAX, 90).unwrap(), kernels.lock().clone());
    let compile = |(number, kernel): (usize, &Kernel)| {
        let code = nvrtc.compile(kernel, [90, 80, 75][number % 3]).unwrap_or_else(|error| panic!("{error}"));
        assert!(code.starts_with(b"\x7fELF"));
    };
    thread_pool(0).unwrap().install(|| kernels.values().enumerate().par_bridge().for_each(compile));
}
