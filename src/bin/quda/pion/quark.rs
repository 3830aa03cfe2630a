//! The quark's action and parameters, and the operator and solver that follow from them.

use super::finite;
use crate::Outcome;
use clap::{Args, ValueEnum};
use quda::{Action, Clover, Dirac, Equations, Gauge, Phases, Precision, Solver, StaggeredPhase, Target};

#[derive(Args)]
#[group(id = "quark")]
pub struct Options {
    /// The fermion action
    #[arg(long, default_value = "clover", ignore_case = true)]
    action: Kind,
    /// The bare quark mass, in lattice units
    #[arg(long, default_value_t = 0.1, value_parser = finite)]
    mass: f64,
    /// The hopping parameter 1 / (2 mass + 8), in place of the mass
    #[arg(long, value_parser = super::fraction, conflicts_with = "mass")]
    kappa: Option<f64>,
    /// The clover coefficient [default: 1]
    #[arg(long, value_parser = finite)]
    csw: Option<f64>,
    /// The twisted mass [default: 0.1]
    #[arg(long, value_parser = finite)]
    mu: Option<f64>,
    /// Make the quark periodic in time, not antiperiodic
    #[arg(long)]
    periodic: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Kind {
    Wilson,
    Clover,
    TwistedMass,
    TwistedClover,
    Staggered,
}

/// Each parameter is there if the action has it; a staggered quark has no kappa.
pub struct Quark {
    pub action: String,
    pub mass: f64,
    pub kappa: Option<f64>,
    pub csw: Option<f64>,
    pub mu: Option<f64>,
    pub periodic: bool,
}

impl Options {
    pub fn resolve(&self) -> Outcome<Quark> {
        let action = self.action.to_possible_value().map(|v| v.get_name().to_owned()).unwrap_or_default();
        let parameter = |name, given: Option<f64>, applies: bool, default| match given {
            Some(_) if !applies => Err(format!("--{name} has no meaning for the {action} action")),
            _ => Ok(applies.then_some(given.unwrap_or(default))),
        };
        let staggered = self.action == Kind::Staggered;
        let clover = matches!(self.action, Kind::Clover | Kind::TwistedClover);
        let twisted = matches!(self.action, Kind::TwistedMass | Kind::TwistedClover);
        let kappa = parameter("kappa", self.kappa, !staggered, 0.5 / (4.0 + self.mass))?;
        let csw = parameter("csw", self.csw, clover, 1.0)?;
        let mu = parameter("mu", self.mu, twisted, 0.1)?;
        let lowest = if staggered { 0.0 } else { -4.0 };
        if self.mass <= lowest {
            return Err(format!("--mass is {}; the {action} action needs more than {lowest}", self.mass).into());
        }
        let mass = self.kappa.map_or(self.mass, |kappa| 0.5 / kappa - 4.0);
        Ok(Quark { action, mass, kappa, csw, mu, periodic: self.periodic })
    }
}

impl Quark {
    pub fn is_staggered(&self) -> bool {
        self.kappa.is_none()
    }

    /// The library's operator is this multiple of the one whose mass term is `mass`.
    pub fn normalization(&self) -> f64 {
        2.0 * self.kappa.unwrap_or(1.0)
    }

    pub fn operator(&self, gauge: Gauge) -> quda::Result<Dirac> {
        let gauge = gauge.with_phases(Phases {
            staggered: self.is_staggered().then_some(StaggeredPhase::Milc),
            antiperiodic_time: !self.periodic,
        })?;
        let Some(kappa) = self.kappa else {
            return Dirac::new(&gauge, Action::Staggered { mass: self.mass, long: None });
        };
        let clover = self.csw.map(|csw| Clover::compute(&gauge, kappa * csw, Precision::Double));
        let action = match (clover.transpose()?, self.mu) {
            (None, None) => Action::Wilson { kappa },
            (Some(clover), None) => Action::Clover { kappa, clover },
            (None, Some(mu)) => Action::TwistedMass { kappa, mu, epsilon: 0.0 },
            (Some(clover), Some(mu)) => Action::TwistedClover { kappa, mu, clover },
        };
        Dirac::new(&gauge, action)
    }

    pub fn solver(&self, tolerance: f64, max_iterations: usize) -> Solver {
        Solver {
            // The staggered Schur complement is positive as it stands.
            equations: if self.is_staggered() { Equations::Direct } else { Equations::NormalOperator },
            target: Target { relative: Some(tolerance), absolute: None, heavy_quark: None },
            max_iterations,
            ..Solver::default()
        }
    }
}
