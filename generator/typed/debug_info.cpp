#include "typed/debug_info.hpp"

#include "backends/common/diagnostics.hpp"

#include <algorithm>

namespace clembed::generator {
namespace {

// Each use of a struct holds a copy of it, so nesting can multiply the members.
constexpr std::size_t most_members = 10000;

// As `!DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)`. A null reference gives an empty node.
class DebugNode {
public:
    DebugNode(const ir::Module& module, const std::string& reference) : module_(&module) {
        const auto found = module.metadata.find(reference);
        for (const std::string& item :
             found != module.metadata.end() ? ir::items_in(ir::bracketed(found->second)) : Strings()) {
            std::string_view value = item;
            const std::string_view field = take_until(value, ':');
            fields_.emplace(field, trim(value));
        }
    }

    bool is_null() const { return fields_.empty(); }
    std::string operator[](const std::string& field) const {
        const auto found = fields_.find(field);
        return found != fields_.end() ? found->second : "";
    }
    bool is(std::string_view tag) const { return (*this)["tag"] == cat({"DW_TAG_", tag}); }
    bool has_flag(std::string_view flag) const { return has_word((*this)["flags"], flag); }
    std::string name() const { return ir::unquoted((*this)["name"]); }
    /// For a field that counts bits; 0 if it is absent.
    std::uint64_t bytes(const std::string& field) const { return std::stoull("0" + (*this)[field]) / 8; }

    DebugNode follow(const std::string& field) const { return {*module_, (*this)[field]}; }
    DebugNode base() const { return follow("baseType"); }
    std::vector<DebugNode> list(const std::string& field) const {
        std::vector<DebugNode> nodes;
        if (const auto found = module_->metadata.find((*this)[field]); found != module_->metadata.end())
            for (const std::string& reference : ir::items_in(ir::bracketed(found->second)))
                nodes.emplace_back(*module_, reference);
        return nodes;
    }

