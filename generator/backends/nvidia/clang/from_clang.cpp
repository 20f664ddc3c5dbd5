#include "backends/nvidia/clang/from_clang.hpp"

#include "backends/clang/clang_backend.hpp"
#include "backends/clang/linkage.hpp"
#include "backends/common/diagnostics.hpp"
#include "backends/nvidia/clang/back_end_faults.hpp"
#include "backends/nvidia/clang/built_ins.hpp"
#include "backends/nvidia/clang/calls.hpp"
#include "backends/nvidia/clang/opaque_arguments.hpp"
#include "backends/nvidia/clang/printf.hpp"
#include "backends/nvidia/clang/program_ir.hpp"
#include "backends/nvidia/clang/ptxas_faults.hpp"
#include "backends/nvidia/ptx/options.hpp"
#include "backends/nvidia/ptx/ptx.hpp"
#include "backends/nvidia/ptx/ptxas.hpp"
#include "core/vendors/nvidia.hpp"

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

constexpr Tool libdevice_tool{"libdevice", "CLEMBED_LIBDEVICE", "the CUDA toolkit, which has libdevice.10.bc",
                              "/usr/lib/nvidia-cuda-toolkit/libdevice/libdevice.10.bc", find_with_ptxas};

// Extensions that NVIDIA's driver has, and that clang does not enable for nvptx.
constexpr std::string_view nvidia_extensions =
    "-cl-ext=+cl_khr_3d_image_writes,+cl_khr_int64_base_atomics,+cl_khr_int64_extended_atomics,"
    "+__opencl_c_images,+__opencl_c_3d_image_writes,+cl_khr_fp16";

// With the pragma for cl_khr_fp16, NVIDIA's driver has the half types and their operators, though not the
// macro or the built-in functions. The macro is undefined for clang too, so its header omits these types.
constexpr std::string_view half_types = R"(
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
typedef half half2 __attribute__((ext_vector_type(2)));
typedef half half3 __attribute__((ext_vector_type(3)));
typedef half half4 __attribute__((ext_vector_type(4)));
typedef half half8 __attribute__((ext_vector_type(8)));
typedef half half16 __attribute__((ext_vector_type(16)));
#pragma OPENCL EXTENSION cl_khr_fp16 : disable
)";

// LLVM's defaults suit a processor with cheap calls and branches. With these limits it inlines, unrolls and
// turns branches into selects about as far as NVIDIA's compiler does. Two passes are off: sinking common
// instructions gives vectors a variable index, which puts them in memory, and vector-combine splits their
// loads.
Strings tuning_arguments() {
    Strings arguments{"-fno-vectorize", "-fno-slp-vectorize"};
    for (const char* limit :
         {"-inline-threshold=100000", "-unroll-threshold-aggressive=500", "-unroll-partial-threshold=300",
          "-two-entry-phi-node-folding-threshold=20", "-sink-common-insts=false", "-disable-vector-combine"})
        arguments = joined(arguments, {"-mllvm", limit});
    return arguments;
}

// The driver provides vprintf, and LLVM answers __nvvm_reflect.
Strings undefined_built_ins(const ir::Module& module) {
    Strings undefined;
    for (const std::string& symbol : module.declared_functions())
        if (!starts_with(symbol, "llvm.") && !has_word("vprintf __nvvm_reflect", symbol))
            undefined.push_back(symbol);
    return undefined;
}

// Makes clang as lenient as NVIDIA's driver, which accepts `asm`, lets a function pass a vector with an unset
// lane, and lets pointers of different types alias.
Strings language_arguments(const FloatRules& rules) {
    return joined(front_end_arguments(rules),
                  {"-fasm", "-fno-strict-aliasing", "-Xclang", "-no-enable-noundef-analysis", "-Xclang",
                   std::string(nvidia_extensions), "-Ucl_khr_fp16"});
}

// From release 21 on, clang moves each kernel's body into a function that the kernel calls. Release 21 marks
// that function as a kernel too, so the optimiser takes the call for unreachable, and the kernel does
// nothing.
void make_kernel_bodies_callable(ir::Module& unit) {
    for (ir::Function& function : unit.functions)
        if (starts_with(ir::unquoted(function.name), "__clang_ocl_kern_imp_"))
            ir::remove_words(function.qualifiers, "ptx_kernel");
}

class ClangPtxBackend final : public ClangBackend {
public:
    ClangPtxBackend(const Selector& selector, const BackendContext& context, Identity gpu)
        : ClangBackend(selector, context, std::move(gpu)) {}

private:
    std::vector<Identity> sample_devices() const override {
        return {sample_device(device(), "3.0", "cl_khr_fp64")};
    }

