// What real drivers reported, as their users pasted it into the public threads named below (on GitHub).
// A field that a report does not show is left empty, unless a comment says where it comes from.
#pragma once

#include "core/vendors/amd.hpp"
#include "core/vendors/nvidia.hpp"

namespace reported {

using clembed::core::Identity;

inline Identity gpu(std::string_view platform, const char* vendor_id, const char* name, const char* version,
                    const char* driver) {
    Identity device;
    device.platform_name = platform;
    device.vendor_id = vendor_id;
    device.name = name;
    device.version = version;
    device.driver_version = driver;
    device.type = "gpu";
    device.address_bits = "64";
    device.host_system = "linux";
    return device;
}

inline Identity amd(const char* name, const char* version, const char* driver) {
    return gpu(clembed::core::amd_platform, "0x00001002", name, version, driver);
}

// darktable-org/darktable 10015.
inline const Identity radeon_6600 = amd("gfx1032", "OpenCL 2.0 ", "3314.0 (HSA1.1,LC)");
// hashcat/hashcat 2800.
inline const Identity vega_64 = amd("gfx900:xnack-", "OpenCL 2.0 ", "3275.0 (HSA1.1,LC)");
// ROCm/clr 97.
inline const Identity radeon_580 = amd("gfx803", "OpenCL 1.2 ", "3581.0 (HSA1.1,LC)");
// benoitsteiner/tensorflow-opencl 30: the same processor under an early ROCm.
inline const Identity early_rocm = amd("gfx803", "OpenCL 1.2 ", "1.1 (HSA,LC)");
// janhq/jan 1608, on Windows.
inline const Identity radeon_on_pal = amd("gfx1035", "OpenCL 2.0 AMD-APP (3592.0)", "3592.0 (PAL,LC)");
// darktable-org/darktable 10118: a gfx803 under the driver that compiles to HSAIL.
inline const Identity baffin = amd("Baffin", "OpenCL 2.0 AMD-APP (3302.5)", "3302.5 (PAL,HSAIL)");
// CLRX/CLRX-mirror 34 gives this device name, and PhoenixMinerDevTeam/PhoenixMiner 18 the extensions.
inline constexpr const char* mi100_name = "gfx908:sramecc+:xnack-";
inline constexpr const char* rocm_extensions =
    "cl_khr_fp64 cl_khr_global_int32_base_atomics cl_khr_global_int32_extended_atomics "
    "cl_khr_local_int32_base_atomics cl_khr_local_int32_extended_atomics cl_khr_int64_base_atomics "
    "cl_khr_int64_extended_atomics cl_khr_3d_image_writes cl_khr_byte_addressable_store cl_khr_fp16 "
    "cl_khr_gl_sharing cl_amd_device_attribute_query cl_amd_media_ops cl_amd_media_ops2 "
    "cl_khr_image2d_from_buffer cl_khr_subgroups cl_khr_depth_images cl_amd_copy_buffer_p2p "
    "cl_amd_assembly_program";

inline Identity intel(const char* name, const char* driver, const char* ip_version,
                      const char* system = "linux") {
    Identity device = gpu("Intel(R) OpenCL Graphics", "0x00008086", name, "OpenCL 3.0 NEO ", driver);
    device.architecture = ip_version;
    device.host_system = system;
    return device;
}

// From the clinfo output, IP version included, in a public README on oneAPI with a Core Ultra 9 285H.
inline const Identity arc_140t = intel("Intel(R) Graphics [0x7d51]", "23.43.027642", "0x03128004");
// The IP versions of the rest are those of their chips in intel/compute-runtime's platforms.h.
// open-edge-platform/edge-microvisor-toolkit 379.
inline const Identity uhd_770 = intel("Intel(R) UHD Graphics 770", "25.18.33578.6", "0x03008000");
// oobabooga/textgen 3761.
inline const Identity arc_a770 = intel("Intel(R) Graphics [0x56a0]", "23.35.27191.42", "0x030dc008");
// openvinotoolkit/openvino 20012.
inline const Identity arc_a750 =
    intel("Intel(R) Arc(TM) A750 Graphics", "31.0.101.4826", "0x030dc008", "windows");
// intel/compute-runtime 618. Drivers of that age give 12.7.1 in another form (makeDeviceIpVersion).
inline const Identity arc_on_old_driver = intel("", "22.49.25018.24", "0x000c0701");

// The capability is that of the model in NVIDIA's tables.
inline Identity nvidia(const char* name, const char* platform, const char* driver, const char* capability) {
    Identity device = gpu(clembed::core::nvidia_platform, "0x000010de", name, "OpenCL 3.0 CUDA", driver);
    device.platform_version = platform;
    device.architecture = capability;
    return device;
}

// As `clembed devices` printed it on that GPU.
inline const Identity h200 = nvidia("NVIDIA H200", "OpenCL 3.0 CUDA 13.0.100", "580.178.04", "sm_90");
// CNugteren/CLBlast 521, whose title gives the CUDA release.
inline const Identity gtx_1080_ti =
    nvidia("NVIDIA GeForce GTX 1080 Ti", "OpenCL 3.0 CUDA 12.3", "545.23.08", "sm_61");
// filecoin-project/rust-fil-proofs 1355.
inline const Identity rtx_3080 = nvidia("", "OpenCL 1.2 CUDA 11.1.96", "not shown", "sm_86");
// The device of xmrig/xmrig 3784, with the platform version of opencv/opencv 28879.
inline const Identity rtx_3050 =
    nvidia("NVIDIA GeForce RTX 3050 Laptop GPU", "OpenCL 3.0 CUDA 13.1.112", "590.48.01", "sm_86");

} // namespace reported
