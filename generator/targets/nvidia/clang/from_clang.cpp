#include "targets/nvidia/clang/from_clang.hpp"

#include "targets/clang/clang_backend.hpp"
#include "targets/clang/llvm_ir.hpp"
#include "targets/common/diagnostics.hpp"
#include "targets/nvidia/clang/built_ins.hpp"
#include "targets/nvidia/clang/opaque_arguments.hpp"
#include "targets/nvidia/clang/printf.hpp"
#include "targets/nvidia/clang/program_ir.hpp"
#include "targets/nvidia/ptx/options.hpp"
#include "targets/nvidia/ptx/ptx.hpp"
#include "targets/nvidia/ptx/ptxas.hpp"

namespace clembed::generator {
namespace {

// A toolkit has bin/ptxas and nvvm/libdevice.
fs::path find_with_ptxas(const Tool& /*tool*/, const BackendContext& context) {
    const fs::path ptxas = find_tool(ptxas_tool, context);
    if (ptxas.empty())
        return {};
    const fs::path path = fs::canonical(ptxas).parent_path().parent_path() / "nvvm/libdevice/libdevice.10.bc";
    return fs::exists(path) ? path : fs::path();
}

fs::path find_libclc(const Tool& /*tool*/, const BackendContext& context) {
    const fs::path path = find_near_clang("clc/nvptx64--nvidiacl.bc", context);
    return path.empty() ? find_near_clang("nvptx64--nvidiacl/libclc.bc", context) : path;
}

constexpr Tool libdevice_tool{"libdevice", "CLEMBED_LIBDEVICE", "the CUDA toolkit, which has libdevice.10.bc",
                              "/usr/lib/nvidia-cuda-toolkit/libdevice/libdevice.10.bc", find_with_ptxas};
constexpr Tool libclc_tool{"libclc", "CLEMBED_LIBCLC", "the libclc package of clang's release",
                           "/usr/lib/clc/nvptx64--nvidiacl.bc /usr/lib64/clc/nvptx64--nvidiacl.bc "
                           "/usr/share/clc/nvptx64--nvidiacl.bc",
                           find_libclc};

// What NVIDIA's driver has, and clang's target does not list.
constexpr std::string_view nvidia_extensions =
    "-cl-ext=+cl_khr_3d_image_writes,+cl_khr_int64_base_atomics,+cl_khr_int64_extended_atomics,"
    "+__opencl_c_images,+__opencl_c_3d_image_writes";

// LLVM's limits suit a processor with cheap calls and branches. With these it inlines, unrolls and turns
// branches into selections about as far as the driver's compiler does. Merging the ends of branches would
// give vectors a variable index, which puts them in memory, and combining would split their loads.
Strings tuning_arguments() {
    Strings arguments{"-fno-vectorize", "-fno-slp-vectorize"};
    for (const char* limit :
         {"-inline-threshold=100000", "-unroll-threshold-aggressive=500", "-unroll-partial-threshold=300",
          "-two-entry-phi-node-folding-threshold=20", "-sink-common-insts=false", "-disable-vector-combine"})
        arguments = joined(arguments, {"-mllvm", limit});
    return arguments;
}

// The driver provides vprintf, and LLVM answers __nvvm_reflect.
Strings undefined_built_ins(std::string_view ir) {
    Strings undefined;
    for (const std::string& symbol : declared_functions(ir))
        if (!starts_with(symbol, "llvm.") && !has_word("vprintf __nvvm_reflect", symbol))
            undefined.push_back(symbol);
    return undefined;
}

// OpenCL C needs no instruction newer than sm_50, and images need version 4.3. Clang does not read the
// program's own assembly, so whoever assembles the PTX may have to raise both.
Strings processor_arguments() {
    return {"-target", "nvptx64-nvidia-nvcl", "-march=sm_50", "--cuda-path=none",
            "-Xclang", "-target-feature",     "-Xclang",      "+ptx43"};
}

// The driver takes `asm`, and lets a program pass on a vector with a lane that it never set.
Strings language_arguments(const FloatRules& rules) {
    return joined(front_end_arguments(rules), {"-fasm", "-Xclang", "-no-enable-noundef-analysis", "-Xclang",
                                               std::string(nvidia_extensions)});
}

class ClangPtxBackend final : public ClangBackend {
public:
    ClangPtxBackend(const Selector& selector, const BackendContext& context, Identity gpu)
        : ClangBackend(selector, context, std::move(gpu)) {}

private:
    std::vector<Identity> sample_devices() const override {
        return {sample_device(device(), "3.0", "cl_khr_fp64")};
    }

