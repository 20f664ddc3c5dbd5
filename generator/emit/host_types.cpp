// A host's ABI may align a long or a vector less than a device does, so each such member states its
// alignment. If that still does not give the kernel's offsets, as for a `packed` struct, the host's struct is
// packed too, and has a member for each gap. Static assertions confirm the result.
#include "emit/host_types.hpp"

#include "system/fill.hpp"

#include <algorithm>

namespace clembed::generator {
namespace {

std::uint64_t rounded_up(std::uint64_t offset, std::uint64_t alignment) {
    return (offset + alignment - 1) / alignment * alignment;
}

std::optional<std::uint64_t> natural_alignment(const Type& type);

// In a struct that is not packed. The attribute of a whole struct goes to its first member, since C has no
// other way.
std::uint64_t member_alignment(const Type& outer, const Member& member) {
    return std::max({natural_alignment(member.type).value_or(1), member.alignment,
                     &member == &outer.members.front() ? outer.alignment : 0});
}

// Nothing if the host must pack the type. A struct and its unnamed members are packed together.
std::optional<std::uint64_t> natural_alignment(const Type& type) {
    if (!type.has_members())
        return type.size;
    std::uint64_t largest = 1;
    std::uint64_t end = 0;
    for (const Member& member : type.members) {
        const std::uint64_t alignment = member_alignment(type, member);
        const std::uint64_t offset = type.kind == Type::Kind::union_type ? 0 : rounded_up(end, alignment);
        // An unnamed member has no place to state an alignment.
        if (offset != member.offset || (member.name.empty() && natural_alignment(member.type) != alignment))
            return std::nullopt;
        largest = std::max(largest, alignment);
        end = std::max(end, offset + member.size());
    }
    return rounded_up(end, largest) == type.size ? std::optional(largest) : std::nullopt;
}

bool must_state_alignment(const Type& outer, const Member& member) {
    const Type& type = member.type;
    return type.kind == Type::Kind::vector || (!type.has_members() && type.size == 8) ||
           member_alignment(outer, member) > natural_alignment(type).value_or(1);
}

void add_member_names(const Type& type, Strings& names) {
    for (const Member& member : type.members) {
        if (member.name.empty())
            add_member_names(member.type, names);
        else
            names.push_back(member.name);
    }
}

std::string host_member(const Type& outer, const std::string& member) {
    if (as_identifier(member) == member)
        return member;
    Strings names;
    add_member_names(outer, names);
    return distinct_identifiers(
        names)[static_cast<std::size_t>(std::find(names.begin(), names.end(), member) - names.begin())];
}

// Two units of a program can each have a type of one name.
std::string name_and_layout(const Type& type, const std::string& name) {
    Writer out;
    out.string(name).string(type.spelling).number(type.size);
    for (const NestedMember& member : nested_members(type))
        out.string(member.path).string(member.type->name).number(member.offset).number(member.size);
    for (const Enumerator& enumerator : type.enumerators)
        out.string(enumerator.name).string(enumerator.value);
    return out.bytes();
}

bool fits_an_int(const Enumerator& enumerator) {
    const std::string_view digits =
        std::string_view(enumerator.value).substr(starts_with(enumerator.value, "-") ? 1 : 0);
    return whole_number(digits).value_or(UINT32_MAX) <= INT32_MAX;
}

const char* keyword_of(const Type& type) {
    return type.kind == Type::Kind::union_type ? "union" : "struct";
}

} // namespace

std::string HostTypes::use(const Type& type, const std::string& fallback) {
    if (type.is_number())
        return "cl_" + type.name;
    const std::string& name = type.name.empty() ? fallback : type.name;
    // Two members can share an enum that has no name, and its enumerators can be declared only once.
    const bool is_named_by_values = type.kind == Type::Kind::enumeration && type.name.empty();
    std::string& c_type = defined_[name_and_layout(type, is_named_by_values ? "" : name)];
    if (c_type.empty()) {
        c_type = declare(name);
        const std::string definition =
            type.has_members() ? define_struct(type, name, c_type) : define_enumeration(type, c_type);
        definitions_ += definition;
    }
    for (const std::string& alias : type.aliases)
        if (aliases_.emplace(alias, c_type).second)
            definitions_ += cat({"typedef ", c_type, " ", declare(alias), ";\n\n"});
    return c_type;
}

std::string HostTypes::declare(const std::string& name, bool is_enumerator) {
    return names_.emplace_back(Name{name, globals_.add(cat({prefix_, "_", name})), is_enumerator}).in_c;
}

// An enum of C has the size and the range of an int. Any other becomes an integer type, and macros.
std::string HostTypes::define_enumeration(const Type& type, const std::string& c_type) {
    const bool is_enum =
        type.size == 4 && std::all_of(type.enumerators.begin(), type.enumerators.end(), fits_an_int);
    std::string values;
    for (const Enumerator& enumerator : type.enumerators) {
        const std::string name = declare(enumerator.name, true);
        values += is_enum ? cat({"    ", name, " = ", enumerator.value, ",\n"})
                          : cat({"#define ", name, " ((", c_type, ")", enumerator.value, "ULL)\n"});
    }
    if (!is_enum)
        return cat({"typedef cl_", type.integer, " ", c_type, ";\n", values, "\n"});
    return fill(R"(typedef enum {type} {{
{values}}} {type};
CLEMBED_ASSERT(sizeof({type}) == 4, "{type} has 4 bytes on the device");

)",
                {{"type", c_type}, {"values", values}});
}

