// Converts one batch member between a caller's layout and gamma basis and the resident form.
#include "caller_array.h"
#include "spinor_field.h"

PARAMETERS(SpinorTransfer);

INLINE Spinor in_basis(const Spec &spec, const Args &args, const Spinor &psi) {
  if (!spec.change_basis) return psi;
  Spinor out = {};
  FOR_SPINS(s) FOR_SPINS(t) out[s] = out[s] + args.basis[s][t] * psi[t];
  return out;
}

INLINE void kernel(const Spec &spec, const Args &args, Item item) {
  const Slot slot = slot_of(item, sites_per_parity(spec.shape.lattice));
  if (!slot.live) return;
  const VectorId id = vector_id(spec.shape, slot.array);
  const Int number = spec.lexicographic ? site_at(spec.shape.lattice, site_parity(spec.shape, id, 0), slot.index).lexicographic() : slot.index;
  const uint64_t theirs = site_address(args.array, id.parity, number) + id.slice * args.slice_bytes;
  const uint64_t ours = vector_address(spec.shape, args.field, spec.precision, id);
  Spinor psi;
  if (spec.to_caller) {
    load_spinor(psi, ours, spec.precision, slot.index);
    psi = in_basis(spec, args, psi);
    FOR_SPINS(s) store_row(psi[s], args.array, spec.array_precision, theirs, s);
  } else {
    FOR_SPINS(s) psi[s] = load_row(args.array, spec.array_precision, theirs, s);
    store_spinor(in_basis(spec, args, psi), ours, spec.precision, slot.index, slot.live);
  }
}
