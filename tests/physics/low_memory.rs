//! Solves when memory is short.

use crate::harness::*;
use crate::reference::host_order;
use quda::*;
use std::process::Command;

const LIMIT: usize = 16 << 20;
const SOURCES: usize = 5;

/// True in a process with `QUDA_MEMORY_LIMIT` set. Otherwise this runs the calling test in one.
fn is_limited() -> bool {
    if std::env::var("QUDA_MEMORY_LIMIT") == Ok(LIMIT.to_string()) {
        return true;
    }
    let mut test = Command::new(std::env::current_exe().unwrap());
    test.args(["--exact", std::thread::current().name().unwrap()]).env("QUDA_MEMORY_LIMIT", LIMIT.to_string());
    let said = String::from_utf8(test.output().unwrap().stdout).unwrap();
    assert!(said.contains("ok. 1 passed"), "{said}");
    false
}

/// Solves for `count` sources on a fresh operator, with `free` bytes left.
fn solve_within(free: usize, count: usize, solver: &Solver) -> Result<()> {
    let (case, matrix, layout) = (heavy(Kind::Clover), Matrix::default(), SpinorLayout::default());
    let (ctx, sources) = (case.fields.ctx.clone(), case.fields.random(1, count));
    let _taken = ctx.allocate(LIMIT - ctx.memory_in_use() - free).unwrap();
    let mut numbers: Vec<_> = sources.iter().map(|b| host_order::spinor(b, None, layout)).collect();
    let in_place: Vec<_> = numbers.iter_mut().map(|array| Array::of_mut(array)).collect();
    let shape = case.fields.shape(None, 1);
    let arrays = Arrays { shape, layout, input: &in_place, output: &in_place, source_scale: 1.0 };
    let report = case.dirac.solve_arrays(&arrays, &matrix, solver)?;
    for ((x, b), outcome) in numbers.iter().zip(&sources).zip(&report.outcomes) {
        case.check_solution(&host_order::read_spinor(b.space, None, x), b, &matrix, solver, outcome);
    }
    Ok(())
}

#[test]
fn many_sources_fit_wherever_one_does() {
    if !is_limited() {
        return;
    }
    for method in [Method::Cg, Method::BiCgStab, Method::Gcr(8)] {
        let solver = Solver { target: relative(1e-4), ..solver(method) };
        let mut refusals = 0;
        for free in (1..24).map(|step| step * 200_000) {
            match solve_within(free, 1, &solver) {
                Ok(()) => solve_within(free, SOURCES, &solver).unwrap_or_else(|e| panic!("{method:?} in {free}: {e}")),
                refusal => {
                    assert_refused(refusal, &["memory", "bytes were needed"]);
                    refusals += 1;
                }
            }
        }
        assert!((1..10).contains(&refusals), "{method:?} was refused {refusals} times");
    }
}
