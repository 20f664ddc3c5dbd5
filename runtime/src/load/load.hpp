// The load of one bundle, for load() and load_all().
#pragma once

#include "core/format/unpacker.hpp"
#include "load/search.hpp"
#include "stores/bundle_store.hpp"

namespace clembed::detail {

struct ProgramAccess {
    static std::uint64_t signatures(const Program& program) { return program.signatures_; }
    static void set_signatures(Program& program, Digest checks) { program.signatures_ = checks.low; }
};

/// Only finish() calls the driver, so another thread can take the steps before it. Each step throws Error.
class Loading {
public:
    Loading(const Request& request, const Bundle& bundle);
    Loading(const Loading&) = delete;
    Loading& operator=(const Loading&) = delete;

    /// This step is optional. The unpacker's buffer must then last until finish() returns.
    void unpack_first_choice(Unpacker& unpacker);

    /// Whether the best candidate is one that the driver must compile: PTX, SPIR-V or source.
    bool will_compile();

    Program finish();

private:
    const Request& request_;
    BundleStore bundle_;
    Search search_;
    Plans plans_;
    Unpacked first_choice_;
};

} // namespace clembed::detail