std::string HostTypes::define_struct(const Type& type, const std::string& name, const std::string& c_type) {
    const bool packed = !natural_alignment(type);
    std::string definition = fill("typedef {keyword} {type} {{\n{members}}} {type};\n",
                                  {{"keyword", keyword_of(type)},
                                   {"type", c_type},
                                   {"members", members_of(type, type, name, packed, "    ")}});
    if (packed)
        definition = cat({"#pragma pack(push, 1)\n", definition, "#pragma pack(pop)\n"});
    std::string checks;
    for (const NestedMember& member : nested_members(type, host_member))
        checks += cat({" \\\n    check(own, ", c_type, ", ", member.path, ", ", decimal(member.offset), ")"});
    globals_.add(c_type + "_MEMBERS");
    return fill(
        R"({definition}#define {type}_MEMBERS(check, own){checks}
{type}_MEMBERS(CLEMBED_CHECK_OFFSET, {type})
CLEMBED_ASSERT(sizeof({type}) == {size}, "{type} has {size} bytes on the device");
CLEMBED_DEFINE_LAYOUT({type})

)",
        {{"definition", definition}, {"type", c_type}, {"checks", checks}, {"size", decimal(type.size)}});
}

std::string HostTypes::members_of(const Type& type, const Type& outer, const std::string& outer_name,
                                  bool packed, const std::string& indent) {
    std::string text;
    std::uint64_t end = 0;
    const auto pad_to = [&](std::uint64_t offset) {
        if (packed && offset > end)
            text += cat({indent, "cl_uchar clembed_padding_", decimal(paddings_++), "[",
                         decimal(type.kind == Type::Kind::union_type ? offset : offset - end), "];\n"});
    };
    for (const Member& member : type.members) {
        pad_to(member.offset);
        end = std::max(end, member.offset + member.size());
        if (member.name.empty()) {
            text +=
                cat({indent, "CLEMBED_UNNAMED ", keyword_of(member.type), " {\n",
                     members_of(member.type, outer, outer_name, packed, indent + "    "), indent, "};\n"});
            continue;
        }
        const bool is_aligned = !packed && must_state_alignment(type, member);
        text +=
            cat({indent,
                 is_aligned ? cat({"CLEMBED_ALIGNED(", decimal(member_alignment(type, member)), ") "}) : "",
                 use(member.type, cat({outer_name, "_", member.name})), " ", host_member(outer, member.name),
                 brackets(member.extents), ";\n"});
    }
    pad_to(type.size);
    return text;
}

} // namespace clembed::generator
