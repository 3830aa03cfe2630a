// The operators that the tests use.
#pragma once

#include "reference.h"

#define CSW 1.3
// A free improved staggered hop is FAT_WEIGHT times one step plus NAIK_WEIGHT times three.
#define FAT_WEIGHT (9.0 / 8)
#define NAIK_WEIGHT (-1.0 / 24)

extern const char *const KIND_NAMES[KINDS];

// On moderately rough links, antiperiodic in time. HISQ's fat links are not unitary.
Model rough_model(Kind kind);
// The same on unit links.
Model free_model(Kind kind);
// The same operator on the links g(x) U g(x + mu)^dag.
Model transformed_model(Model m, const Link *g);
// g(x) psi(x)
Field transformed_field(Field psi, const Link *g);
// The same operator without the links that leave a rank's block along mu. It keeps its clover term.
Model cut_model(Model m, int mu);
