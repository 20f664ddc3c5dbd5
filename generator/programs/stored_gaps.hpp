// A release keeps a note of the blobs that its build could not make, for `clembed inspect`. A load never
// reads it.
#pragma once

#include "packs/container_builder.hpp"
#include "programs/compile_result.hpp"

#include <set>
#include <tuple>

namespace clembed::generator {

struct StoredGap {
    std::string device; ///< An offline selector, or a device as describe() gives it.
    std::string cause;  ///< As describe_cause() gives it.

    bool operator<(const StoredGap& other) const {
        return std::tie(device, cause) < std::tie(other.device, other.cause);
    }
};

using StoredGaps = std::set<StoredGap>;

void add_gaps(const CompileResult& result, StoredGaps& to);
void store_gaps(const ProgramInfo& program, const StoredGaps& gaps, ContainerBuilder& container);

/// Throws Error if the entry is damaged.
StoredGaps read_gaps(const ProgramInfo& program, const Entries& entries);

/// The key of the program's gaps. It covers the blob key, so a pack's gaps go stale together with its blobs.
Digest gaps_key(const ProgramInfo& program);

} // namespace clembed::generator
