//! Solves, judged by the residual that the reference finds.

mod histories;
mod near_critical;
mod shifts;
mod sources;
mod stopping;
mod systems;
