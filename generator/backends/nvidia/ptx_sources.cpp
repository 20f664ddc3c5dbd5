#include "backends/nvidia/ptx_sources.hpp"

#include "backends/common/consulted_macros.hpp"
#include "backends/common/diagnostics.hpp"
#include "backends/driver/driver_backend.hpp"
#include "backends/nvidia/clang/from_clang.hpp"
#include "backends/nvidia/ptx/ptx.hpp"

namespace clembed::generator {
namespace {

// The PTX was compiled with one GPU's device macros. It can serve others only if a load can check that theirs
// are equal.
Strings portable_assumptions(const Job& job, const Identity& compiled_on) {
    Strings assumed = assumed_macros(job.units, compiled_on);
    try {
        require_provable(assumed);
    } catch (const Unsupported& error) {
        throw Unsupported(error.cause(),
                          cat({"the driver's PTX cannot be retargeted, since ", error.what()}));
    }
    return assumed;
}

std::optional<Product> ptx_from_pack(const Job& job) {
    for (const Entry& entry : job.prebuilt) {
        BlobInfo info = decode_blob(entry.metadata);
        if (info.format != BlobFormat::ptx || !is_from_nvidia_compiler(info))
            continue;
        if (!info.is_offline())
            info.assumed_macros = portable_assumptions(job, info.device);
        info.route = cat({"PTX from a pack, compiled by driver ", info.device.driver_version});
        return Product{{{std::move(info), read_payload(entry)}}, {}, {}};
    }
    return std::nullopt;
}

Product ptx_from_driver(const Job& job, const LocalDevice& gpu, const BackendContext& context) {
    Blob ptx;
    ptx.info.device = gpu.identity;
    ptx.info.assumed_macros = portable_assumptions(job, gpu.identity);
    ptx.info.route = "PTX from this machine's driver " + gpu.identity.driver_version;
    const WorkReport built = DriverBackend(gpu, context).build_or_blame(job);
    Product product{{}, warnings_in(without_routine_warnings(built.log)), {}};
    if (built.kernels.empty())
        return product;
    if (ptx_directive(built.binary, ".version").empty())
        throw Unsupported(built.why_no_binary.value_or("the driver hands out no PTX"), built.log);
    ptx.info.kernels = built.kernels;
    ptx.bytes = built.binary;
    product.blobs.push_back(std::move(ptx));
    return product;
}

} // namespace

bool is_from_nvidia_compiler(const BlobInfo& blob) {
    return !blob.device.driver_version.empty();
}

Product ptx_from_clang(const Job& job, const BackendContext& context) {
    const SelectedGpu& newest = job.gpus.back();
    return make_clang_ptx_backend(newest.selector, context, newest.device)->compile(job);
}

Product get_ptx(const Job& job, const std::optional<LocalDevice>& gpu, const BackendContext& context) {
    try {
        if (std::optional<Product> product = ptx_from_pack(job))
            return std::move(*product);
        if (gpu)
            return ptx_from_driver(job, *gpu, context);
    } catch (const Unsupported& better_route) {
        // A macro of unknown value may occur only in skipped branches, which the clang route can see.
        try {
            return ptx_from_clang(job, context);
        } catch (const Error&) {
            throw Unsupported(better_route);
        }
    }
    return ptx_from_clang(job, context);
}

} // namespace clembed::generator
