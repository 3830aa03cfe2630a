//! Sets up the same operator in the library and in the reference, and moves fields between them.

mod case;
mod checks;
mod choices;
mod contexts;
mod links;
mod memory;
mod setup;
mod spinors;

pub use {case::*, checks::*, choices::*, contexts::*, links::*, memory::*, setup::*, spinors::*};

/// Makes `check(kind)` a test for each action, so that they run side by side.
macro_rules! for_each_action {
    ($check:ident) => {
        for_each_action!($check:
            wilson Wilson, clover Clover, twisted_mass Twisted, doublet Doublet,
            twisted_clover TwistedClover, domain_wall DomainWall(4), staggered Staggered,
            improved_staggered Improved, laplace Laplace(1, None));
    };
    ($check:ident: $($name:ident $kind:expr),+) => {
        mod $check {
            use crate::harness::Kind::*;
            $(#[test]
            fn $name() {
                super::$check($kind);
            })+
        }
    };
}
