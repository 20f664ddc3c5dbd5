#include "backends/nvidia/clang/kernel_facts.hpp"

#include "backends/clang/linkage.hpp"
#include "backends/ir/types.hpp"

#include <map>

namespace clembed::generator {
namespace {

// A node's items read `!"float*"` or `i32 16`.
Strings values_of(const Strings& node) {
    Strings values;
    for (const std::string& item : node)
        values.push_back(starts_with(item, "!") ? ir::unquoted(item) : ir::read_operand(item).value);
    return values;
}

// The OpenCL C type in a vec_type_hint node. `<4 x i16> undef, i32 0` gives ushort4; a final 1 means signed.
std::string hinted_type(const Strings& node) {
    const std::string type = ir::read_operand(node.at(0)).type;
    const auto vector = ir::as_vector(type);
    const std::string& lane = vector ? vector->element : type;
    const std::string width = vector ? decimal(vector->count) : "";
    const std::map<std::string, const char*> integers{
        {"i8", "char"}, {"i16", "short"}, {"i32", "int"}, {"i64", "long"}};
    const auto integer = integers.find(lane);
    return integer == integers.end() ? lane + width
                                     : cat({node.at(1) == "i32 1" ? "" : "u", integer->second, width});
}

KernelFacts facts_of(const ir::Module& module, const ir::Function& kernel) {
    const auto values = [&](std::string_view kind) { return values_of(module.attached(kernel, kind)); };
    KernelFacts facts;
    facts.name = ir::unquoted(kernel.name);
    // Clang numbers address spaces as SPIR does. NVIDIA's compiler writes "unknown" for a private argument.
    for (const std::string& space : values("!kernel_arg_addr_space"))
        facts.spaces.emplace_back(space == "1"   ? "global"
                                  : space == "2" ? "constant"
                                  : space == "3" ? "local"
                                                 : "unknown");
    facts.accesses = values("!kernel_arg_access_qual");
    facts.types = values("!kernel_arg_type");
    facts.base_types = values("!kernel_arg_base_type");
    facts.qualifiers = values("!kernel_arg_type_qual");
    facts.names = values("!kernel_arg_name");
    facts.required_size = join(values("!reqd_work_group_size"), ",");

    Strings attributes;
    if (const Strings hint = module.attached(kernel, "!vec_type_hint"); !hint.empty())
        attributes.push_back(cat({"vec_type_hint(", hinted_type(hint), ")"}));
    for (const std::string_view kind : {"!work_group_size_hint", "!reqd_work_group_size"})
        if (const Strings size = values(kind); !size.empty())
            attributes.push_back(cat({kind.substr(1), "(", join(size, ","), ")"}));
    facts.attributes = join(attributes, " ");
    return facts;
}

// PTX's manual does not describe this section. It is written as the driver's compiler writes it.
std::string metadata_section(const std::vector<KernelFacts>& kernels) {
    std::string section;
    std::size_t count = 0;
    const auto add = [&](const std::string& kind, const Strings& strings, std::string_view more = {}) {
        section += cat({".metadata ", decimal(count), " {\n\t\"", kind, "\",\n\t\"",
                        join(strings, "\",\n\t\""), "\"", more, "\n}\n"});
        return ",\n\t.metadata_index " + decimal(count++);
    };
    for (const KernelFacts& kernel : kernels) {
        if (!kernel.names.empty()) {
            std::string lists = ",\n\t.b32 " + decimal(kernel.names.size());
            lists += add("cl_kernel_arg_addr_space", kernel.spaces);
            lists += add("cl_kernel_arg_access_qual", kernel.accesses);
            lists += add("cl_kernel_arg_type", kernel.types);
            lists += add("cl_kernel_arg_type_qual", kernel.qualifiers);
            lists += add("cl_kernel_arg_name", kernel.names);
            add("cl_kernel_arg_info", {kernel.name}, lists);
        }
        if (!kernel.attributes.empty())
            add("cl_kernel_attributes", {kernel.name, kernel.attributes});
    }
    return section.empty() ? "" : cat({".metadata_section {\n", section, "}\n"});
}

} // namespace

std::vector<KernelFacts> kernel_facts(const ir::Module& module) {
    std::vector<KernelFacts> kernels;
    for (const ir::Function& function : module.functions)
        if (is_host_kernel(function))
            kernels.push_back(facts_of(module, function));
    return kernels;
}

std::string with_kernel_facts(std::string ptx, const std::vector<KernelFacts>& kernels) {
    for (const KernelFacts& kernel : kernels) {
        const std::size_t entry = ptx.find(cat({".entry ", kernel.name, "("}));
        const std::size_t body = ptx.find("\n{", entry);
        if (!kernel.required_size.empty() && body != ptx.npos && ptx.find(".reqntid", entry) > body)
            ptx.insert(body, "\n.reqntid " + kernel.required_size);
    }
    return ptx + metadata_section(kernels);
}

} // namespace clembed::generator
