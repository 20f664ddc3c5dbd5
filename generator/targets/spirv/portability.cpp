#include "targets/spirv/portability.hpp"

#include "targets/common/consulted_macros.hpp"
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

std::string with_vector_conditions(std::string_view ir) {
    std::string result;
    while (!ir.empty()) {
        const std::string line(take_until(ir, '\n'));
        // As in `%9 = select i1 %6, <4 x float> %7, <4 x float> %8`, with any flags before the `i1`.
        const std::size_t start = line.find(" i1 ");
        const std::size_t end = line.find(',');
        if (!contains(line, " = select ") || !starts_with(line, "  %") || end == line.npos || start > end ||
            line.compare(end, 3, ", <") != 0) {
            result += line + "\n";
            continue;
        }
        const std::string name = "%select." + split(line, ' ').front().substr(1);
        const std::string lanes = decimal(leading_number(line.substr(end + 3)));
        const std::string type = cat({" <", lanes, " x i1> "});
        const std::string condition = line.substr(start, end - start);
        result += cat({name, ".one = insertelement", type, "undef,", condition, ", i32 0\n"});
        result += cat({name, ".all = shufflevector", type, name, ".one,", type, "undef, <", lanes,
                       " x i32> zeroinitializer\n"});
        result += cat({line.substr(0, start), type, name, ".all", line.substr(end), "\n"});
    }
    return result;
}

std::string with_character_formats(std::string_view ir) {
    constexpr std::string_view call = " @printf(ptr addrspace(2) noundef ";
    std::string result;
    for (int number = 0; !ir.empty();) {
        std::string line(take_until(ir, '\n'));
        if (const std::size_t at = line.find(cat({call, "@"})); at != line.npos && starts_with(line, "  ")) {
            const std::size_t start = at + call.size();
            const std::size_t size = line.find_first_of(",)", start) - start;
            const std::string name = "%format." + decimal(number++);
            result +=
                cat({name, " = getelementptr i8, ptr addrspace(2) ", line.substr(start, size), ", i64 0\n"});
            line.replace(start, size, name);
        }
        result += line + "\n";
    }
    return result;
}

} // namespace clembed::generator
