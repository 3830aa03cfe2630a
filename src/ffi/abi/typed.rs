//! The typed value of each C enum that has one.

use super::*;
use crate::{
    Contraction, EvenOdd, GammaBasis, Normalization, Parity, Precision, SpinorOrder, StaggeredPhase, Verbosity,
};

/// Gives each enum a method `typed(member)`, which refuses any value that is not listed.
macro_rules! typed {
    ($($enum:ty => $type:ty { $($value:ident => $meaning:expr,)+ })+) => {$(
        impl $enum {
            pub(crate) fn typed(self, member: &str) -> Result<$type> {
                self.choose(member, [$(($value, $meaning)),+])
            }
        }
    )+};
}

typed! {
    QudaPrecision => Precision {
        QUDA_HALF_PRECISION => Precision::Half,
        QUDA_SINGLE_PRECISION => Precision::Single,
        QUDA_DOUBLE_PRECISION => Precision::Double,
    }
    QudaParity => Parity {
        QUDA_EVEN_PARITY => Parity::Even,
        QUDA_ODD_PARITY => Parity::Odd,
    }
    QudaBoolean => bool {
        QUDA_BOOLEAN_FALSE => false,
        QUDA_BOOLEAN_TRUE => true,
    }
    QudaDagType => bool {
        QUDA_DAG_NO => false,
        QUDA_DAG_YES => true,
    }
    QudaUseInitGuess => bool {
        QUDA_USE_INIT_GUESS_NO => false,
        QUDA_USE_INIT_GUESS_YES => true,
    }
    QudaVerbosity => Verbosity {
        QUDA_SILENT => Verbosity::Silent,
        QUDA_SUMMARIZE => Verbosity::Summarize,
        QUDA_VERBOSE => Verbosity::Verbose,
        QUDA_DEBUG_VERBOSE => Verbosity::Debug,
    }
    QudaGammaBasis => GammaBasis {
        QUDA_DEGRAND_ROSSI_GAMMA_BASIS => GammaBasis::DeGrandRossi,
        QUDA_UKQCD_GAMMA_BASIS => GammaBasis::Ukqcd,
        QUDA_CHIRAL_GAMMA_BASIS => GammaBasis::Chiral,
        QUDA_DIRAC_PAULI_GAMMA_BASIS => GammaBasis::DiracPauli,
    }
    QudaDiracFieldOrder => SpinorOrder {
        QUDA_DIRAC_ORDER => SpinorOrder::ColorFastest,
        QUDA_QDP_DIRAC_ORDER => SpinorOrder::SpinFastest,
        QUDA_QDPJIT_DIRAC_ORDER => SpinorOrder::QdpJit,
        QUDA_CPS_WILSON_DIRAC_ORDER => SpinorOrder::Cps,
        QUDA_LEX_DIRAC_ORDER => SpinorOrder::Lexicographic,
    }
    QudaMatPCType => EvenOdd {
        QUDA_MATPC_EVEN_EVEN => EvenOdd { parity: Parity::Even, symmetric: true },
        QUDA_MATPC_ODD_ODD => EvenOdd { parity: Parity::Odd, symmetric: true },
        QUDA_MATPC_EVEN_EVEN_ASYMMETRIC => EvenOdd { parity: Parity::Even, symmetric: false },
        QUDA_MATPC_ODD_ODD_ASYMMETRIC => EvenOdd { parity: Parity::Odd, symmetric: false },
    }
    QudaMassNormalization => Normalization {
        QUDA_KAPPA_NORMALIZATION => Normalization::Kappa,
        QUDA_MASS_NORMALIZATION => Normalization::Mass,
        QUDA_ASYMMETRIC_MASS_NORMALIZATION => Normalization::AsymmetricMass,
    }
    QudaContractType => Contraction {
        QUDA_CONTRACT_TYPE_OPEN => Contraction::OpenSpin,
        QUDA_CONTRACT_TYPE_DR => Contraction::Gammas,
    }
    QudaStaggeredPhase => Option<StaggeredPhase> {
        QUDA_STAGGERED_PHASE_NO => None,
        QUDA_STAGGERED_PHASE_MILC => Some(StaggeredPhase::Milc),
        QUDA_STAGGERED_PHASE_CHROMA => Some(StaggeredPhase::Chroma),
        QUDA_STAGGERED_PHASE_TIFR => Some(StaggeredPhase::Tifr),
    }
    QudaReconstructType => usize {
        QUDA_RECONSTRUCT_NO => 18,
        QUDA_RECONSTRUCT_13 => 13,
        QUDA_RECONSTRUCT_12 => 12,
        QUDA_RECONSTRUCT_9 => 9,
        QUDA_RECONSTRUCT_8 => 8,
    }
}
