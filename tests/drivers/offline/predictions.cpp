#include "predictions.hpp"

#include "core/select/device_macros.hpp"
#include "opencl/identify.hpp"

#include <iostream>
#include <stdexcept>

namespace {

using namespace clembed::core;
using namespace clembed::detail;

constexpr const char* standard_and_vendor_macros =
    "__OPENCL_VERSION__ __OPENCL_C_VERSION__ CL_VERSION_1_2 CL_VERSION_2_0 CL_VERSION_3_0 __IMAGE_SUPPORT__ "
    "__ENDIAN_LITTLE__ __EMBEDDED_PROFILE__ __APPLE__ __AMDGCN__ __gfx1030__ __NV_CL_C_VERSION __NVPTX__ "
    "cl_khr_fp64 cl_khr_fp16 cl_khr_byte_addressable_store cl_khr_3d_image_writes cl_khr_int64_base_atomics "
    "cl_khr_int64_extended_atomics cl_khr_global_int32_base_atomics cl_khr_global_int32_extended_atomics "
    "cl_khr_local_int32_base_atomics cl_khr_local_int32_extended_atomics cl_khr_subgroups "
    "cl_khr_depth_images "
    "cl_khr_mipmap_image cl_khr_gl_msaa_sharing cl_khr_subgroup_shuffle cl_khr_extended_bit_ops "
    "cl_khr_integer_dot_product cl_ext_float_atomics cl_amd_fp64 cl_amd_media_ops cl_amd_media_ops2 "
    "cl_amd_printf cl_intel_subgroups cl_intel_subgroups_short cl_nv_pragma_unroll cl_arm_printf "
    "cles_khr_int64";

// A device's feature macros are predicted only under -cl-std=CL3.0.
constexpr const char* feature_macros =
    "__opencl_c_fp64 __opencl_c_images __opencl_c_3d_image_writes __opencl_c_read_write_images "
    "__opencl_c_pipes "
    "__opencl_c_generic_address_space __opencl_c_program_scope_global_variables __opencl_c_subgroups "
    "__opencl_c_device_enqueue __opencl_c_work_group_collective_functions __opencl_c_atomic_order_acq_rel "
    "__opencl_c_atomic_order_seq_cst __opencl_c_atomic_scope_device __opencl_c_atomic_scope_all_devices";

Strings compilers_values(const Queue& queue, const Strings& names, const char* options) {
    std::string source = "kernel void report(global float* out) {\n";
    for (size_t i = 0; i < names.size(); ++i)
        source += cat({"#ifdef ", names[i], "\nout[", decimal(i), "] = ", names[i], " + 0;\n#endif\n"});
    source += "}\n";
    const char* text = source.c_str();
    cl_int status = CL_SUCCESS;
    const Owned<cl_program> program(clCreateProgramWithSource(queue.context(), 1, &text, nullptr, &status),
                                    clReleaseProgram);
    ::check(status, "clCreateProgramWithSource");
    ::check(clBuildProgram(program.get(), 0, nullptr, options, nullptr, nullptr), "clBuildProgram");

    const Owned<cl_mem> out = queue.upload(std::vector<float>(names.size(), -1));
    queue.launch(program.get(), "report", {1}, {1}, out.get());
    Strings values;
    for (const float value : queue.download(out.get(), names.size()))
        values.push_back(value < 0 ? "" : decimal(static_cast<int>(value)));
    return values;
}

} // namespace

void check_predictions(const Queue& queue) {
    const Identity device = identify(*linked_api, queue.device());
    Strings wrong;
    const auto check_names = [&](const Strings& names, const char* options) {
        const Strings values = compilers_values(queue, names, options);
        for (size_t i = 0; i < names.size(); ++i) {
            const std::string predicted = device_macro(names[i], device);
            std::cout << "  " << names[i] << " is \"" << values[i] << "\", predicted \"" << predicted
                      << "\"\n";
            if (predicted != unknown_value && predicted != values[i])
                wrong.push_back(names[i]);
        }
    };
    check_names(split(standard_and_vendor_macros, ' '), "");
    if (version_number(device.version) >= 300)
        check_names(split(feature_macros, ' '), "-cl-std=CL3.0");
    if (!wrong.empty())
        throw std::runtime_error("wrongly predicted: " + join(wrong, " "));
}
