// What the ways to load a bundle share.
#pragma once

#include "load/blobs.hpp"
#include "load/request.hpp"
#include "stores/bundle_store.hpp"

namespace clembed::detail {

/// load(), for callers that share one Request among many bundles.
Program load(const Request& request, const Bundle& bundle, Unpacked ahead = {});

/// Throws Error if the bundle is a library.
Query program_query(const Request& request, const BundleStore& bundle, const Identity& device);

/// Notes the load if CLEMBED_RECORD is set. Throws Error.
void record_load(const Request& request, const BundleStore& bundle, const Identity& device);

Built build_from_source(const Driver& driver, const BundleStore& bundle, const Query& query);

} // namespace clembed::detail
