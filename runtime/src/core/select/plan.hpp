// Which blobs a device may be given, best first. It makes no OpenCL call, so `clembed inspect` uses it too.
#pragma once

#include "core/select/effective_settings.hpp"
#include "core/select/matching.hpp"

namespace clembed::core {

struct Candidate {
    const Entry* entry;
    BlobInfo blob;
};

struct Candidates {
    std::vector<Candidate> fitting; ///< By tier, then in stored order.
    std::string rejections;         ///< One line for each of the others, with the reason.
};

/// A line of explain(): "  <what>: <outcome>".
std::string trace_line(std::string_view what, std::string_view outcome);

/// Judges by the device and by the settings of one unit.
Candidates find_candidates(const Entries& blobs, Digest key, const Identity& device,
                           const Settings& effective, const std::function<Vocabulary()>& vocabulary);

using VocabularyOf = std::function<Vocabulary(const Unit&)>;

/// Also judges by the settings of the libraries that are linked into a program's blobs.
Candidates find_candidates(const Entries& blobs, const ProgramInfo& program, std::size_t unit,
                           const Identity& device, const Settings& effective, const VocabularyOf& vocabulary);

} // namespace clembed::core
