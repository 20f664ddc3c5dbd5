// The flags that `compile` and `texts` share.
#pragma once

#include "commands/flags.hpp"
#include "programs/blob_build.hpp"

namespace clembed::generator {

struct PolicyFlags {
    BlobPolicy policy;
    bool no_source = false;
    Strings local_sizes; ///< Each once, as "16x16x1".
};

/// As parse_flags(), for the command's own `flags` followed by the shared ones. It also checks the policy.
std::optional<std::vector<po::option>> parse_with_policy(const Invocation& invocation,
                                                         po::options_description flags, PolicyFlags& into);

} // namespace clembed::generator
