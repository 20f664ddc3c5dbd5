// From one PTX text to the blobs of a job: a cubin for each GPU, and the PTX itself for GPUs without one.
#pragma once

#include "backends/nvidia/assembler.hpp"

namespace clembed::generator {

/// Adds the blobs to `product`, with a gap for each GPU that gets none, and a warning if some get PTX only.
void add_blobs_of_ptx(const Blob& ptx, const Job& job, const Assembler& assembler,
                      const BackendContext& context, Product& product);

} // namespace clembed::generator
