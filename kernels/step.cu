// The scalar work between passes: folds their partial sums in a fixed order, then runs a solver's
// arithmetic on them. One block serves one batch member.
#include "complex.h"

PARAMETERS(Step);

struct Machine {
  const Args &args;
  int member;
  double total[MAX_ROWS];
  Complex registers[MAX_INSTRUCTIONS];

  INLINE Machine(const Args &args, int member) : args(args), member(member) {}
  INLINE Complex &slot(int number) const { return reinterpret_cast<Complex *>(args.operands[number])[member]; }
};

#define OPERATION(name, ...)                                                     \
  INLINE void name(Machine &m, const Instruction &op) {                          \
    [[maybe_unused]] const Complex &a = m.registers[op.a], &b = m.registers[op.b]; \
    m.registers[op.out] = __VA_ARGS__;                                           \
  }

OPERATION(load, m.slot(op.slot))
OPERATION(store, m.slot(op.slot) = a)
OPERATION(constant, {join_words(Word(m.args.operands[op.slot]), Word(m.args.operands[op.slot] >> 32)), 0})
OPERATION(total, {m.total[op.slot], op.flags & COMPLEX ? m.total[op.slot + 1] : 0})
OPERATION(add, a + b)
OPERATION(subtract, a - b)
OPERATION(multiply, a *b)
// Dividing by zero gives zero, which turns a Krylov breakdown into a step of no length.
OPERATION(divide, norm2(b) == 0 ? Complex{} : op.flags & COMPLEX ? 1 / norm2(b) * (a * conj(b)) : 1 / b.re * a)
OPERATION(conjugate, conj(a))
OPERATION(exceeds, {Real(a.re > b.re), 0})

// In the order of the STEP_ codes.
INLINE constexpr auto operation_for(int code) {
  void (*const all[])(Machine &, const Instruction &) = {load, store, constant, total, add, subtract, multiply, divide, conjugate, exceeds};
  return all[code];
}

INLINE void kernel(const Spec &spec, const Args &args, Item item) {
  // A step leaves the device almost idle. Passes are faster if they admit nothing.
  admit_next_kernel();
  Machine m(args, item.warp / spec.warps);
  if (spec.gated && reinterpret_cast<const Complex *>(args.gate)[m.member].re == 0) return;
  const double *row[MAX_ROWS];
  SPECIALISED for (int r = 0; r < spec.row_count; r++) row[r] = reinterpret_cast<const double *>(args.rows[r]) + int64_t(m.member) * spec.row_length[r];
  if (!fold_rows(item, spec.rule, spec.warps, spec.row_count, row, spec.row_length, m.total)) return;
  RUN_INSTRUCTIONS(m);
}
