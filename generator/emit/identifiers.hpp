// Turns the names in a kernel's text into identifiers of C and C++.
#pragma once

#include "system/base.hpp"

#include <set>

namespace clembed::generator {

/// By the rule for the names of programs: any character but a letter, a digit or `_` becomes `_`, and a
/// keyword or a common macro gets a `_` at its end.
std::string as_identifier(std::string_view name);

/// The identifiers of one scope.
class Scope {
public:
    /// The name as an identifier, with as many `_` at its end as it takes to be new.
    std::string add(std::string_view name);

private:
    std::set<std::string> taken_;
};

/// As Scope::add() for each name, except that the names which need no change are served first.
Strings distinct_identifiers(const Strings& names, Scope scope = {});

/// A string literal of C and C++ for any bytes.
std::string quoted_bytes(std::string_view text);

/// `kernels::app` and `blur` give `kernels_app_blur`.
std::string c_name(std::string_view scope, std::string_view name);

} // namespace clembed::generator
