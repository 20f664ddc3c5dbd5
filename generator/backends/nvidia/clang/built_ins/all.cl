// OpenCL C's built-in functions for NVIDIA's GPUs. The generator compiles this file for each program, with:
//
//   NEEDS_<name>     for each built-in that the program calls
//   LIBDEVICE        if the CUDA toolkit's libdevice is there to link
//   FLUSH            if denormal floats become zero
//   RELAXED          if the options allow the GPU's approximate instructions in place of sin, exp and so on
//   ROUND_CORRECTLY  if they ask for correctly rounded quotients and square roots
#include "overloads.cl"

#include "arithmetic.cl"
#include "atomics.cl"
#include "conversions.cl"
#include "geometric.cl"
#include "images.cl"
#include "integer.cl"
#include "loads_and_stores.cl"
#include "relational.cl"
#include "work_items.cl"
#ifdef LIBDEVICE
#include "libdevice.cl"
#endif
