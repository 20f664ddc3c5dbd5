// `nvidia:sm_<n>`: clang makes PTX, and ptxas makes a cubin of it.
#include "core/vendors/nvidia.hpp"
#include "targets/nvidia/clang/from_clang.hpp"
#include "targets/nvidia/from_driver.hpp"
#include "targets/nvidia/ptx/options.hpp"

#include <utility>

namespace clembed::generator {
namespace {

constexpr Tool ptxas_tool{"ptxas", "CLEMBED_PTXAS", "the CUDA toolkit", "/usr/local/cuda/bin/ptxas"};

// Code for "sm_90a" may use more instructions, but none that OpenCL C has, so it is made for sm_90.
Identity nvidia_gpu(const Architecture& architecture) {
    Identity device = offline_gpu(nvidia_platform, "NVIDIA Corporation", nvidia_vendor_id);
    device.architecture = architecture.processor;
    device.host_system = this_system();
    return device;
}

std::string major_cuda_release(const Workspace& workspace) {
    const std::string banner = workspace.run_tool(ptxas_tool, {"--version"});
    const std::size_t at = banner.find("release ");
    if (at == banner.npos)
        throw Unsupported("ptxas --version names no CUDA release");
    return decimal(leading_number(banner.substr(at + 8)));
}

class PtxasBackend final : public Backend {
public:
    PtxasBackend(const Selector& selector, const BackendContext& context, const Architecture& architecture)
        : Backend(nvidia_gpu(architecture), selector), context_(context),
          front_end_(make_clang_ptx_backend(selector, context, device())) {}

    Product compile(const Job& job) const override {
        Product product = front_end_->compile(job);
        const NvidiaOptions options = read_nvidia_options(split_arguments(job.units.front().options));
        for (Blob& ptx : std::exchange(product.blobs, {})) {
            add_cubin(ptx, options, product);
            product.blobs.push_back(std::move(ptx));
        }
        return product;
    }

private:
    void add_cubin(const Blob& ptx, const NvidiaOptions& options, Product& product) const {
        // This checks the PTX, even where the cubin is of no use.
        const Workspace workspace(context_);
        workspace.write("module.ptx", ptx.bytes);
        product.log += workspace.run_tool(
            ptxas_tool, joined(ptxas_arguments(options),
                               {"--gpu-name", device().architecture, "module.ptx", "-o", "module.cubin"}));
        try {
            require_known(options);
            if (contains(ptx.bytes, "vprintf"))
                refuse({"a cubin from ptxas that calls printf crashes the driver"});
        } catch (const Error& error) {
            return product.warnings.push_back(cat({"it gets PTX only: ", error.what()}));
        }
        Blob cubin{ptx.info, workspace.read("module.cubin")};
        cubin.info.format = BlobFormat::cubin;
        cubin.info.toolchain = major_cuda_release(workspace);
        product.blobs.push_back(std::move(cubin));
    }

    BackendContext context_;
    std::unique_ptr<Backend> front_end_;
};

void add_nvidia_backends(const Selector& selector, const BackendContext& context, Backends& to) {
    for (const Architecture& architecture : selector.architectures)
        to.push_back(std::make_unique<PtxasBackend>(selector, context, architecture));
}

} // namespace

Target nvidia_target() {
    std::vector<const Tool*> tools = clang_ptx_tools();
    tools.push_back(&ptxas_tool);
    return {"nvidia",           tools, add_nvidia_backends, nvidia_platform, make_nvidia_driver_backend,
            link_cubin_in_child};
}

} // namespace clembed::generator
