//! Sets each kind of work up on its fields, and counts its operations and least bytes.

use super::fixture::{Fixture, KAPPA, noise};
use super::suite::{Fermion, Setup, Solve, Work};
use crate::Outcome;
use quda::gauge_file::{LINK_REALS, SITE_REALS};
use quda::{
    Array, Arrays, Clover, Cost, Equations, EvenOdd, Group, Hop, LinkStorage, LocalInverse, Matrix, Parity,
    PathCoefficients, Power, Precision, Shape, Shift, Solver, Spinor, SpinorLayout, Xpay, apply_gamma, contract,
};

/// What one run did.
pub struct Done {
    pub cost: Cost,
    /// Of a solve: its iterations, and the precision that they really ran in.
    pub iterations: Option<(usize, Precision)>,
}

/// Work that is ready to run any number of times.
pub type Task<'a> = Box<dyn FnMut() -> quda::Result<Done> + 'a>;

/// A task whose cost is known beforehand.
fn fixed<'a, T>(flops: f64, bytes: f64, run: impl Fn() -> quda::Result<T> + 'a) -> Task<'a> {
    Box::new(move || run().map(|_| Done { cost: Cost { flops, bytes }, iterations: None }))
}

pub fn prepare<'a>(fixture: &'a Fixture, work: Work, precision: Precision) -> Outcome<Task<'a>> {
    let shape_of = |fermion: Fermion, batch| fermion.shape(fixture.stock.lattice, batch);
    let fields = |shape| {
        let out = Spinor::new(&fixture.context, shape, precision)?;
        Outcome::Ok((out, fixture.spinor(shape, precision)?))
    };
    let plain = shape_of(Fermion::Wilson, 1);
    Ok(match work {
        Work::Hop { fermion, batch, xpay } => {
            let (dirac, shape) = (fixture.dirac(fermion, precision)?, shape_of(fermion, batch));
            let (out, input) = fields(shape)?;
            let x = xpay.then(|| fixture.spinor(shape, precision)).transpose()?;
            let inverse = dirac.even_odd_inverse(true, false);
            let cost = dirac.hop_cost(shape, precision, &hop(inverse, x.as_ref()));
            fixed(cost.flops, cost.bytes, move || dirac.hop(&out, &input, hop(inverse, x.as_ref())))
        }
        Work::Local { fermion, inverse } => {
            let (dirac, shape) = (fixture.dirac(fermion, precision)?, shape_of(fermion, 1));
            let (out, input) = fields(shape)?;
            // The term costs what it adds to a hop.
            let [with, without] = [LocalInverse::After, LocalInverse::None]
                .map(|place| dirac.hop_cost(shape, precision, &hop(place, None)));
            let bytes = with.bytes - without.bytes + 2.0 * spinor_bytes(shape, precision);
            let power = Power { inverse, dagger: false };
            fixed(with.flops - without.flops, bytes, move || {
                dirac.local_term().apply(&out, &input, Parity::Even, power)
            })
        }
        Work::Gamma => {
            let (out, input) = fields(plain)?;
            fixed(0.0, 2.0 * spinor_bytes(plain, precision), move || apply_gamma(&out, &input, 4))
        }
        Work::Contract(kind) => {
            let (x, y) = (fixture.spinor(plain, precision)?, fixture.spinor(plain, precision)?);
            let (sites, written) = (plain.lattice.sites_per_parity(), precision.max(Precision::Single));
            let result_bytes = sites * 32 * written.bytes();
            let result = fixture.context.allocate(result_bytes)?;
            // 16 sums of three complex products.
            let flops = (sites * 16 * 22) as f64;
            fixed(flops, 2.0 * spinor_bytes(plain, precision) + result_bytes as f64, move || {
                contract(&x, &y, kind, result.array(written)?)
            })
        }
        Work::Solve(solve) => prepare_solve(fixture, solve, precision)?,
        Work::Setup(setup) => prepare_setup(fixture, setup)?,
    })
}

fn hop(inverse: LocalInverse, x: Option<&Spinor>) -> Hop<'_> {
    Hop { parity: Parity::Even, dagger: false, inverse, xpay: x.map(|x| Xpay { x, x_scale: 1.0, hop_scale: -KAPPA }) }
}

/// The bytes of a four-spin field; half precision has a 4-byte norm for each site.
fn spinor_bytes(shape: Shape, precision: Precision) -> f64 {
    let norm = if precision == Precision::Half { 4 } else { 0 };
    (shape.reals() / 24 * (24 * precision.bytes() + norm)) as f64
}

