#include "core/select/plan.hpp"

#include "core/select/effective_settings.hpp"

#include <algorithm>
#include <utility>

namespace clembed::core {
namespace {

using Subject = Rejection::Subject;

Mismatch blob_mismatch(const BlobInfo& blob, const Query& query) {
    Mismatch mismatch = device_mismatch(blob, query.device);
    if (!mismatch)
        mismatch = settings_mismatch(blob, query);
    // This comes last, so that only a blob that would have been used is called outdated.
    return mismatch ? mismatch : why_outdated(blob);
}

std::uint32_t rank_of(const BlobInfo& blob) {
    const FormatRule& rule = rule_for(blob.format);
    return rule.rank != nullptr ? rule.rank(blob) : 0;
}

} // namespace

std::string describe(const Candidate& candidate) {
    if (candidate.origin == Origin::cache || candidate.origin == Origin::source)
        return candidate.origin == Origin::cache ? "cache" : "source";
    return describe(candidate.blob);
}

std::string describe(const Rejection& rejection) {
    const std::string subject = rejection.subject == Subject::one_blob    ? describe(rejection.blob)
                                : rejection.subject == Subject::all_blobs ? "blobs"
                                : rejection.subject == Subject::cache     ? "cache"
                                                                          : "source";
    return cat({subject, ": ", describe(rejection.reason)});
}

Plan::Plan(Query query, Stores stores, Demand demand)
    : query_(std::move(query)), stores_(std::move(stores)), demand_(demand) {
    if (demand != Demand::source)
        return;
    if (!stores_.embedded.empty())
        reject(Subject::all_blobs, because(Reason::Kind::source_forced));
    step_ = Step::source;
}

const Candidate* Plan::peek() {
    for (; ready_.empty() && step_ != Step::end; step_ = static_cast<Step>(static_cast<int>(step_) + 1))
        enter(step_);
    return ready_.empty() ? nullptr : &ready_.front();
}

const Candidate* Plan::next() {
    if (peek() == nullptr)
        return nullptr;
    handed_out_.splice(handed_out_.end(), ready_, ready_.begin());
    return &handed_out_.back();
}

std::list<Rejection> Plan::take_rejections() {
    return std::exchange(rejections_, {});
}

void Plan::enter(Step step) {
    switch (step) {
    case Step::likely_machine_code:
        consider_embedded(Store::Reach::likely);
        return release(Tier::machine_code);
    case Step::machine_code: consider_embedded(Store::Reach::all); return release(Tier::machine_code);
    case Step::cache: return consider_cache();
    case Step::vendor_ir: return release(Tier::vendor_ir);
    case Step::il: return demand_ == Demand::embedded ? void() : release(Tier::il);
    case Step::source: return consider_source();
    case Step::end: return;
    }
}

// This runs twice, first with Reach::likely. A store that cannot be read is reported only the second time.
void Plan::consider_embedded(Store::Reach reach) {
    bool damaged = false;
    for (const Store* store : stores_.embedded) {
        try {
            for (const Entry& entry : store->find(query_, reach))
                consider(entry);
        } catch (const Error& error) {
            damaged = true;
            if (reach == Store::Reach::all)
                reject(Subject::all_blobs, because(Reason::Kind::failed, error.what()));
        }
    }
    if (reach == Store::Reach::all && !stores_.embedded.empty() && seen_.empty() && !damaged)
        reject(Subject::all_blobs, because(Reason::Kind::none_embedded));
}

void Plan::consider(const Entry& entry) {
    if (!seen_.insert(entry.metadata.data()).second)
        return;
    BlobInfo blob;
    Mismatch mismatch;
    try {
        blob = decode_blob(entry.metadata);
        mismatch = blob_mismatch(blob, query_);
    } catch (const Error& error) {
        mismatch = because(Reason::Kind::failed, error.what());
    }
    if (mismatch)
        return rejections_.push_back({Subject::one_blob, std::move(*mismatch), std::move(blob)});
    const auto first_worse = std::find_if(waiting_.begin(), waiting_.end(), [&](const Candidate& other) {
        return rank_of(other.blob) < rank_of(blob);
    });
    const Origin origin = rule_for(blob.format).tier == Tier::il ? Origin::il : Origin::embedded;
    waiting_.insert(first_worse, {origin, entry, std::move(blob)});
}

void Plan::release(Tier tier) {
    for (auto next = waiting_.begin(); next != waiting_.end();)
        if (const auto candidate = next++; rule_for(candidate->blob.format).tier == tier)
            ready_.splice(ready_.end(), waiting_, candidate);
}

// The cache's key covers the device and the settings, so what it finds fits.
void Plan::consider_cache() {
    if (stores_.cache == nullptr || demand_ == Demand::embedded)
        return;
    if (const std::string_view why = quirks_of(query_.device).why_no_cache; !why.empty())
        return reject(Subject::cache, because(Reason::Kind::left_to_driver, why));
    if (names_a_header(compile_options(query_.settings)) || injects_a_header(query_.device))
        return reject(Subject::cache, because(Reason::Kind::reads_a_file));
    has_asked_cache_ = true;
    try {
        const std::optional<Entry> entry = stores_.cache->read(query_);
        if (!entry)
            return reject(Subject::cache, because(Reason::Kind::not_cached, stores_.cache->name()));
        BlobInfo blob = decode_blob(entry->metadata);
        if (Mismatch outdated = why_outdated(blob))
            return reject(Subject::cache, std::move(*outdated));
        ready_.push_back({Origin::cache, *entry, std::move(blob)});
    } catch (const Error& error) {
        reject(Subject::cache, because(Reason::Kind::failed, error.what()));
    }
}

void Plan::consider_source() {
    if (demand_ == Demand::embedded)
        return reject(Subject::source, because(Reason::Kind::embedded_required));
    for (const Unit* unit : query_.units)
        if (!unit->ships_source)
            return reject(Subject::source, because(Reason::Kind::no_source, unit->name));
    ready_.emplace_back();
}

void Plan::reject(Subject subject, Reason reason) {
    rejections_.push_back({subject, std::move(reason), {}});
}

} // namespace clembed::core
