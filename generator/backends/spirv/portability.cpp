#include "backends/spirv/portability.hpp"

#include "backends/common/consulted_macros.hpp"
#include "worker/job.hpp"

#include <algorithm>

namespace clembed::generator {
namespace {

struct Capability {
    std::uint32_t number;
    std::string_view macro; ///< Defined on the devices that have it; empty if all do.
};

constexpr std::array<Capability, 23> spirv_capabilities{{
    {4, ""},  // Addresses
    {5, ""},  // Linkage
    {6, ""},  // Kernel
    {7, ""},  // Vector16
    {8, ""},  // Float16Buffer
    {11, ""}, // Int64
    {22, ""}, // Int16
    {39, ""}, // Int8
    {9, "cl_khr_fp16"},
    {10, "cl_khr_fp64"},
    {12, "cl_khr_int64_base_atomics"},
    {13, "__IMAGE_SUPPORT__"}, // ImageBasic
    {20, "__IMAGE_SUPPORT__"}, // LiteralSampler
    {43, "__IMAGE_SUPPORT__"}, // Sampled1D
    {44, "__IMAGE_SUPPORT__"}, // Image1D
    {46, "__IMAGE_SUPPORT__"}, // SampledBuffer
    {47, "__IMAGE_SUPPORT__"}, // ImageBuffer
    {14, "__opencl_c_read_write_images"},
    {17, "__opencl_c_pipes"},
    {18, "__opencl_c_work_group_collective_functions"},
    {19, "__opencl_c_device_enqueue"},
    {38, "__opencl_c_generic_address_space"},
    {58, "__opencl_c_subgroups"},
}};

} // namespace

Strings needed_macros(const SpirvModule& module) {
    Names macros;
    for (const std::uint32_t number : module.capabilities) {
        const auto known = std::find_if(spirv_capabilities.begin(), spirv_capabilities.end(),
                                        [&](const Capability& row) { return row.number == number; });
        if (known == spirv_capabilities.end())
            throw Unsupported(cat({"it needs the SPIR-V capability ", decimal(number),
                                   ", and clembed cannot tell which devices have that"}));
        if (!known->macro.empty())
            macros.insert(cat({known->macro, "=1"}));
    }
    return {macros.begin(), macros.end()};
}

} // namespace clembed::generator
