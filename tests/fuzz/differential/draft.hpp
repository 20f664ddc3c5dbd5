// A case while it is being generated, and the table of constructs that are put into it.
#pragma once

#include "case.hpp"

#include "support/dice.hpp"

#include <cstdint>

namespace differential {

/// In all text that a Draft is given, `@` stands for a number that belongs to the current construct. So
/// constructs cannot name each other's macros and files, and a macro that one hides is mentioned nowhere
/// else.
class Draft : public clembed::test::Dice {
public:
    Draft(std::uint32_t seed, Driver on) : Dice(seed), driver(on) {}

    /// Gives `@` a new number.
    void start(const std::string& kind);
    std::string numbered(const std::string& text) const;

    /// A function whose result is compared.
    std::string probe(const std::string& expression);
    void file(const std::string& path, const std::string& text);
    void link(const std::string& path, const std::string& target, bool hard = false);
    void move_link(const std::string& path, const std::string& target);
    void folder(const std::string& path);
    void option(const std::string& option);
    /// At build time, as a definition or as `-D`.
    void define(const std::string& definition);
    /// A load that has these settings. It may be refused with any of `words`.
    void load_with(Settings settings, const Strings& words = {});
    /// A load that has this definition, as one or as `-D`.
    void load_defining(const std::string& definition, const Strings& words = {});
    void may_refuse(const std::string& words);

    const Driver driver;
    bool cpp = false;    ///< The language is C++ for OpenCL.
    bool strict = false; ///< Warnings are errors.
    Case result;
    std::vector<Load> changes;

private:
    Settings as_setting(const std::string& definition);

    std::string kind_;
    int number_ = 0;
};

struct Construct {
    enum Trait : unsigned {
        none = 0,
        warns = 1, ///< So it does not go with -Werror.
        only_cpp = 2,
        only_c = 4,
        rare = 8, ///< It is slow, or its refusal would end the test of the case's other constructs.
    };

    const char* kind;
    /// Adds headers and settings to the draft, and returns lines that can stand in any file.
    std::string (*write)(Draft&);
    unsigned traits = none;
    unsigned drivers = any_driver;
};

std::vector<Construct> ordinary_constructs();
std::vector<Construct> tricky_text();
std::vector<Construct> tricky_includes();

/// With `only_kind`, that is the case's one tricky construct, where the driver and the language allow it.
Case random_case(std::uint32_t seed, Driver driver, const std::string& only_kind);

} // namespace differential
