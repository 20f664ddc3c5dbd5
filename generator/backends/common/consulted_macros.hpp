// Which device macros a text tests or expands, and what a blob of it therefore assumes.
#pragma once

#include "core/model/identity.hpp"
#include "core/model/program.hpp"
#include "system/base.hpp"

#include <set>

namespace clembed::generator {

using Names = std::set<std::string>;

/// A region is the text after an #if, #elif, #else or #endif, numbered from 0. It is live if the preprocessor
/// did not skip it.
using LiveRegions = std::set<std::size_t>;

/// The device macros that the unit can depend on. Without `live`, every branch counts.
Names consulted_macros(const Compilation& unit, const LiveRegions* live = nullptr);

/// The values of `macros` on `device` under these options, in the form of BlobInfo::assumed_macros.
Strings assume(const Names& macros, const BuildOptions& options, const Identity& device);

/// BlobInfo::assumed_macros for a blob that `device`'s own compiler made from these units.
Strings assumed_macros(const std::vector<Compilation>& units, const Identity& device);

/// Throws Unsupported if one of the values is unknown, since no device could then be given the blob.
void require_provable(const Strings& assumed);

/// The text with markers added, from which take_region_marks() can tell the live regions after preprocessing.
std::string with_region_marks(const Compilation& unit);

/// Removes those markers from the end of the preprocessed text, and returns the live regions.
LiveRegions take_region_marks(std::string& preprocessed);

} // namespace clembed::generator
