//! What a `QudaInvertParam` says about a solve, as typed values, and the results it takes back.

use std::ffi::c_int;

use crate::error::require;
use crate::ffi::abi::*;
use crate::ffi::{member, state};
use crate::{Equations, Method, Precision, Report, Result, Shift, Solver, Target};

impl QudaInvertParam {
    fn method(&self) -> Result<Method> {
        let depth = || member::count("gcrNkrylov", self.gcrNkrylov, 1..=usize::MAX);
        Ok(match self.inv_type {
            QUDA_CG_INVERTER => Method::Cg,
            QUDA_CGNR_INVERTER => Method::CgNr,
            QUDA_CGNE_INVERTER => Method::CgNe,
            QUDA_BICGSTAB_INVERTER => Method::BiCgStab,
            QUDA_BICGSTABL_INVERTER => Method::BiCgStabL(depth()?),
            QUDA_GCR_INVERTER => Method::Gcr(depth()?),
            QUDA_MR_INVERTER => Method::Mr { omega: member::real("omega", self.omega)? },
            other => return Err(other.refuse("inv_type")),
        })
    }

    /// The criteria that `residual_type` switches on, each with its bound and that bound's name.
    fn target(&self, l2: (&str, f64), heavy_quark: (&str, f64)) -> Result<Target> {
        let kinds = self.residual_type;
        if !(1..8).contains(&kinds.0) {
            return Err(kinds.refuse("residual_type"));
        }
        let bound = |kind: QudaResidualType, (name, value)| {
            (kinds.0 & kind.0 != 0).then(|| member::tolerance(name, value)).transpose()
        };
        let mut target = Target {
            relative: bound(QUDA_L2_RELATIVE_RESIDUAL, l2)?,
            absolute: bound(QUDA_L2_ABSOLUTE_RESIDUAL, l2)?,
            heavy_quark: bound(QUDA_HEAVY_QUARK_RESIDUAL, heavy_quark)?,
        };
        let unit_source = [(QUDA_DEFAULT_NORMALIZATION, false), (QUDA_SOURCE_NORMALIZATION, true)];
        if self.solver_normalization.choose("solver_normalization", unit_source)? {
            // For a source of norm 1, an absolute residual is a relative one.
            target.relative = target.absolute.take().or(target.relative);
        }
        Ok(target)
    }

    /// What every solve has in common.
    fn common_solver(&self) -> Result<Solver> {
        for (name, flag) in [
            ("compute_action", self.compute_action),
            ("make_resident_solution", self.make_resident_solution),
            ("use_resident_solution", self.use_resident_solution),
        ] {
            member::unsupported(name, flag, flag != 0)?;
        }
        member::unsupported("eig_param", self.eig_param, !self.eig_param.is_null())?;
        let preconditioner = self.inv_type_precondition;
        preconditioner.check_known("inv_type_precondition")?;
        member::unsupported("inv_type_precondition", preconditioner, preconditioner == QUDA_MG_INVERTER)?;

        let (equations, even_odd) = self.solve_type.choose(
            "solve_type",
            [
                (QUDA_DIRECT_SOLVE, (Equations::Direct, false)),
                (QUDA_DIRECT_PC_SOLVE, (Equations::Direct, true)),
                (QUDA_NORMOP_SOLVE, (Equations::NormalOperator, false)),
                (QUDA_NORMOP_PC_SOLVE, (Equations::NormalOperator, true)),
                (QUDA_NORMERR_SOLVE, (Equations::NormalError, false)),
                (QUDA_NORMERR_PC_SOLVE, (Equations::NormalError, true)),
            ],
        )?;
        let outer = self.precision()?;
        let inner = match self.cuda_prec_sloppy {
            QUDA_INVALID_PRECISION => outer,
            QUDA_QUARTER_PRECISION => Precision::Half,
            sloppy => sloppy.typed("cuda_prec_sloppy")?.min(outer),
        };
        Ok(Solver {
            equations,
            even_odd: even_odd.then(|| self.matpc_type.typed("matpc_type")).transpose()?,
            max_iterations: member::count("maxiter", self.maxiter, 0..=usize::MAX)?,
            outer,
            inner,
            verbosity: if self.verbosity.is_set() { self.verbosity.typed("verbosity")? } else { state::verbosity() },
            ..Solver::default()
        })
    }

