// Tells a kernel that needs a feature which the device lacks from a kernel with an error. The feature is to
// blame if the text compiles with a substitute for it, such as `float` for `double`, and not without.
#pragma once

#include "backends/common/optional_features.hpp"
#include "core/model/identity.hpp"
#include "core/model/program.hpp"

#include <functional>

namespace clembed::generator {

/// Whether the compiler in question builds these units.
using Compiles = std::function<bool(const std::vector<Compilation>& units)>;

/// A minimal kernel that every compiler accepts.
Compilation empty_kernel(const BuildOptions& options);

/// Whether the compiler in question lacks the feature. It is asked only about those that the units mention.
using Lacks = std::function<bool(const OptionalFeature& feature)>;

/// Which of the absent features keep the units from compiling, as "doubles and halfs". Empty if the units
/// have a fault of their own.
std::string blamed_features(const std::vector<Compilation>& units, const Lacks& lacks,
                            const Compiles& compiles);

/// What a driver's device lacks, such as "doubles" or "OpenCL C 2.0", if that is why the units do not compile
/// there; otherwise empty.
std::string missing_feature(const Identity& device, const std::vector<Compilation>& units,
                            const Compiles& compiles);

} // namespace clembed::generator
