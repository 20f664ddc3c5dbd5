// The text of the generated files. Each is self-contained, and the same in every folder and locale.
#pragma once

#include "core/format/entries.hpp"
#include "system/base.hpp"

#include <map>

namespace clembed::generator {

/// The C++ names that one CMake target declares.
struct Declarations {
    std::string scope;
    Strings programs;
    Strings texts{}; ///< The names given to texts_source().
};

/// Throws Error unless `scope` is a namespace, and each name an identifier.
void check_names(const Declarations& names);

/// The C++ file that defines the program's Bundle and holds its blobs. Each program has its own file, so the
/// linker can drop an unused one. If there is one source, Catalog::find() accepts its file name too.
std::string bundle_source(const ProgramInfo& program, const std::vector<fs::path>& sources,
                          std::string_view container);

/// The blobs of recorded texts: a container for each, under the key of its text.
std::string texts_source(std::string_view scope, std::string_view name,
                         const std::multimap<Digest, std::string_view>& containers);

/// The container of sources that a target's bundles share.
std::string sources_source(std::string_view scope, std::string_view container);

std::string catalog_source(const Declarations& names);
std::string cpp_header(const Declarations& names);
std::string c_header(const Declarations& names);

} // namespace clembed::generator
