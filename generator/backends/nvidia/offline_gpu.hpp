// The identities that stand for NVIDIA's GPUs at build time, when the machine need not have them.
#pragma once

#include "backends/common/backend.hpp"
#include "core/vendors/nvidia.hpp"

namespace clembed::generator {

/// Besides real architectures such as sm_90, `nvidia:all` selects one entry named like compute_50. That entry
/// stands for any GPU without a cubin, and gets the PTX. No FOR clause for an architecture matches it.
inline constexpr std::string_view any_gpu_prefix = "compute_";

inline bool is_any_gpu(const SelectedGpu& gpu) {
    return starts_with(gpu.device.architecture, any_gpu_prefix);
}

/// `prefix` is "sm_" or any_gpu_prefix.
inline Identity nvidia_gpu(std::string_view prefix, std::uint32_t capability) {
    Identity device = offline_gpu(nvidia_platform, "NVIDIA Corporation", nvidia_vendor_id);
    device.architecture = cat({prefix, decimal(capability)});
    // Every GPU from sm_50 on lists these, so `FOR extension:<name>` can match them.
    device.extensions = "cl_khr_byte_addressable_store cl_khr_fp64 cl_khr_global_int32_base_atomics "
                        "cl_khr_global_int32_extended_atomics cl_khr_local_int32_base_atomics "
                        "cl_khr_local_int32_extended_atomics cl_khr_int64_base_atomics "
                        "cl_khr_int64_extended_atomics cl_nv_compiler_options cl_nv_device_attribute_query "
                        "cl_nv_pragma_unroll";
    device.host_system = this_system();
    return device;
}

} // namespace clembed::generator
