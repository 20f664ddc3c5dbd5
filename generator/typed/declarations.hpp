// Asks clang which kernels a text declares.
#pragma once

#include "backends/common/tools.hpp"
#include "typed/debug_info.hpp"

namespace clembed::generator {

/// Preprocessed text with the bodies of its functions emptied. They cannot change a signature, take most of
/// clang's time, and hold most of what only one vendor's compiler knows.
std::string without_bodies(std::string_view preprocessed, Language language);

class DeclarationReader {
public:
    explicit DeclarationReader(const BackendContext& context) : workspace_(context) {}

    /// `prelude` is read before the unit's text. Throws Error, with clang's log, if clang rejects the text,
    /// and Unsupported if clang is missing.
    const std::vector<DeclaredKernel>& read(const Compilation& unit, const std::string& prelude);

private:
    Workspace workspace_;
    std::map<Digest, std::vector<DeclaredKernel>> known_; ///< By the options and the text without bodies.
};

} // namespace clembed::generator
