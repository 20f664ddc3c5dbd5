// A Plan lists what may serve one query, best first, and says why the rest may not. Every load and `clembed
// inspect` use it, so a prediction cannot differ from a load.
//
// The order is machine code, the cache, a vendor's IR such as PTX, SPIR-V, and source. A step is worked out
// only when it is reached, so a load that finds its machine code opens no cache and reads nothing about other
// devices.
#pragma once

#include "core/select/matching.hpp"
#include "core/select/store.hpp"

#include <clembed/clembed.hpp>

#include <list>
#include <set>

namespace clembed::core {

/// What the caller insists on: `source` for CLEMBED_FORCE=source, and `embedded` for require_embedded.
enum class Demand { anything, source, embedded };

struct Candidate {
    Origin origin = Origin::source;
    Entry entry; ///< This and `blob` are unused for Origin::source.
    BlobInfo blob;
};

struct Rejection {
    enum class Subject { one_blob, all_blobs, cache, source };

    Subject subject{};
    Reason reason;
    BlobInfo blob; ///< For Subject::one_blob.
};

/// "cubin for nvidia:sm_90", "cache" or "source".
std::string describe(const Candidate& candidate);

/// "<subject>: <reason>".
std::string describe(const Rejection& rejection);

class Plan {
public:
    struct Stores {
        std::vector<const Store*> embedded; ///< Bundles and packs.
        CacheReader* cache = nullptr;
    };

    /// The stores must outlive the plan.
    Plan(Query query, Stores stores, Demand demand = Demand::anything);

    const Query& query() const { return query_; }

    /// The best candidate that has not been handed out yet, or null. It lives as long as the plan.
    const Candidate* next();

    /// What next() will give.
    const Candidate* peek();

    /// What has been ruled out since the last call, on the way to the candidates that were handed out.
    std::list<Rejection> take_rejections();

    /// Whether it has looked into the cache. Only then does a compiled program belong there.
    bool has_asked_cache() const { return has_asked_cache_; }

private:
    enum class Step { likely_machine_code, machine_code, cache, vendor_ir, il, source, end };

    void enter(Step step);
    void consider_embedded(Store::Reach reach);
    void consider(const Entry& entry);
    void release(Tier tier);
    void consider_cache();
    void consider_source();
    void reject(Rejection::Subject subject, Reason reason);

    Query query_;
    Stores stores_;
    Demand demand_;
    Step step_ = Step::likely_machine_code;
    bool has_asked_cache_ = false;
    std::set<const char*> seen_;   ///< The blobs that were considered, by the address of their metadata.
    std::list<Candidate> waiting_; ///< They fit, but their step has not been reached. Best first.
    std::list<Candidate> ready_;
    std::list<Candidate> handed_out_;
    std::list<Rejection> rejections_;
};

} // namespace clembed::core
