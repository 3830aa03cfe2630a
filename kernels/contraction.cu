// Site by site, the open-spin matrix x_s^dag y_t, or its 16 traces x^dag Gamma y.
#include "spinor_field.h"

PARAMETERS(Contraction);

// The row of Gamma: 1, gamma_mu, gamma5, gamma5 gamma_mu, then i gamma_mu gamma_nu for mu < nu.
INLINE GammaEntry insertion(int channel, int row) {
  if (channel == 0) return {row, 0};
  if (channel < 6) return gamma_entry(channel - 1, row);
  if (channel < 10) return times_gamma(gamma_entry(GAMMA5, row), channel - 6);
  const int mu = channel < 13 ? 0 : channel < 15 ? 1 : 2, nu = channel < 13 ? channel - 9 : channel < 15 ? channel - 11 : 3;
  return times_gamma(times_gamma({row, 1}, mu), nu);
}

template <int Precision> INLINE void store_channels(Item item, const Real *reals, uint64_t result, int64_t first_site, int sites) {
  constexpr int WORDS = 32 * Precision / 4;
  Word w[WORDS];
  encode<32, Precision>(w, reals, 0);
  store_site_by_site<WORDS>(item, w, result + first_site * 4 * WORDS, sites);
}

INLINE void kernel(const Spec &spec, const Args &args, Item item) {
  const int sites = sites_per_parity(spec.shape.lattice);
  const Slot slot = slot_of(item, sites);
  const VectorId id = vector_id(spec.shape, slot.array);
  Spinor x, y;
  load_spinor(x, vector_address(spec.shape, args.x, spec.precision, id), spec.precision, slot.index);
  load_spinor(y, vector_address(spec.shape, args.y, spec.precision, id), spec.precision, slot.index);
  Complex open[4][4];
  FOR_SPINS(s) FOR_SPINS(t) open[s][t] = dot(x[s], y[t]);

  Real reals[32];
  UNROLL for (int channel = 0; channel < 16; channel++) {
    Complex value = open[channel / 4][channel % 4];
    if (spec.insert_gammas) {
      value = {};
      FOR_SPINS(s) value = value + rotate(open[s][insertion(channel, s).column], insertion(channel, s).power);
    }
    reals[2 * channel] = value.re, reals[2 * channel + 1] = value.im;
  }
  const int first = item.warp % tiles_for(sites) * TILE;
  if (spec.result_precision == DOUBLE) {
    store_channels<sizeof(Number)>(item, reals, args.result, int64_t(slot.array) * sites + first, sites - first);
  } else {
    store_channels<SINGLE>(item, reals, args.result, int64_t(slot.array) * sites + first, sites - first);
  }
}
