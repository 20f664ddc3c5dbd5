#include "targets/nvidia/clang/kernel_facts.hpp"

#include "targets/clang/llvm_ir.hpp"

#include <map>

namespace clembed::generator {
namespace {

using MetadataNodes = std::map<std::string, std::string_view>;

// `!7 = !{i32 1}` gives "!7" and "i32 1".
MetadataNodes metadata_nodes(std::string_view ir) {
    MetadataNodes nodes;
    while (!ir.empty()) {
        std::string_view line = take_until(ir, '\n');
        const std::string_view name = take_until(line, ' ');
        if (starts_with(name, "!") && starts_with(line, "= !{"))
            nodes.emplace(name, line.substr(4, line.size() - 5));
    }
    return nodes;
}

Strings quoted_strings(std::string_view node) {
    Strings strings;
    for (take_until(node, '"'); !node.empty(); take_until(node, '"'))
        strings.emplace_back(take_until(node, '"'));
    return strings;
}

std::string bare_numbers(std::string_view node) {
    return replace_all(replace_all(node, "i32 ", ""), " ", "");
}

// The node reads `<4 x i16> undef, i32 0`, or `i16 undef, i32 0`. The last number is 1 for a signed integer.
std::string hinted_type(std::string_view node) {
    const Strings words = split(replace_all(node, ">", ""), ' ');
    const bool is_vector = starts_with(node, "<");
    const std::string& lane = words.at(is_vector ? 2 : 0);
    const std::string width = is_vector ? words[0].substr(1) : "";
    const std::map<std::string, const char*> integers{
        {"i8", "char"}, {"i16", "short"}, {"i32", "int"}, {"i64", "long"}};
    const auto integer = integers.find(lane);
    return integer == integers.end() ? lane + width
                                     : cat({words.back() == "1" ? "" : "u", integer->second, width});
}

KernelFacts facts_of(std::string name, std::string_view definition, const MetadataNodes& nodes) {
    const Strings words = split(definition, ' ');
    const auto node = [&](std::string_view kind) {
        for (std::size_t i = 0; i + 1 < words.size(); ++i)
            if (words[i] == kind)
                return nodes.at(words[i + 1]);
        return std::string_view();
    };
    KernelFacts facts;
    facts.name = std::move(name);
    // Clang numbers the spaces as SPIR does. The driver has no word for a private one.
    for (const std::string& space : split(bare_numbers(node("!kernel_arg_addr_space")), ','))
        facts.spaces.emplace_back(space == "1"   ? "global"
                                  : space == "2" ? "constant"
                                  : space == "3" ? "local"
                                                 : "unknown");
    facts.accesses = quoted_strings(node("!kernel_arg_access_qual"));
    facts.types = quoted_strings(node("!kernel_arg_type"));
    facts.base_types = quoted_strings(node("!kernel_arg_base_type"));
    facts.qualifiers = quoted_strings(node("!kernel_arg_type_qual"));
    facts.names = quoted_strings(node("!kernel_arg_name"));
    facts.required_size = bare_numbers(node("!reqd_work_group_size"));

    Strings attributes;
    if (const std::string_view hint = node("!vec_type_hint"); !hint.empty())
        attributes.push_back(cat({"vec_type_hint(", hinted_type(hint), ")"}));
    for (const std::string_view kind : {"!work_group_size_hint", "!reqd_work_group_size"})
        if (const std::string_view size = node(kind); !size.empty())
            attributes.push_back(cat({kind.substr(1), "(", bare_numbers(size), ")"}));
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

std::vector<KernelFacts> kernel_facts(std::string_view ir) {
    const MetadataNodes nodes = metadata_nodes(ir);
    std::vector<KernelFacts> kernels;
    while (!ir.empty()) {
        const std::string_view line = take_until(ir, '\n');
        for (const IrKernel& kernel : kernels_in(line))
            kernels.push_back(facts_of(kernel.name, line, nodes));
    }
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
