//! What a set of links is like, and so which formats hold it exactly.

use super::Rows;
use crate::comms::Fold;
use crate::kernel::Spec;
use crate::kernel::parameters::*;
use crate::{Context, Error, Lattice, Precision, Result};

/// Links that were unitary before some products and roundings are this many spacings off.
const ROUNDING_SLACK: f64 = 64.0;

#[derive(Clone, Copy)]
pub(super) struct Survey {
    /// For each direction, the largest part of an entry and the length of a row.
    largest_entry: [f64; 4],
    row_length: [f64; 4],
    /// How far any link is from its row length times a U(3) matrix, and from a real determinant.
    off_unitary: f64,
    off_real: f64,
}

impl Survey {
    pub fn take(
        context: &Context,
        lattice: Lattice,
        format: LinkFormat,
        links: LinkEnd,
        precision: Precision,
    ) -> Result<Self> {
        let tiles = 2 * lattice.tiles_per_parity();
        let rows = Rows::new(context, 4 * SURVEY_ROWS, tiles)?;
        context.launch(
            LinkSurveySpec { lattice: lattice.code(), format }
                .launch(&LinkSurveyArgs { links, rows: rows.address() }, 4 * tiles),
        )?;
        let most = rows.fold(context, Fold::Max)?;
        if let Some(row) = most.iter().position(|value| !value.is_finite()) {
            return Err(Error::Numerical(format!(
                "the links of direction {} hold a NaN, an infinity or a huge number",
                row % 4
            )));
        }

        let mut survey = Self { largest_entry: [1.0; 4], row_length: [1.0; 4], off_unitary: 0.0, off_real: 0.0 };
        for mu in 0..4 {
            let of = |row: usize| most[4 * row + mu];
            let (longest, shortest) = (of(SURVEY_LONGEST_ROW).sqrt(), (-of(SURVEY_SHORTEST_ROW)).sqrt());
            if !longest.powi(4).is_normal() {
                (survey.largest_entry[mu], survey.off_unitary) = (of(SURVEY_ENTRY).max(1.0), f64::INFINITY);
                continue;
            }
            let middle = (longest + shortest) / 2.0;
            let length = if (middle - 1.0).abs() <= 4.0 * precision.epsilon() { 1.0 } else { middle };
            (survey.largest_entry[mu], survey.row_length[mu]) = (of(SURVEY_ENTRY), length);
            survey.off_unitary =
                survey.off_unitary.max((longest - shortest) / length).max(of(SURVEY_OVERLAP).sqrt() / length.powi(2));
            survey.off_real = survey.off_real.max(of(SURVEY_PHASE) / length.powi(3));
        }
        Ok(survey)
    }

    /// The format nearest to `wanted` reals that keeps the links to `precision`, and its scales.
    pub fn format(&self, precision: Precision, wanted: usize) -> (usize, [f64; 4]) {
        let allowed = (ROUNDING_SLACK * precision.max(Precision::Single).epsilon()).max(precision.epsilon() / 2.0);
        if wanted == 18 || self.off_unitary > allowed {
            return (18, if precision == Precision::Half { self.largest_entry } else { [1.0; 4] });
        }
        (if wanted < 12 { 8 } else { 12 } + usize::from(self.off_real > 3.0 * allowed), self.row_length)
    }

    /// No link stretches a vector by more than this.
    pub fn norm_bound(&self) -> f64 {
        18f64.sqrt() * self.largest_entry.into_iter().fold(0.0, f64::max)
    }

    /// Whether all four directions have links of one size.
    pub fn is_isotropic(&self) -> bool {
        self.off_unitary > 1e-3 || self.row_length.iter().all(|length| (length / self.row_length[3] - 1.0).abs() < 1e-3)
    }
}
