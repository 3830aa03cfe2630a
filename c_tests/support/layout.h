// Between whole-lattice fields and the arrays that this rank hands to the library.
#pragma once

#include "reference.h"

// The lattice site at `index` among this rank's sites of one (four-dimensional) parity.
int site_of(int parity, int index);
// Complex numbers in this rank's array of one parity or BOTH.
int array_length(Shape shape, int parity);
// [parity][slice][site][spin][colour]
Complex *to_array(Field f, int parity);
// Gathers every rank's array.
Field from_array(Shape shape, const Complex *array, int parity);
// An array of NaN, for the library to fill.
Complex *unset_array(Shape shape, int parity);
// MILC order: [parity][site][direction]
Link *links_array(const Link *links);
// Packed order: [parity][site][chirality][6 diagonal reals, then the lower triangle by columns]
double *clover_array(const CloverSite *clover);
int clover_array_length(void);
// |got - want| / |want| over `count` reals.
double array_distance(const void *got, const void *want, int count);