/// The floor of a solve is that of its hops alone, in the inner precision.
fn prepare_solve<'a>(fixture: &'a Fixture, solve: Solve, inner: Precision) -> Outcome<Task<'a>> {
    let Solve { fermion, method, sources, shifts, on_host } = solve;
    let dirac = fixture.dirac(fermion, Precision::Double)?;
    let shape = fermion.shape(fixture.stock.lattice, sources);
    let even_odd = Some(EvenOdd { parity: Parity::Even, symmetric: true });
    let matrix = Matrix { even_odd, ..Matrix::default() };
    // The staggered Schur complement is positive as it stands.
    let normal = method == quda::Method::Cg && !fermion.is_staggered();
    let equations = if normal { Equations::NormalOperator } else { Equations::Direct };
    let solver = Solver { method, equations, even_odd, inner, ..Solver::default() };
    let shifts: Vec<_> =
        (0..shifts as i32).map(|i| Shift { offset: 0.01 * 2_f64.powi(i), target: solver.target }).collect();

    let hops = if fermion.is_staggered() { 2.0 } else { 4.0 };
    let hop = hop(dirac.even_odd_inverse(true, false), None);
    let hop_bytes = [Precision::Half, Precision::Single, Precision::Double]
        .map(|precision| dirac.hop_cost(shape, precision, &hop).bytes);
    let done = move |report: quda::Report| {
        if !report.outcomes.iter().all(|outcome| outcome.converged) {
            return Err(quda::Error::Numerical("the solve did not converge".into()));
        }
        let cost =
            Cost { flops: report.flops, bytes: hops * hop_bytes[report.inner as usize] * report.iterations as f64 };
        Ok(Done { cost, iterations: Some((report.iterations, report.inner)) })
    };

    if on_host {
        let (b, mut x) = (noise(shape, 0)?, noise(shape, 1)?);
        return Ok(Box::new(move || {
            let (input, output) = (&[Array::of(&b)], &[Array::of_mut(&mut x)]);
            let arrays = Arrays { shape, layout: SpinorLayout::default(), input, output, source_scale: 1.0 };
            done(dirac.solve_arrays(&arrays, &matrix, &solver)?)
        }));
    }
    let b = fixture.spinor(shape, Precision::Double)?;
    let batch = sources.max(shifts.len());
    let x = Spinor::new(&fixture.context, Shape { batch, ..shape }, Precision::Double)?;
    Ok(Box::new(move || {
        done(match shifts[..] {
            [] => dirac.solve(&x, &b, &matrix, &solver)?,
            _ => dirac.solve_shifted(&x, &b, &matrix, &shifts, &solver)?,
        })
    }))
}

/// The floor is each field read or written once a pass. Operations are those of the 3 x 3 products.
fn prepare_setup<'a>(fixture: &'a Fixture, setup: Setup) -> Outcome<Task<'a>> {
    let storage = fixture.storage(Precision::Double);
    let links = match setup {
        Setup::Load | Setup::Plaquette | Setup::CloverTerm => fixture.links()?.clone(),
        // Fattening works on whole matrices.
        _ => fixture.links()?.converted(LinkStorage { reals: LINK_REALS, ..storage })?,
    };
    let sites = fixture.stock.lattice.volume() as f64;
    let flops = |products: usize| sites * (products * 198) as f64;
    let read = sites * (8 * 4 * links.reals()) as f64;
    // A site's links are as many reals as its clover term.
    let copied = read + sites * (8 * SITE_REALS) as f64;
    let asqtad = PathCoefficients::from([5.0 / 8.0, -1.0 / 24.0, 1.0 / 16.0, 1.0 / 64.0, 1.0 / 384.0, -1.0 / 16.0]);
    Ok(match setup {
        Setup::Load => {
            let host = fixture.stock.links()?;
            fixed(0.0, copied, move || fixture.load(host, storage))
        }
        Setup::Plaquette => fixed(flops(6 * 2), read, move || links.plaquette()),
        Setup::CloverTerm => fixed(flops(24 * 3), copied, move || Clover::compute(&links, KAPPA, Precision::Double)),
        // For each link, 15 pairs of staples, in three passes that move 7, 10 and 8 matrices.
        Setup::FatLinks => fixed(flops(4 * 15 * 4), 25.0 * read, move || links.fattened(&asqtad)),
        Setup::LongLinks => fixed(flops(4 * 2), copied, move || links.long_links(asqtad.naik)),
        Setup::Unitarize => {
            let fat = links.fattened(&asqtad)?;
            fixed(0.0, copied, move || fat.unitarized(Group::U3))
        }
    })
}
