#include "outer.h"

// Unsigned, unlike inner.cl, so that rusticl would give the two libraries different SPIR-V versions.
int twice_plus_step(int x) {
    return (uint)twice(x) + STEP;
}
