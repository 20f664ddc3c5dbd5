// `spirv`: clang and llvm-spirv. The module is left unoptimised, which is what drivers' own front ends hand
// on, and all that the translator is sure to take.
#include "targets/clang/clang_backend.hpp"
#include "targets/common/target.hpp"
#include "targets/spirv/spirv_module.hpp"

#include <algorithm>

namespace clembed::generator {
namespace {

constexpr Tool llvm_spirv_tool{"llvm-spirv", "CLEMBED_LLVM_SPIRV",
                               "the llvm-spirv package of clang's release", "", find_with_clang};
constexpr Tool spirv_val_tool{"spirv-val", "CLEMBED_SPIRV_VAL", "spirv-tools"};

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

// Before SPIR-V 1.4 a choice between vectors needs a vector condition, and the translator does not make one.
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

// A device takes only the versions that it lists, and nearly all list 1.0.
void translate(const Workspace& workspace) {
    const Strings files{"module.bc", "-o", "module.spv"};
    for (const std::string version : {"1.0", "1.1", "1.2"}) {
        try {
            workspace.run_tool(llvm_spirv_tool, joined({"--spirv-max-version=" + version}, files));
            return;
        } catch (const Unsupported&) {
            // The translator fails, or aborts, if the module needs a later version.
        }
    }
    workspace.run_tool(llvm_spirv_tool, joined({"--spirv-max-version=1.3"}, files));
}

Identity any_64_bit_device() {
    Identity device;
    device.address_bits = "64";
    return device;
}

class SpirvBackend final : public ClangBackend {
public:
    SpirvBackend(const Selector& selector, const BackendContext& context)
        : ClangBackend(selector, context, any_64_bit_device()) {}

private:
    std::vector<Identity> sample_devices() const override {
        Identity usual = device();
        usual.features = "__opencl_c_generic_address_space __opencl_c_program_scope_global_variables "
                         "__opencl_c_atomic_order_acq_rel __opencl_c_atomic_order_seq_cst "
                         "__opencl_c_atomic_scope_device __opencl_c_atomic_scope_all_devices "
                         "__opencl_c_read_write_images __opencl_c_subgroups "
                         "__opencl_c_work_group_collective_functions";
        std::vector<Identity> all;
        for (const char* extensions : {"cl_khr_fp64 cl_khr_fp16", "cl_khr_fp64", "cl_khr_fp16", ""})
            for (const char* version : {"3.0", "3.1", "2.2", "2.1", "2.0", "1.2"})
                all.push_back(sample_device(usual, version, extensions));
        return all;
    }

    Strings target_arguments(const Workspace& /*workspace*/, Strings options) const override {
        // The translator's form of lifetime markers is not valid in every storage class.
        return joined({"-target", "spir64", "-Xclang", "-disable-lifetime-markers"}, options);
    }

    bool needs_typed_pointers() const override { return true; }

    Product finish(const Workspace& workspace, const std::string& ir,
                   const std::string& /*options*/) const override {
        workspace.write("module.ll", with_vector_conditions(ir));
        run_llvm_link(workspace, {"module.ll", "-o", "module.bc"});
        translate(workspace);
        if (workspace.has_tool(spirv_val_tool))
            workspace.run_tool(spirv_val_tool, {"module.spv"});

        Blob blob{{}, workspace.read("module.spv")};
        const SpirvModule module = read_spirv(blob.bytes);
        blob.info.format = BlobFormat::spirv;
        blob.info.toolchain = module.version;
        blob.info.assumed_macros = needed_macros(module);
        return {{std::move(blob)}, {}, {}};
    }
};

void add_spirv_backend(const Selector& selector, const BackendContext& context, Backends& to) {
    to.push_back(std::make_unique<SpirvBackend>(selector, context));
}

} // namespace

Target spirv_target() {
    return {"spirv", {&clang_tool, &llvm_link_tool, &llvm_spirv_tool, &spirv_val_tool}, add_spirv_backend};
}

} // namespace clembed::generator