    pub(crate) fn solver(&self) -> Result<Solver> {
        let solver = Solver {
            method: self.method()?,
            target: self.target(("tol", self.tol), ("tol_hq", self.tol_hq))?,
            // A caller who asks for a forecast from earlier solutions has put no guess in x.
            use_guess: self.use_init_guess.typed("use_init_guess")? && self.chrono_use_resident == 0,
            ..self.common_solver()?
        };
        // Callers such as tmLQCD hold |b - M x| against an absolute bound, and |M^dag (b - M x)| can be
        // far smaller. CGNR takes the same steps as CG on the normal equations, but stops on the former.
        let normal_cg = solver.method == Method::Cg && solver.equations == Equations::NormalOperator;
        Ok(if normal_cg && solver.target.absolute.is_some() && !self.matrix()?.normal {
            Solver { method: Method::CgNr, equations: Equations::Direct, ..solver }
        } else {
            solver
        })
    }

    /// Multi-shift CG, which takes its targets from [`Self::shifts`].
    pub(crate) fn shifted_solver(&self) -> Result<Solver> {
        self.inv_type.check_known("inv_type")?;
        Ok(Solver { method: Method::Cg, use_guess: false, ..self.common_solver()? })
    }

    /// The target of one shift, without the bounds that are zero.
    fn shift_target(&self, i: usize) -> Result<Target> {
        let (l2, heavy_quark) = (format!("tol_offset[{i}]"), format!("tol_hq_offset[{i}]"));
        let mut target = self.target((&l2, self.tol_offset[i]), (&heavy_quark, self.tol_hq_offset[i]))?;
        for bound in [&mut target.relative, &mut target.absolute, &mut target.heavy_quark] {
            bound.take_if(|bound| *bound == 0.0);
        }
        Ok(target)
    }

    /// A shift without a tolerance gets the first one's. Else it would be only as good as the inner precision.
    pub(crate) fn shifts(&self) -> Result<Vec<Shift>> {
        let count = member::count("num_offset", self.num_offset, 1..=QUDA_MAX_MULTI_SHIFT)?;
        let first = self.shift_target(0)?;
        let bound = if self.residual_type == QUDA_HEAVY_QUARK_RESIDUAL { "tol_hq_offset" } else { "tol_offset" };
        require!(first != Target::NONE, "{bound}[0] = 0, so the solve has no tolerance to stop at");
        let shift = |i: usize| {
            let (offset, own) = (member::real(&format!("offset[{i}]"), self.offset[i])?, self.shift_target(i)?);
            Ok(Shift { offset, target: if own == Target::NONE { first } else { own } })
        };
        (0..count).map(shift).collect()
    }

    fn record_cost(&mut self, report: &Report) {
        self.iter = c_int::try_from(report.iterations).unwrap_or(c_int::MAX);
        self.secs = report.seconds;
        self.gflops = report.flops * 1e-9;
    }

    pub(crate) fn record(&mut self, report: &Report) {
        self.record_cost(report);
        for (i, outcome) in report.outcomes.iter().enumerate().take(QUDA_MAX_MULTI_SRC) {
            self.true_res[i] = outcome.residual;
            self.true_res_hq[i] = outcome.heavy_quark;
        }
    }

    pub(crate) fn record_shifted(&mut self, report: &Report) {
        self.record_cost(report);
        for (i, outcome) in report.outcomes.iter().enumerate().take(QUDA_MAX_MULTI_SHIFT) {
            self.true_res_offset[i] = outcome.residual;
            self.iter_res_offset[i] = outcome.iterated_residual;
            self.true_res_hq_offset[i] = outcome.heavy_quark;
        }
    }
}
