// The checks of a TYPED program: for each kernel, OpenCL C that compiles after the program's text only if the
// kernel's signature and layouts are those of the typed header.
//
//   payload   per kernel:  unit  name:string  text:string
#pragma once

#include "core/support/bytes.hpp"

namespace clembed::core {

struct KernelCheck {
    std::size_t unit; ///< The unit of the program that defines the kernel.
    std::string kernel;
    std::string text;
};

using KernelChecks = std::vector<KernelCheck>;

inline std::string encode(const KernelChecks& checks) {
    Writer out;
    for (const KernelCheck& check : checks)
        out.number(check.unit).string(check.kernel).string(check.text);
    return out.bytes();
}

inline KernelChecks decode_checks(std::string_view bytes) {
    KernelChecks checks;
    for (Reader in(bytes); !in.at_end();)
        checks.push_back(
            {static_cast<std::size_t>(in.number()), std::string(in.string()), std::string(in.string())});
    return checks;
}

} // namespace clembed::core