    bool is_vector() const { return has_flag("DIFlagVector"); }
    bool is_array() const { return is("array_type") && !is_vector(); }
    bool is_qualifier() const { return is("const_type") || is("volatile_type") || is("restrict_type"); }
    /// A typedef of OpenCL C's own for a type that differs between devices, or that has no other name.
    bool is_opaque_typedef() const {
        return is("typedef") && (has_word("size_t ptrdiff_t intptr_t uintptr_t sampler_t queue_t event_t "
                                          "clk_event_t reserve_id_t ndrange_t",
                                          name()) ||
                                 base().is("atomic_type"));
    }

private:
    const ir::Module* module_;
    std::map<std::string, std::string> fields_;
};

// The host can have no type with this layout. It says what is in the way.
struct NoHostType {
    std::string what;
    std::string member{};
};

std::string scalar_name(const DebugNode& node) {
    const std::map<std::uint64_t, const char*> integers{{1, "char"}, {2, "short"}, {4, "int"}, {8, "long"}};
    const std::map<std::uint64_t, const char*> floats{{2, "half"}, {4, "float"}, {8, "double"}};
    const std::string encoding = node["encoding"];
    const auto& names = encoding == "DW_ATE_float" ? floats : integers;
    const auto name = names.find(node.bytes("size"));
    if (name == names.end() || encoding == "DW_ATE_boolean")
        return "";
    return cat({starts_with(encoding, "DW_ATE_unsigned") ? "u" : "", name->second});
}

DebugNode without_typedefs(DebugNode node) {
    while (node.is_qualifier() || (node.is("typedef") && !node.is_opaque_typedef()))
        node = node.base();
    return node;
}

std::string vector_name(const DebugNode& node) {
    return scalar_name(without_typedefs(node.base())) + node.list("elements").at(0)["count"];
}

std::string with_tag(const DebugNode& node) {
    const char* keyword = node.is("union_type")         ? "union "
                          : node.is("enumeration_type") ? "enum "
                                                        : "struct ";
    return node.name().empty() ? "" : keyword + node.name();
}

// The type in OpenCL C, around a `declarator` such as `*`. It follows each typedef that it can, since a
// definition could change what the typedef stands for.
std::string spell_type(const DebugNode& node, const std::string& qualifiers, const std::string& declarator) {
    if (node.is_qualifier())
        return spell_type(node.base(),
                          qualifiers + (node.is("const_type")      ? "const "
                                        : node.is("volatile_type") ? "volatile "
                                                                   : ""),
                          declarator);
    if (node.is("pointer_type")) {
        const std::map<std::string, const char*> spaces{
            {"1", "global "}, {"2", "constant "}, {"3", "local "}};
        const auto space = spaces.find(node["dwarfAddressSpace"]);
        return spell_type(node.base(), space != spaces.end() ? space->second : "",
                          cat({"*", declarator.empty() ? "" : qualifiers, declarator}));
    }
    if (node.is_array()) {
        std::string array = cat({"(", declarator, ")"});
        for (const DebugNode& range : node.list("elements"))
            array += cat({"[", range["count"] == "-1" ? "" : range["count"], "]"});
        return spell_type(node.base(), qualifiers, array);
    }
    if (node.is("typedef") && !node.is_opaque_typedef()) {
        const DebugNode target = without_typedefs(node.base());
        const bool gives_the_only_name =
            !node.base().is("typedef") && target.name().empty() &&
            (target.is("structure_type") || target.is("union_type") || target.is("enumeration_type"));
        if (!gives_the_only_name)
            return spell_type(node.base(), qualifiers, declarator);
    }
    std::string name = node.is_null()         ? "void"
                       : node.is_vector()     ? vector_name(node)
                       : node.is("typedef")   ? node.name()
                       : !node["tag"].empty() ? with_tag(node)
                                              : scalar_name(node);
    if (name.empty() || node.name() == "signed char")
        name = node.name();
    return cat({qualifiers, name, declarator});
}

class TypeReader {
public:
    /// Appends the extents of an array to `extents`, and gives its element.
    Type read(DebugNode node, std::vector<std::uint64_t>& extents) {
        Strings typedefs;
        std::string atomic;
        for (; node.is_qualifier() || node.is("typedef") || node.is("atomic_type") || node.is_array();
             node = node.base()) {
            if (node.is_opaque_typedef() && !node.base().is("atomic_type"))
                throw NoHostType{cat({"a ", node.name(), ", which differs between devices"})};
            if (node.is_opaque_typedef())
                atomic = node.name();
            if (node.is("typedef"))
                typedefs.insert(typedefs.begin(), node.name());
            if (!node.is_array())
                continue;
            typedefs.clear();
            for (const DebugNode& range : node.list("elements"))
                extents.push_back(range["count"] == "-1" ? 0 : std::stoull("0" + range["count"]));
        }
        if (node.is("pointer_type") || node.is_null() || node.has_flag("DIFlagFwdDecl"))
            throw NoHostType{node.is("pointer_type") ? "a pointer" : "of an incomplete type"};
        if (node["tag"].empty() || node.is_vector())
            return read_number(node, atomic);

        Type type = node.is("enumeration_type") ? read_enumeration(node) : read_members(node);
        type.name = node.name();
        type.spelling = with_tag(node);
        if (type.name.empty() && !typedefs.empty())
            type.spelling = type.name = typedefs.front();
        typedefs.erase(std::remove(typedefs.begin(), typedefs.end(), type.name), typedefs.end());
        type.aliases = typedefs;
        type.size = node.bytes("size");
        type.alignment = node.bytes("align");
        return type;
    }

private:
    static Type read_number(const DebugNode& node, const std::string& atomic) {
        const std::string name = node.is_vector() ? vector_name(node) : scalar_name(node);
        const std::size_t digit = name.find_first_of("0123456789");
        if (name.empty() || digit == 0 || (node.is_vector() && !has_word("2 3 4 8 16", name.substr(digit))))
            throw NoHostType{cat({"a ", node.is_vector() ? "vector" : node.name(), " without a cl_ type"})};
        return {node.is_vector() ? Type::Kind::vector : Type::Kind::scalar,
                name,
                atomic.empty() ? name : atomic,
                {},
                node.bytes("size")};
    }

    static Type read_enumeration(const DebugNode& node) {
        Type type{Type::Kind::enumeration, {}, {}};
        type.integer = scalar_name(without_typedefs(node.base()));
        for (const DebugNode& enumerator : node.list("elements"))
            type.enumerators.push_back({enumerator.name(), enumerator["value"]});
        return type;
    }

    Type read_members(const DebugNode& node) {
        Type type{node.is("union_type") ? Type::Kind::union_type : Type::Kind::structure, {}, {}};
        for (const DebugNode& element : node.list("elements")) {
            if (element.is("inheritance"))
                throw NoHostType{"a struct with a base class"};
            if (!element.is("member") || element.has_flag("DIFlagStaticMember"))
                continue;
            // A flexible array has no bytes, and C++ has no such member.
            if (Member member = read_member(element); member.size() != 0)
                type.members.push_back(std::move(member));
        }
        if (type.members.empty())
            throw NoHostType{"an empty struct"};
        return type;
    }

