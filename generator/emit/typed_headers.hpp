// The headers <target>_typed.hpp and <target>_typed.h. docs/typed.md says what they offer.
#pragma once

#include "typed/signatures.hpp"

namespace clembed::generator {

struct TypedTarget {
    struct Program {
        ProgramInfo info;
        Signatures kernels;
    };

    std::string scope;
    std::string header; ///< The file name, without folder or extension, of the headers that `declare` writes.
    bool links_opencl = true;
    std::vector<Program> programs;
};

struct TypedHeaders {
    std::string cpp;
    std::string c;
};

/// The text depends only on the signatures, the layouts and the names.
TypedHeaders typed_headers(const TypedTarget& target);

} // namespace clembed::generator
