// Defines the structs, unions and enums of one program's kernels for the host, in text that is both C and
// C++.
#pragma once

#include "emit/identifiers.hpp"
#include "typed/signatures.hpp"

#include <map>

namespace clembed::generator {

class HostTypes {
public:
    /// A name that the kernel's text declares, and the identifier in C that stands for it.
    struct Name {
        std::string in_kernel;
        std::string in_c;
        bool is_enumerator = false;
    };

    /// Each identifier starts with `prefix`, and is added to `globals`.
    HostTypes(std::string prefix, Scope& globals) : prefix_(std::move(prefix)), globals_(globals) {}

    /// The host's name for the type. The first use defines it. `fallback` names a type that has no name.
    std::string use(const Type& type, const std::string& fallback = {});

    const std::string& definitions() const { return definitions_; }
    const std::vector<Name>& names() const { return names_; }

private:
    std::string declare(const std::string& name, bool is_enumerator = false);
    std::string define_enumeration(const Type& type, const std::string& c_type);
    std::string define_struct(const Type& type, const std::string& name, const std::string& c_type);
    std::string members_of(const Type& type, const Type& outer, const std::string& outer_name, bool packed,
                           const std::string& indent);

    std::string prefix_;
    Scope& globals_;
    std::map<std::string, std::string> defined_; ///< From a type's name and layout to its identifier.
    std::set<std::pair<std::string, std::string>> aliases_;
    std::vector<Name> names_;
    std::string definitions_;
    std::size_t paddings_ = 0;
};

} // namespace clembed::generator
