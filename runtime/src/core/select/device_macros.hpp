// Device macros: those that a device's compiler defines, or leaves undefined, by itself.
#pragma once

#include "core/vendors/vendor.hpp"

namespace clembed::core {

/// The macro's value in a build with these options. If they have one -cl-std, that alone decides
/// __OPENCL_C_VERSION__, which is then no device macro. A feature macro such as __opencl_c_images gets its
/// value under OpenCL C 3.0, which also tells whether the device has that feature.
MacroValue device_macro(std::string_view name, const Identity& device, const BuildOptions& options = {});

/// Nothing if queries show that the device defines each macro as the blob assumes.
Mismatch macros_mismatch(const BlobInfo& blob, const Identity& device);

} // namespace clembed::core