    Member read_member(const DebugNode& node) {
        if (++members_read_ > most_members)
            throw NoHostType{cat({"a struct with over ", decimal(most_members), " members"})};
        Member member{node.name(), {}, {}, node.bytes("offset"), node.bytes("align")};
        try {
            if (node.has_flag("DIFlagBitField"))
                throw NoHostType{"a bit-field"};
            member.type = read(node.base(), member.extents);
        } catch (NoHostType& problem) {
            problem.member = join(split(cat({member.name, ".", problem.member}), '.'), ".");
            throw;
        }
        return member;
    }

    std::size_t members_read_ = 0;
};

// What clang also gives to clGetKernelArgInfo. Each list has an item for each argument.
class ArgumentInfo {
public:
    ArgumentInfo(const ir::Module& module, const ir::Function& kernel) : module_(module), kernel_(kernel) {}

    std::string get(std::string_view list, std::size_t index) const {
        const std::string item = module_.attached(kernel_, cat({"!kernel_arg_", list})).at(index);
        return starts_with(item, "!") ? ir::unquoted(item.substr(1)) : ir::read_operand(item).value;
    }

private:
    const ir::Module& module_;
    const ir::Function& kernel_;
};

Argument read_argument(const DebugNode& declared, const ArgumentInfo& info, std::size_t index) {
    using Kind = Argument::Kind;
    const char* const spaces[] = {"private", "global", "constant", "local"};
    Argument argument{
        Kind::value, info.get("name", index), spaces[leading_number(info.get("addr_space", index)) % 4], {}};
    const DebugNode node = without_typedefs(declared);
    const std::string access = info.get("access_qual", index);
    if (has_word(info.get("type_qual", index), "pipe")) {
        argument.kind = Kind::pipe;
        argument.spelling = cat({access, " pipe ", spell_type(declared, "", "")});
        return argument;
    }
    if (access != "none") {
        argument.kind = Kind::image;
        argument.spelling = cat({access, " ", info.get("base_type", index)});
        return argument;
    }
    DebugNode unqualified = declared;
    while (unqualified.is_qualifier())
        unqualified = unqualified.base();
    argument.spelling = spell_type(unqualified, "", "");

    std::vector<std::uint64_t> extents;
    if (node.is_opaque_typedef() && has_word("sampler_t queue_t", node.name())) {
        argument.kind = node.name() == "sampler_t" ? Kind::sampler : Kind::queue;
    } else if (!node.is("pointer_type")) {
        argument.type = TypeReader().read(declared, extents);
    } else {
        argument.kind = argument.address_space == "local" ? Kind::local : Kind::buffer;
        try {
            argument.type = TypeReader().read(node.base(), extents);
        } catch (const NoHostType&) {
            // The host can still pass the memory.
        }
    }
    if (argument.type && argument.type->name.empty())
        throw NoHostType{"of a type without a name"};
    return argument;
}

DeclaredKernel read_kernel(const ir::Module& module, const ir::Function& function) {
    KernelSignature kernel{ir::unquoted(function.name), {}, {}};
    const auto debug = std::find(function.attributes.begin(), function.attributes.end(), "!dbg");
    if (debug == function.attributes.end())
        return {kernel, "it has the attribute nodebug, so clang does not describe its arguments"};
    const ArgumentInfo info(module, function);
    // The first type is the result.
    const std::vector<DebugNode> types = DebugNode(module, debug[1]).follow("type").list("types");
    for (std::size_t i = 0; i + 1 < types.size(); ++i) {
        try {
            kernel.arguments.push_back(read_argument(types[i + 1], info, i));
        } catch (const NoHostType& problem) {
            return {{kernel.name, {}, {}},
                    cat({"the host cannot pass its argument ", info.get("name", i),
                         problem.member.empty() ? ", which" : ", whose member " + problem.member, " is ",
                         problem.what})};
        }
    }
    for (const std::string& size : module.attached(function, "!reqd_work_group_size"))
        kernel.work_group_size.push_back(ir::read_operand(size).value);
    return {kernel, std::nullopt};
}

} // namespace

std::vector<DeclaredKernel> kernels_in(const ir::Module& module) {
    std::vector<DeclaredKernel> kernels;
    for (const ir::Function& function : module.functions)
        if (function.is_kernel() && function.is_defined() && !is_block_kernel(function.name))
            kernels.push_back(read_kernel(module, function));
    return kernels;
}

} // namespace clembed::generator
