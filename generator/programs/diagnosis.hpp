// Decides what a program's missing blobs mean for the build: nothing, a note, a warning, or an error.
#pragma once

#include "programs/prebuilt.hpp"

#include <set>

namespace clembed::generator {

struct BuildFacts {
    std::string subject; ///< The file or program, for messages.
    bool required = false;
    bool optional = false;
    bool library = false;
    bool needs_a_blob = false; ///< It, or a library of it, ships no source.
    std::vector<Selector> selectors;
    bool selectors_written = false; ///< In DEVICES, and not by default or override.
    std::vector<Identity> devices;  ///< Those of this machine.
    std::vector<CompileResult> results;
    std::vector<PackResult> packs;
};

struct Diagnosis {
    Strings notes;
    Strings warnings;
    Strings errors;
    /// Results that lack a blob only since a tool is missing. Each is a warning, but the same for every
    /// program.
    CompileResults missing_tools{};
};

Diagnosis diagnose(BuildFacts facts);

/// The compiler's log to show for a result. A build that goes on shows none for a gap, and no word that a
/// build tool would take for an error.
std::string log_to_show(const CompileResult& result, bool build_fails);

/// Remembers which warnings have been given: in this process, and in all that name the same folder.
class GivenWarnings {
public:
    /// `folder` may be empty.
    explicit GivenWarnings(fs::path folder = {}) : folder_(std::move(folder)) {}

    /// The warning for one of Diagnosis::missing_tools, unless another program has had it.
    std::optional<std::string> once(std::string_view subject, const CompileResult& result);

private:
    fs::path folder_;
    std::set<std::string> given_;
};

/// Prints all but its `missing_tools`, and gives whether the build may go on.
bool report(const Diagnosis& diagnosis);

} // namespace clembed::generator
