//! Memory as the system sees it, over a production run's number of calls. It belongs to the whole
//! process, so these tests need `--ignored --test-threads=1`.

use crate::harness::*;
use crate::reference::host_order::{self, LinkOrder};
use crate::reference::links::Links;
use quda::*;

/// What the allocators' own bookkeeping may add.
const HOST_SLACK: usize = 1 << 20;

/// The process's resident bytes.
fn host_bytes() -> usize {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:"));
    1024 * line.unwrap().trim_end_matches("kB").trim().parse::<usize>().unwrap()
}

/// The bytes that are taken on the GPU, if there is one.
fn device_bytes(ctx: &Context) -> usize {
    if !ctx.is_gpu() {
        return 0;
    }
    let _current = ctx.enter().unwrap();
    let (free, total) = cudarc::driver::result::mem_get_info().unwrap();
    total - free
}

/// After 100 calls to settle, `count` more take no more memory.
fn check_flat(ctx: &Context, count: usize, call: impl Fn(usize)) {
    let after = |calls: std::ops::Range<usize>| {
        calls.for_each(&call);
        ctx.synchronize().unwrap();
        [ctx.memory_in_use(), device_bytes(ctx), host_bytes()]
    };
    let (settled, last) = (after(0..100), after(100..100 + count));
    println!("bytes in fields, on the device and on the host: {settled:?}, then {last:?}");
    assert!(last[0] <= settled[0] && last[1] <= settled[1] && last[2] <= settled[2] + HOST_SLACK);
}

fn solve(dirac: &Dirac, x: &Spinor, b: &Spinor, method: Method) {
    let solver = Solver { target: relative(1e-2), ..solver(method) };
    assert!(dirac.solve(x, b, &Matrix::default(), &solver).unwrap().outcomes[0].converged);
}

#[test]
#[ignore = "needs the process and the GPU to itself"]
fn memory_stays_flat_over_10_000_solves() {
    let Case { dirac, fields, .. } = heavy(Kind::Clover);
    let (x, b) = (fields.zeros(None, 1), fields.upload(&fields.random(1, 1), None));
    check_flat(&fields.ctx, 10_000, |call| solve(&dirac, &x, &b, METHODS[call % METHODS.len()]));
}

#[test]
#[ignore = "needs the process and the GPU to itself"]
fn memory_stays_flat_over_1_000_reloads() {
    let fields = Fields::four_spins(&context(), Precision::Double);
    let (x, b) = (fields.zeros(None, 1), fields.upload(&fields.random(1, 1), None));
    let arrays = [1, 2, 3].map(|seed| host_order::links(&Links::random(EXTENTS, seed), LinkOrder::Milc));
    check_flat(&fields.ctx, 1000, |call| {
        let (layout, kappa) = (LinkLayout::Milc(Array::of(&arrays[call % 3])), 0.07 + 1e-6 * call as f64);
        let gauge = Gauge::load(&fields.ctx, x.shape().lattice, &layout, storage(Precision::Double, 12)).unwrap();
        let clover = Clover::compute(&gauge, kappa, Precision::Double).unwrap();
        solve(&Dirac::new(&gauge, Action::Clover { kappa, clover }).unwrap(), &x, &b, Method::Cg);
    });
}
