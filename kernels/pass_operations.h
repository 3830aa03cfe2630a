// The instructions of a pass, on registers that each hold a site of the thread's vectors.
#pragma once
#include "elimination.h"
#include "hop.h"

struct Machine : Specialised {
  const PassArgs &args;
  Item item;
  int tile, parity;
  Int index, live;
  VectorId id[MAX_WIDTH];
  bool active[MAX_WIDTH];
  Spinor registers[CAPACITY(spec.register_count, MAX_REGISTERS)][CAPACITY(spec.width, MAX_WIDTH)];

  INLINE Machine(const PassSpec &spec, const PassArgs &args, Item item) : Specialised(spec), args(args), item(item) {}

  INLINE uint64_t vector(int field, int n) const { return vector_address(spec.shape, args.fields[field], spec.precision[field], id[n]); }

  INLINE Complex coefficient(const Instruction &op, int n) const {
    const Coefficient &c = args.coefficients[op.slot];
    const double *value = op.flags & FROM_DEVICE ? reinterpret_cast<const double *>(c.address) + 2 * id[n].member : c.constant;
    const Complex z = {splat(value[0]), splat(value[1])};
    return op.flags & NEGATED ? -z : z;
  }

  INLINE void add_to_row(int row, int n, Real value) const {
    double *partials = reinterpret_cast<double *>(args.rows[row]) + int64_t(vector_number(spec.shape, id[n])) * args.row_tiles;
    contribute(item, FOLD_SUM, partials + args.first_row_tile + tile, select(live, value, Real{}));
  }
};

#define OPERATION(name) ROUTINE void name(Machine &m, const Instruction &op)
#define OPERANDS                                                 \
  const PassSpec &spec = m.spec;                                 \
  [[maybe_unused]] Spinor *out = m.registers[op.out];            \
  [[maybe_unused]] const Spinor *a = m.registers[op.a], *b = m.registers[op.b]

OPERATION(load) {
  OPERANDS;
  FOR_VECTORS(n) load_spinor(out[n], m.vector(op.slot, n), spec.precision[op.slot], m.index);
}

OPERATION(store) {
  OPERANDS;
  FOR_VECTORS(n) if (m.active[n]) store_spinor(a[n], m.vector(op.slot, n), spec.precision[op.slot], m.index, m.live);
}

OPERATION(hop) {
  OPERANDS;
  apply_hop(out, spec, m.args, op.slot, site_at(spec.shape.lattice, m.parity, m.index), m.id);
}

// out = c a
OPERATION(scale) {
  OPERANDS;
  FOR_VECTORS(n) {
    const Complex c = m.coefficient(op, n);
    FOR_SPINS(s) out[n][s] = op.flags & COMPLEX ? c * a[n][s] : c.re * a[n][s];
  }
}

// out = b + c a
OPERATION(add_scaled) {
  OPERANDS;
  FOR_VECTORS(n) {
    const Complex c = m.coefficient(op, n);
    if (op.flags & COMPLEX) {
      FOR_SPINS(s) FOR_COLORS(k) out[n][s][k] = add_product(b[n][s][k], c, a[n][s][k]);
    } else {
      FOR_SPINS(s) out[n][s] = b[n][s] + c.re * a[n][s];
    }
  }
}

// out = gamma_d a, with d in the slot
OPERATION(apply_gamma) {
  OPERANDS;
  FOR_VECTORS(n) FOR_SPINS(s) out[n][s] = rotate(a[n][gamma_entry(op.slot, s).column % SPINS], gamma_entry(op.slot, s).power);
}

// out = i gamma5 tau3 a. A doublet's thread holds both flavours.
OPERATION(twist) {
  OPERANDS;
  FOR_VECTORS(n) FOR_SPINS(s) out[n][s] = rotate(a[n][s], 1 + gamma_entry(GAMMA5, s).power + (spec.shape.doublet ? 2 * n : 0));
}

// out = tau1 a
OPERATION(swap_flavours) {
  OPERANDS;
  FOR_VECTORS(n) out[n] = a[spec.width - 1 - n];
}

// out = (C + i c gamma5) a, or with SOLVE, (C + i c gamma5)^-1 a.
// C is the clover field numbered b, and c is zero unless TWISTED.
OPERATION(clover) {
  OPERANDS;
  // Blocks are too large to keep in registers until the pass's next use.
  const uint64_t field = opaque(m.args.clover[op.b]);
  const Real c = op.flags & TWISTED ? m.coefficient(op, 0).re : Real{};
  SPECIALISED for (int chirality = 0; chirality < SPINS / 2; chirality++) {
    Block block;
    load_block(block, block_array(field, spec.shape.lattice, spec.clover_precision, m.parity, chirality), spec.clover_precision, m.index,
               spec.stream_links && !(op.flags & REUSED));
    const Real twist = chirality ? -c : c;
    const auto spin = [&](int i) { return (2 * chirality + i / 3) % SPINS; };
    if (op.flags & SOLVE) {
      Augmented system(block, twist);
      FOR_VECTORS(n) FOR_SIX(i) system.entry[i][6 + n] = a[n][spin(i)][i % 3];
      system.solve(spec.width, op.flags & PIVOTED);
      FOR_VECTORS(n) FOR_SIX(i) out[n][spin(i)][i % 3] = system.entry[i][6 + n];
      continue;
    }
    FOR_VECTORS(n) {
      Complex in[6], product[6];
      FOR_SIX(i) in[i] = a[n][spin(i)][i % 3];
      multiply(product, block, in, op.flags & TWISTED, twist);
      FOR_SIX(i) out[n][spin(i)][i % 3] = product[i];
    }
  }
}

INLINE Complex site_dot(const Spinor &a, const Spinor &b) {
  Complex sum = dot(a[0], b[0]);
  FOR_SPINS(s) if (s > 0) sum = sum + dot(a[s], b[s]);
  return sum;
}

// Sums Re <a, b> into the slot's row, and with COMPLEX, Im <a, b> into the next.
OPERATION(sum_dot) {
  OPERANDS;
  FOR_VECTORS(n) {
    const Complex sum = site_dot(a[n], b[n]);
    m.add_to_row(op.slot, n, sum.re);
    if (op.flags & COMPLEX) m.add_to_row(op.slot + 1, n, sum.im);
  }
}

// Sums |a|^2 / |b|^2 site by site, counting 1 where b vanishes.
OPERATION(sum_ratio) {
  OPERANDS;
  FOR_VECTORS(n) {
    const Real above = site_dot(a[n], a[n]).re, below = site_dot(b[n], b[n]).re;
    m.add_to_row(op.slot, n, below > 0 ? above / below : splat(1));
  }
}

// In the order of the PASS_ codes.
INLINE constexpr auto operation_for(int code) {
  void (*const all[])(Machine &, const Instruction &) = {load,  store,         hop,    scale,   add_scaled, apply_gamma,
                                                         twist, swap_flavours, clover, sum_dot, sum_ratio};
  return all[code];
}
