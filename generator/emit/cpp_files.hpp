// The text of the generated files. Each is self-contained, and the same in every folder and locale.
#pragma once

#include "core/format/entries.hpp"
#include "system/base.hpp"

#include <map>

namespace clembed::generator {

/// The names in one target.
struct Declarations {
    std::string scope;
    Strings programs;
    Strings texts{}; ///< The names given to texts_source().
};

/// Throws Error unless `scope` is a namespace, and each name an identifier.
void check_names(const Declarations& names);

/// The program's Bundle, with its container of blobs. It is an object of its own, so the linker drops it
/// if it is not used. Catalog::find() knows a program of one source by that file's name too.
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
