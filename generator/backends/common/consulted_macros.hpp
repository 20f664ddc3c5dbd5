// Which device macros a text tests or expands, and what a blob of it therefore assumes.
#pragma once

#include "core/model/identity.hpp"
#include "core/model/program.hpp"
#include "system/base.hpp"

#include <set>

namespace clembed::generator {

using Names = std::set<std::string>;

/// The conditional directives of a text, counted from 0, after which a preprocessor was not skipping.
using LiveRegions = std::set<std::size_t>;

/// The device macros that the unit can depend on. Without `live`, every branch counts.
Names consulted_macros(const Compilation& unit, const LiveRegions* live = nullptr);

/// What `device` defines them as under these options, in the form of BlobInfo::assumed_macros.
Strings assume(const Names& macros, const BuildOptions& options, const Identity& device);

/// What a blob assumes that `device`'s own compiler made from these units.
Strings assumed_macros(const std::vector<Compilation>& units, const Identity& device);

/// Throws Unsupported if one of the values is unknown, since no device could then be given the blob.
void require_provable(const Strings& assumed);

/// The text, changed so that its preprocessed form tells the live regions.
std::string with_region_marks(const Compilation& unit);

/// Cuts the marks off the end of such a preprocessed text.
LiveRegions take_region_marks(std::string& preprocessed);

} // namespace clembed::generator
