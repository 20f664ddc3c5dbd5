// What TYPED adds to the build of one program.
#pragma once

#include "programs/blob_build.hpp"
#include "typed/signature_search.hpp"

namespace clembed::generator {

class TypedProgram {
public:
    /// Finds the signatures, sets `program.checks`, and adds both entries to `sources`. `wanted` must refer
    /// to those two. Throws Error if a kernel has two signatures, or clang is missing.
    TypedProgram(ProgramInfo& program, ContainerBuilder& sources, const Wanted& wanted,
                 const BlobPolicy& policy);

    /// Throws that Error if one of the blobs in the container has other signatures. Then it reports the
    /// kernels that have no binding, and gives whether the build may go on. That waits until now, since a
    /// driver's message is the better one for a mistake in the text.
    bool finish(std::string_view blobs);

private:
    const Wanted& wanted_;
    const BlobPolicy& policy_;
    SignatureSearch search_;
};

} // namespace clembed::generator
