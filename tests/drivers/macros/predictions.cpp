// Holds each value that the runtime claims for a device macro against the device's own compiler, under each
// version of the language. It launches no kernel. It prints the listed extensions whose macros it does not
// predict, and fails if a prediction is wrong. CLEMBED_TEST_PLATFORM can name the platform.
#include "support/platform.hpp"

#include "core/select/device_macros.hpp"
#include "core/support/fail.hpp"
#include "opencl/driver.hpp"

#include <iostream>

namespace {

using namespace clembed::core;
using namespace clembed::detail;

constexpr const char* standard_and_vendor_macros =
    "__OPENCL_VERSION__ __OPENCL_C_VERSION__ CL_VERSION_1_2 CL_VERSION_2_0 CL_VERSION_3_0 __IMAGE_SUPPORT__ "
    "__ENDIAN_LITTLE__ __EMBEDDED_PROFILE__ __APPLE__ __AMDGCN__ __gfx1030__ __NV_CL_C_VERSION __NVPTX__ "
    "cl_khr_fp64 cl_khr_fp16 cl_khr_byte_addressable_store cl_khr_3d_image_writes cl_khr_int64_base_atomics "
    "cl_khr_int64_extended_atomics cl_khr_global_int32_base_atomics cl_khr_global_int32_extended_atomics "
    "cl_khr_local_int32_base_atomics cl_khr_local_int32_extended_atomics cl_khr_subgroups "
    "cl_khr_depth_images cl_khr_mipmap_image cl_khr_gl_msaa_sharing cl_khr_subgroup_shuffle "
    "cl_khr_subgroup_ballot "
    "cl_khr_subgroup_rotate cl_khr_subgroup_named_barrier cl_khr_kernel_clock cl_khr_extended_bit_ops "
    "cl_khr_expect_assume cl_khr_integer_dot_product cl_ext_float_atomics cl_amd_fp64 cl_amd_media_ops "
    "cl_amd_media_ops2 cl_amd_printf cl_intel_subgroups cl_intel_subgroups_short "
    "cl_intel_required_subgroup_size "
    "cl_intel_planar_yuv cl_intel_packed_yuv cl_intel_media_block_io cl_nv_pragma_unroll cl_arm_printf "
    "cl_qcom_reqd_sub_group_size cles_khr_int64";

constexpr const char* feature_macros =
    "__opencl_c_fp64 __opencl_c_images __opencl_c_3d_image_writes __opencl_c_read_write_images "
    "__opencl_c_pipes "
    "__opencl_c_generic_address_space __opencl_c_program_scope_global_variables __opencl_c_subgroups "
    "__opencl_c_device_enqueue __opencl_c_work_group_collective_functions __opencl_c_atomic_order_acq_rel "
    "__opencl_c_atomic_order_seq_cst __opencl_c_atomic_scope_device __opencl_c_atomic_scope_all_devices "
    "__opencl_c_ext_fp32_global_atomic_add __opencl_c_integer_dot_product_input_4x8bit";

Strings kernels_of(const Driver& driver, const std::string& text, const BuildOptions& options) {
    const Built built =
        driver.build_source({{text + "kernel void right(global int* o) { *o = 0; }\n", options}});
    return driver.kernel_names(built.program.get());
}

// The text has a kernel for each macro whose prediction is wrong.
Strings wrong_predictions(const Driver& driver, const Strings& names, const BuildOptions& options) {
    std::string text;
    for (const std::string& name : names) {
        const std::string value = device_macro(name, driver.identity(), options);
        if (value == unknown_value || (starts_with(name, "__opencl_c_") && options.text() != "-cl-std=CL3.0"))
            continue;
        text +=
            value.empty() ? "#ifdef " + name : cat({"#if !defined(", name, ") || ", name, " + 0 != ", value});
        text += cat({"\nkernel void wrong_", name, "(global int* o) { *o = 0; }\n#endif\n"});
    }
    Strings wrong;
    for (const std::string& kernel : kernels_of(driver, text, options))
        if (kernel != "right")
            wrong.push_back(kernel.substr(std::string_view("wrong_").size()));
    return wrong;
}

bool takes(const Driver& driver, const BuildOptions& options) {
    try {
        kernels_of(driver, "", options);
        return true;
    } catch (const clembed::Error&) {
        return false;
    }
}

bool check_predictions(const Driver& driver) {
    const Identity& device = driver.identity();
    Strings names;
    for (const std::string& name : split(cat({standard_and_vendor_macros, " ", feature_macros, " ",
                                              device.extensions, " ", device.features}),
                                         ' '))
        if (contains(name, "_") && !contains(names, name))
            names.push_back(name);

    bool right = true;
    for (const std::string options :
         {"", "-cl-std=CL1.1", "-cl-std=CL1.2", "-cl-std=CL2.0", "-cl-std=CL3.0"}) {
        if (!options.empty() && !takes(driver, options))
            continue;
        Strings unknown;
        for (const std::string& name : split(device.extensions, ' '))
            if (device_macro(name, device, options) == unknown_value)
                unknown.push_back(name);
        const Strings wrong = wrong_predictions(driver, names, options);
        std::cout << '"' << options << "\" unknown: " << join(unknown, " ") << '\n';
        if (!wrong.empty())
            std::cout << '"' << options << "\" WRONG: " << join(wrong, " ") << '\n';
        right &= wrong.empty();
    }
    return right;
}

} // namespace

int main() try {
    cl_device_id device = testing::test_devices().front();
    const testing::Owned<cl_context> context(clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr),
                                             clReleaseContext);
    return check_predictions(Driver(*linked_api, context.get(), {device})) ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