    // tests/fuzz/random has passed on a GPU with each of these.
    Releases tested_releases() const override { return {15, 19, 22}; }

    // Only arithmetic on halfs needs an instruction newer than sm_50, and only a pointer in a packed constant
    // needs version 7.1. The assembly step finds the lowest of both that the PTX really needs.
    Strings processor_arguments() const {
        const bool has_halfs = capability_of(device()) >= first_with_halfs;
        return {"-target",
                "nvptx64-nvidia-nvcl",
                has_halfs ? "-march=sm_53" : "-march=sm_50",
                "--cuda-path=none",
                "-Xclang",
                "-target-feature",
                "-Xclang",
                "+ptx71"};
    }

    Strings clang_arguments(const Workspace& workspace, Strings options) const override {
        workspace.write("half_types.h", half_types);
        return joined(joined(processor_arguments(), read_nvidia_options(options).portable),
                      joined(language_arguments(float_rules(options)), {"-include", "half_types.h"}));
    }

    void adapt_unit(ir::Module& unit) const override {
        make_kernel_bodies_callable(unit);
        return_through_memory(unit);
    }

    // Leaves the program with its built-ins in linked.ll.
    void link_built_ins(const Workspace& workspace, const ir::Module& program,
                        const FloatRules& rules) const {
        const bool has_libdevice = workspace.has_tool(libdevice_tool);
        const Strings arguments =
            joined(joined(common_arguments(), processor_arguments()), language_arguments(rules));
        const Strings files =
            compile_built_ins(workspace, program, arguments, rules,
                              has_libdevice ? workspace.path_of(libdevice_tool) : fs::path());
        workspace.write("module.ll", program.text());
        run_llvm_link(workspace, joined(joined({"module.ll"}, files),
                                        {"--only-needed", "--internalize", "-S", "-o", "linked.ll"}));
        const Strings undefined = undefined_built_ins(ir::Module(workspace.read("linked.ll")));
        if (!undefined.empty())
            workspace.path_of(libdevice_tool); // If it is missing, that is the cause to report.
        require_built_ins(undefined, "the clang route");
    }

    std::string compile_linked(const Workspace& workspace, const Strings& back_end) const {
        const Strings arguments = joined(joined(common_arguments(), processor_arguments()),
                                         joined(joined(tuning_arguments(), back_end), {"-w", "-S"}));
        workspace.run_tool(clang_tool, joined(arguments, {"-emit-llvm", "linked.ll", "-o", "optimised.ll"}));
        ir::Module module(workspace.read("optimised.ll"));
        store_whole_elements(module);
        avoid_back_end_faults(module);
        workspace.write("final.ll", module.text());
        workspace.run_tool(clang_tool, joined(arguments, {"-Xclang", "-disable-llvm-passes", "final.ll", "-o",
                                                          "module.ptx"}));

        // Without .extern, a cubin from ptxas crashes the driver.
        const std::string_view vprintf = ".func  (.param .b32 func_retval0) vprintf\n";
        return replace_all(workspace.read("module.ptx"), cat({"\n", vprintf}), cat({"\n.extern ", vprintf}));
    }

    Product finish(const Workspace& workspace, ir::Module program,
                   const BuildOptions& options) const override {
        const FloatRules rules = float_rules(options.arguments());
        const std::vector<KernelFacts> kernels = kernel_facts(program);
        const Strings back_end = back_end_arguments(rules, !limits_contraction(program));
        rename_own_functions(program);
        rename_own_variables(program);
        call_vprintf(program);
        forbid_reassociation(program);
        inline_like_the_driver(program);
        avoid_optimiser_faults(program);
        link_built_ins(workspace, program, rules);

        const std::string text = avoid_ptxas_faults(compile_linked(workspace, back_end));
        Blob ptx{{}, with_kernel_facts(with_opaque_types(text, opaque_arguments(kernels)), kernels)};
        ptx.info.format = BlobFormat::ptx;
        ptx.info.device = device();
        ptx.info.toolchain = ptx_directive(ptx.bytes, ".version");
        ptx.info.route = "PTX from clang";
        return {{std::move(ptx)}, {}, {}};
    }
};

} // namespace

std::vector<const Tool*> clang_ptx_tools() {
    return {&clang_tool, &llvm_link_tool, &libdevice_tool};
}

std::unique_ptr<Backend> make_clang_ptx_backend(const Selector& selector, const BackendContext& context,
                                                Identity gpu) {
    return std::make_unique<ClangPtxBackend>(selector, context, std::move(gpu));
}

} // namespace clembed::generator
