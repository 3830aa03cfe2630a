//! A pion measurement as a table, a plot or JSON.

use super::correlator::Correlator;
use super::quark::Quark;

use quda::Lattice;
use std::io::{self, Write};

const BAR_WIDTH: usize = 24;

pub struct Report {
    pub origin: String,
    pub lattice: Lattice,
    pub plaquette: f64,
    pub quark: Quark,
    pub correlator: Correlator,
}

impl Report {
    pub fn table(&self, out: &mut dyn Write) -> io::Result<()> {
        let heading = format!("{:>16}  {:>14}", "C(t)", "effective mass");
        self.print(out, &heading, |value, mass| format!("{value:>16.9e}  {:>14}", show(mass)))
    }

    pub fn plot(&self, out: &mut dyn Write) -> io::Result<()> {
        let c = &self.correlator;
        let logs = || c.times().map(|t| c.folded(t).log10()).filter(|log| log.is_finite());
        let low = logs().fold(f64::INFINITY, f64::min) - 0.5;
        let high = logs().fold(low, f64::max);
        let heaviest = c.times().filter_map(|t| c.effective_mass(t)).fold(0.0, f64::max);
        let heading = format!("{:<1$}  effective mass", "C(t), logarithmic", BAR_WIDTH + 10);
        self.print(out, &heading, |value, mass| {
            let (left, right) = ((value.log10() - low) / (high - low), mass.unwrap_or(0.0) / heaviest);
            format!("{value:>9.2e} {:<BAR_WIDTH$}  {:>8} {}", bar(left), show(mass), bar(right))
        })
    }

    /// The setting, a line for each time from its correlator and effective mass, and the pion mass.
    fn print(&self, out: &mut dyn Write, heading: &str, line: impl Fn(f64, Option<f64>) -> String) -> io::Result<()> {
        let Self { quark, correlator: c, .. } = self;
        let parameters = [("mass", Some(quark.mass)), ("kappa", quark.kappa), ("csw", quark.csw), ("mu", quark.mu)];
        writeln!(out, "field       {}", self.origin)?;
        writeln!(out, "lattice     {}, plaquette {:.6}", self.lattice, self.plaquette)?;
        write!(out, "quark       {}", quark.action)?;
        for (name, value) in parameters {
            value.map_or(Ok(()), |value| write!(out, ", {name} {}", value as f32))?;
        }
        writeln!(out, ", {}periodic in time", if quark.periodic { "" } else { "anti" })?;
        writeln!(
            out,
            "solves      {} in {:.2} s, {} iterations, residual at most {:.1e}",
            c.solves, c.seconds, c.iterations, c.residual
        )?;
        writeln!(out, "\n  t  {heading}")?;
        for t in c.times() {
            writeln!(out, "{t:>3}  {}", line(c.folded(t), c.effective_mass(t)).trim_end())?;
        }
        let (first, last) = c.late_times().into_inner();
        writeln!(out, "\npion mass   {} (mean effective mass for t = {first} to {last})", show(c.mass()))
    }

    pub fn json(&self) -> serde_json::Value {
        let Self { quark, correlator: c, .. } = self;
        serde_json::json!({
            "field": self.origin,
            "lattice": self.lattice.extents(),
            "plaquette": self.plaquette,
            "action": quark.action,
            "mass": quark.mass,
            "kappa": quark.kappa,
            "csw": quark.csw,
            "mu": quark.mu,
            "periodic": quark.periodic,
            "iterations": c.iterations,
            "seconds": c.seconds,
            "residual": c.residual,
            "correlator": c.values,
            "effective_mass": c.times().map(|t| c.effective_mass(t)).collect::<Vec<_>>(),
            "pion_mass": c.mass(),
        })
    }
}

fn show(mass: Option<f64>) -> String {
    mass.map_or("-".into(), |mass| format!("{mass:.6}"))
}

fn bar(fraction: f64) -> String {
    "█".repeat((fraction * BAR_WIDTH as f64).round() as usize)
}
