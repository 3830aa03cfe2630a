// Every operator as plain loops in the DeGrand-Rossi basis: M = A + hop_scale D.
#pragma once

#include "field.h"

typedef enum { WILSON, CLOVER, TWISTED, DOUBLET, TWISTED_CLOVER, DOMAIN_WALL, STAGGERED, HISQ, LAPLACE, KINDS } Kind;

typedef struct {
  Complex c[12][12];
} CloverSite;

typedef struct {
  Kind kind;
  Shape shape;
  Link *links;        // with the boundary sign and any staggered phases
  Link *long_links;   // HISQ only
  CloverSite *clover; // clover and twisted clover only
  double kappa, mass, mu, epsilon, m5;
  int omitted; // the direction that Laplace leaves out; 4 for none
} Model;

// gamma_x, gamma_y, gamma_z, gamma_t and gamma5.
extern const Complex GAMMA[5][4][4];

bool is_staggered(Kind kind);

// 1 - coefficient sum_{mu<nu} gamma_mu gamma_nu (Q - Q^dag) / 8, Q being the four leaves.
CloverSite *clover_term(const Link *links, double coefficient);
// Mean, spatial and temporal; 1 on unit links.
void plaquette(const Link *links, double result[3]);
// The sum of log |det A| over the sites of one parity.
double trace_log(const CloverSite *clover, int parity);

Field times_gamma(int d, Field in);
// D
Field hop(const Model *m, Field in, bool dagger);
// A = clover + 2i kappa mu gamma5 tau3 - 2 kappa epsilon tau1; 2 mass for staggered fermions.
Field local_term(const Model *m, Field in, bool dagger, bool inverse);
// The hop of the even-odd operator, which is what dslashQuda applies.
Field even_odd_hop(const Model *m, Field in, bool dagger, bool symmetric);
// M
Field matrix(const Model *m, Field in, bool dagger);
// S = A - kappa^2 D A^-1 D, or A^-1 S if symmetric; 4 mass^2 - D D for staggered fermions.
Field schur_complement(const Model *m, Field in, bool dagger, bool symmetric);
// result[4 s + t] = sum_c conj(x[s][c]) y[t][c] at one site.
void contract_open(const Complex *x, const Complex *y, Complex result[16]);
// x^dag G y at one site, for G = 1, gamma_mu, gamma5, gamma5 gamma_mu, i gamma_mu gamma_nu (mu < nu).
void contract_gammas(const Complex *x, const Complex *y, Complex result[16]);
