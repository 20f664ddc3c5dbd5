// The subcommands of the executable, each in a file of its own. Only arguments.cpp sees
// Boost.Program_options.
#pragma once

#include "targets/common/backend.hpp"

namespace clembed::generator {

struct Flag {
    /// `operand` is the one value that stands without a flag.
    enum class Kind { toggle, optional, required, repeated, operand };

    const char* name; ///< "output", or "output,o" with a short form.
    Kind kind;
    const char* value; ///< What the help calls its value.
    const char* help;
};

using Flags = std::vector<Flag>;

class Arguments {
public:
    struct Item {
        std::string name;
        std::string value;
    };

    /// Reads a word `@file` as that file's lines. Throws Error.
    Arguments(const Flags& flags, const Strings& words);

    bool has(std::string_view name) const { return !all(name).empty(); }
    Strings all(std::string_view name) const;
    std::string one(std::string_view name, std::string_view otherwise = "") const;
    fs::path path(std::string_view name) const { return fs::u8path(one(name)); }
    /// Throws Error unless it is a whole number.
    std::uint32_t number(std::string_view name, std::uint32_t otherwise) const;
    const std::vector<Item>& in_order() const { return items_; }

private:
    std::vector<Item> items_;
};

std::string help_text(const Flags& flags);

struct Subcommand {
    const char* name;
    const char* summary;
    Flags flags;
    /// Returns the exit status, or throws Error.
    int (*run)(const Arguments& arguments);
};

Subcommand devices_command();
Subcommand inspect_command();
Subcommand capture_command();
Subcommand probe_command();
Subcommand compile_command();
Subcommand collect_command();
Subcommand declare_command();

} // namespace clembed::generator
