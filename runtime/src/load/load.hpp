// What the ways to load a bundle share.
#pragma once

#include "core/format/unpacker.hpp"
#include "load/blobs.hpp"
#include "load/search.hpp"
#include "stores/bundle_store.hpp"

namespace clembed::detail {

/// The load of one bundle. Only finish() calls the driver, so another thread can take the steps before it.
/// Each step throws Error.
class Loading {
public:
    Loading(const Request& request, const Bundle& bundle);
    Loading(const Loading&) = delete;
    Loading& operator=(const Loading&) = delete;

    /// This step is optional. The unpacker's buffer must then last until finish() returns.
    void unpack_first_choice(Unpacker& unpacker);

    Program finish();

private:
    const Request& request_;
    BundleStore bundle_;
    Query query_;
    Search search_;
    Plan plan_;
    Unpacked first_choice_;
};

/// load(), for callers that share one Request among many bundles. `begun` is this bundle's, or null.
Program load(const Request& request, const Bundle& bundle, Loading* begun = nullptr);

/// Throws Error if the bundle is a library.
Query program_query(const Request& request, const BundleStore& bundle, const Identity& device);

/// Notes the load if CLEMBED_RECORD is set. Throws Error.
void record_load(const Request& request, const BundleStore& bundle, const Identity& device);

Built build_from_source(const Driver& driver, const BundleStore& bundle, const Query& query);

} // namespace clembed::detail
