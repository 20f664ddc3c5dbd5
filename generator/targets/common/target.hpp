// One backend for each kind of offline selector.
#pragma once

#include "targets/common/backend.hpp"

namespace clembed::generator {

std::unique_ptr<Backend> make_amd_backend(const Selector& selector, const BackendContext& context);
std::unique_ptr<Backend> make_intel_backend(const Selector& selector, const BackendContext& context);
std::unique_ptr<Backend> make_ptxas_backend(const Selector& selector, const BackendContext& context);
std::unique_ptr<Backend> make_spirv_backend(const Selector& selector, const BackendContext& context);

/// What FOR clauses can know of a vendor's GPU before there is one.
Identity offline_gpu(std::string_view platform, std::string_view vendor, std::string_view vendor_id);

} // namespace clembed::generator
