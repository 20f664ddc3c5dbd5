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

void add_policy_flags(po::options_description& flags, PolicyFlags& into);

/// Completes and checks the policy, once the flags have been read.
void finish_policy(const std::vector<po::option>& options, BlobPolicy& policy);

} // namespace clembed::generator
