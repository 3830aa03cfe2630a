// The test cases. Each starts with the library initialised and ends with it so.
#pragma once

#include "../support/problem.h"

void test_hop(Kind kind);
void test_matrix(Kind kind);
void test_local_term(Kind kind);
void test_gamma(Kind kind);
void test_contraction(Kind kind);
void test_laplace_variants(Kind kind);
void test_symmetries(Kind kind);
void test_solve(Kind kind);
void test_shifts(Kind kind);
void test_methods(Kind kind);
void test_spinor_fields(Kind kind);
void test_gauge_fields(Kind kind);
void test_clover_fields(Kind kind);
void test_halos(Kind kind);
void test_handles(Kind kind);
void test_stale_clover(Kind kind);
void test_refusals(Kind kind);
void test_error_handler(Kind kind);
void test_threads(Kind kind);
