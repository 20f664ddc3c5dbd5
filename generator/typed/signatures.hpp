// The kernels of a TYPED program as the host must see them: their arguments, and the layout of each type.
#pragma once

#include "packs/container_builder.hpp"

#include <optional>

namespace clembed::generator {

struct Member;

struct Enumerator {
    std::string name;
    std::string value; ///< In decimal.
};

struct Type {
    enum class Kind { scalar, vector, enumeration, structure, union_type };

    Kind kind = Kind::scalar;
    /// `float3`, or a declared type's tag, or else its typedef. Empty if it has neither.
    std::string name;
    std::string spelling; ///< How OpenCL C names it, as `struct Body`. Empty if `name` is.
    Strings aliases{};    ///< The other typedefs through which the kernel names it.
    std::uint64_t size = 0;
    std::uint64_t alignment = 0; ///< From the attribute `aligned`, or 0.
    std::vector<Member> members{};
    std::string integer{}; ///< The scalar that holds an enumeration.
    std::vector<Enumerator> enumerators{};

    bool is_number() const { return kind == Kind::scalar || kind == Kind::vector; }
    bool has_members() const { return kind == Kind::structure || kind == Kind::union_type; }
};

struct Member {
    std::string
        name; ///< Empty for an unnamed struct or union, whose members count as those of the outer type.
    Type type;
    std::vector<std::uint64_t> extents; ///< Those of an array, outermost first.
    std::uint64_t offset = 0;
    std::uint64_t alignment = 0; ///< From the attribute `aligned`, or 0.

    std::uint64_t size() const;
};

struct Argument {
    enum class Kind { value, buffer, local, image, pipe, sampler, queue };

    Kind kind = Kind::value;
    std::string name;          ///< Empty if the kernel gives it none.
    std::string address_space; ///< `private`, `global`, `constant` or `local`, as clGetKernelArgInfo has it.
    std::string spelling;      ///< Its type in OpenCL C, without typedefs: `global const float*`.
    /// That of a value, or what a pointer points to. Nothing if the host can have no such type.
    std::optional<Type> type{};
};

struct KernelSignature {
    std::string name;
    std::vector<Argument> arguments;
    Strings work_group_size; ///< The three numbers of reqd_work_group_size, or none.
    std::size_t unit = 0;    ///< The unit of the program that defines it.
};

using Signatures = std::vector<KernelSignature>;

/// A member at any depth of a struct. Of an array of structs, only the first element is listed.
struct NestedMember {
    std::string path; ///< As `corners[0].x`.
    const Type* type;
    std::vector<std::uint64_t> extents;
    std::uint64_t offset; ///< From the start of the outermost struct.
    std::uint64_t size;
};

using Rename = std::string (*)(const Type& outer, const std::string& member);

/// `rename` gives the name of each member in the paths, and is called with the nearest outer type that has a
/// name or is that of a named member. Without it, the members keep their names.
std::vector<NestedMember> nested_members(const Type& type, Rename rename = nullptr);

/// `[2][3]`, or with `first` the index of the first element, `[0][0]`.
std::string brackets(const std::vector<std::uint64_t>& extents, bool first = false);

void store_signatures(const ProgramInfo& program, const Signatures& signatures, ContainerBuilder& container);

/// Nothing if the program is not TYPED, or the entries lack its signatures.
std::optional<Signatures> read_signatures(const ProgramInfo& program, const Entries& entries);

/// Copies the two entries of a TYPED program: its checks and its signatures.
void copy_typed_entries(const Entries& from, const ProgramInfo& program, ContainerBuilder& to);

} // namespace clembed::generator
