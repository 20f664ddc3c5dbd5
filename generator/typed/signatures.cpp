#include "typed/signatures.hpp"

#include "core/format/stored_sources.hpp"

namespace clembed::generator {
namespace {

Digest signatures_key(const ProgramInfo& program) {
    return digest(encode(program));
}

void write_type(Writer& out, const Type& type) {
    out.number(static_cast<std::uint64_t>(type.kind)).string(type.name).string(type.spelling);
    out.strings(type.aliases).number(type.size).number(type.alignment).number(type.members.size());
    for (const Member& member : type.members) {
        write_type(out.string(member.name), member.type);
        out.number(member.extents.size());
        for (const std::uint64_t extent : member.extents)
            out.number(extent);
        out.number(member.offset).number(member.alignment);
    }
    out.string(type.integer).number(type.enumerators.size());
    for (const Enumerator& enumerator : type.enumerators)
        out.string(enumerator.name).string(enumerator.value);
}

Type read_type(Reader& in) {
    Type type{static_cast<Type::Kind>(in.number()),
              std::string(in.string()),
              std::string(in.string()),
              in.strings(),
              in.number(),
              in.number()};
    for (std::size_t members = in.count(); members > 0; --members) {
        Member& member = type.members.emplace_back(Member{std::string(in.string()), read_type(in), {}});
        for (std::size_t extents = in.count(); extents > 0; --extents)
            member.extents.push_back(in.number());
        member.offset = in.number();
        member.alignment = in.number();
    }
    type.integer = in.string();
    for (std::size_t left = in.count(); left > 0; --left)
        type.enumerators.push_back({std::string(in.string()), std::string(in.string())});
    return type;
}

void list_members(const Type& type, const Type& outer, const std::string& prefix, std::uint64_t start,
                  Rename rename, std::vector<NestedMember>& list) {
    for (const Member& member : type.members) {
        const std::uint64_t offset = start + member.offset;
        if (member.name.empty()) {
            list_members(member.type, outer, prefix, offset, rename, list);
            continue;
        }
        std::string path = prefix + (rename != nullptr ? rename(outer, member.name) : member.name);
        list.push_back({path, &member.type, member.extents, offset, member.size()});
        if (member.type.has_members() && !member.extents.empty())
            list.push_back(
                {path += brackets(member.extents, true), &member.type, {}, offset, member.type.size});
        list_members(member.type, member.type, path + ".", offset, rename, list);
    }
}

} // namespace

std::uint64_t Member::size() const {
    std::uint64_t bytes = type.size;
    for (const std::uint64_t extent : extents)
        bytes *= extent;
    return bytes;
}

std::vector<NestedMember> nested_members(const Type& type, Rename rename) {
    std::vector<NestedMember> list;
    list_members(type, type, "", 0, rename, list);
    return list;
}

std::string brackets(const std::vector<std::uint64_t>& extents, bool first) {
    std::string text;
    for (const std::uint64_t extent : extents)
        text += cat({"[", decimal(first ? 0 : extent), "]"});
    return text;
}

void store_signatures(const ProgramInfo& program, const Signatures& signatures, ContainerBuilder& container) {
    Writer out;
    for (const KernelSignature& kernel : signatures) {
        out.string(kernel.name).strings(kernel.work_group_size).number(kernel.unit);
        out.number(kernel.arguments.size());
        for (const Argument& argument : kernel.arguments) {
            out.number(static_cast<std::uint64_t>(argument.kind)).string(argument.name);
            out.string(argument.address_space).string(argument.spelling).number(argument.type ? 1 : 0);
            if (argument.type)
                write_type(out, *argument.type);
        }
    }
    container.add(EntryType::signatures, signatures_key(program), "", out.bytes());
}

std::optional<Signatures> read_signatures(const ProgramInfo& program, const Entries& entries) {
    const Entry* entry = find_entry(entries, EntryType::signatures, signatures_key(program));
    if (entry == nullptr)
        return std::nullopt;
    const std::string payload = read_payload(*entry);
    Signatures signatures;
    for (Reader in(payload); !in.at_end();) {
        KernelSignature& kernel = signatures.emplace_back(KernelSignature{
            std::string(in.string()), {}, in.strings(), static_cast<std::size_t>(in.number())});
        for (std::size_t left = in.count(); left > 0; --left) {
            kernel.arguments.push_back({static_cast<Argument::Kind>(in.number()), std::string(in.string()),
                                        std::string(in.string()), std::string(in.string())});
            if (in.number() != 0)
                kernel.arguments.back().type = read_type(in);
        }
    }
    return signatures;
}

void copy_typed_entries(const Entries& from, const ProgramInfo& program, ContainerBuilder& to) {
    if (!program.checks)
        return;
    for (const Entry& entry : from)
        if ((entry.type == EntryType::checks && entry.key == program.checks) ||
            (entry.type == EntryType::signatures && entry.key == signatures_key(program)))
            to.copy(entry);
}

} // namespace clembed::generator