    Strings target_arguments(const Workspace& /*workspace*/, Strings options) const override {
        return joined(joined(processor_arguments(), read_nvidia_options(options).portable),
                      language_arguments(float_rules(options)));
    }

    // Leaves the program with its built-ins in linked.ll. True if some had to come from libclc.
    bool link_built_ins(const Workspace& workspace, const std::string& ir, const FloatRules& rules) const {
        const bool has_libdevice = workspace.has_tool(libdevice_tool);
        const Strings arguments =
            joined(joined(common_arguments(), processor_arguments()), language_arguments(rules));
        const Strings files = compile_built_ins(
            workspace, ir, arguments, rules, has_libdevice ? workspace.path_of(libdevice_tool) : fs::path());
        const auto link = [&](const Strings& inputs) {
            run_llvm_link(workspace,
                          joined(inputs, {"--only-needed", "--internalize", "-S", "-o", "linked.ll"}));
            return undefined_built_ins(workspace.read("linked.ll"));
        };
        workspace.write("module.ll", without_reassociation(with_inlinable_calls(with_vprintf(ir))));
        const Strings undefined = link(joined({"module.ll"}, files));
        if (has_libdevice || undefined.empty()) {
            require_built_ins(undefined, "the clang route");
            return false;
        }
        // If libclc is missing too, libdevice is the one to ask for.
        const Tool& library = workspace.has_tool(libclc_tool) ? libclc_tool : libdevice_tool;
        require_built_ins(link({"linked.ll", workspace.path_of(library).u8string()}), "libclc");
        return true;
    }

    Product finish(const Workspace& workspace, const std::string& ir,
                   const std::string& options) const override {
        const FloatRules rules = float_rules(split_arguments(options));
        const bool uses_libclc = link_built_ins(workspace, ir, rules);
        // libclc counts on each product being rounded.
        const bool fuse_freely = !uses_libclc && !limits_contraction(ir);

        const Strings arguments = joined(joined(common_arguments(), processor_arguments()),
                                         joined(tuning_arguments(), back_end_arguments(rules, fuse_freely)));
        workspace.run_tool(clang_tool,
                           joined(arguments, {"-w", "-S", "-emit-llvm", "linked.ll", "-o", "optimised.ll"}));
        workspace.write("optimised.ll", with_element_stores(workspace.read("optimised.ll")));
        workspace.run_tool(clang_tool, joined(arguments, {"-w", "-S", "-Xclang", "-disable-llvm-passes",
                                                          "optimised.ll", "-o", "module.ptx"}));

        // Without .extern, a cubin from ptxas crashes the driver.
        const std::string_view vprintf = ".func  (.param .b32 func_retval0) vprintf\n";
        const std::string text =
            replace_all(workspace.read("module.ptx"), cat({"\n", vprintf}), cat({"\n.extern ", vprintf}));
        const std::vector<KernelFacts> kernels = kernel_facts(ir);
        Blob ptx{{}, with_kernel_facts(with_opaque_types(text, opaque_arguments(kernels)), kernels)};
        ptx.info.format = BlobFormat::ptx;
        ptx.info.toolchain = ptx_directive(ptx.bytes, ".version");
        ptx.info.route = uses_libclc ? "PTX from clang with libclc" : "PTX from clang";
        Product product{{std::move(ptx)}, {}, {}};
        if (uses_libclc)
            product.warnings.push_back(
                cat({"its mathematics comes from libclc, and can take three times as long as from source. "
                     "Some results differ too, as for denormals. Install ",
                     libdevice_tool.package, ", or give that file's path with ", libdevice_tool.variable}));
        return product;
    }
};

} // namespace

std::vector<const Tool*> clang_ptx_tools() {
    return {&clang_tool, &llvm_link_tool, &libdevice_tool, &libclc_tool};
}

std::unique_ptr<Backend> make_clang_ptx_backend(const Selector& selector, const BackendContext& context,
                                                Identity gpu) {
    return std::make_unique<ClangPtxBackend>(selector, context, std::move(gpu));
}

} // namespace clembed::generator
