#include "core/select/plan.hpp"

#include "core/select/effective_settings.hpp"

#include <utility>

namespace clembed::core {
namespace {

using Subject = Rejection::Subject;

// The key covers each library's FOR clauses, but a blob can fit a device for which other clauses hold.
Mismatch library_mismatch(const BlobInfo& blob, const Unit& library, const Query& query) {
    Mismatch mismatch = settings_mismatch(effective_settings(library, blob.device, {}),
                                          effective_settings(library, query.device, {}),
                                          [&] { return query.vocabulary(library); });
    if (mismatch)
        mismatch->library = library.name;
    return mismatch;
}

Mismatch blob_mismatch(const BlobInfo& blob, const Query& query) {
    Mismatch mismatch = device_mismatch(blob, query.device);
    for (std::size_t i = 1; !mismatch && i < query.units.size(); ++i)
        mismatch = library_mismatch(blob, *query.units[i], query);
    if (!mismatch)
        mismatch = settings_mismatch(blob.settings, query.settings,
                                     [&] { return query.vocabulary(*query.units.front()); });
    // This comes last, so that it is the reason only against a blob that would have been used.
    return mismatch ? mismatch : why_outdated(blob);
}

std::uint32_t rank_of(const BlobInfo& blob) {
    const FormatRule& rule = rule_for(blob.format);
    return rule.rank != nullptr ? rule.rank(blob) : 0;
}

void fill(Candidate& candidate, Origin origin, const Entry& entry, BlobInfo&& blob) {
    candidate.origin = origin;
    candidate.entry = entry;
    candidate.blob = std::move(blob);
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

Plan::Plan(const Query& query, Stores stores, Demand demand)
    : query_(query), stores_(std::move(stores)), demand_(demand) {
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

// A store that cannot be read fails at both reaches, and is reported at the second.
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
    for (const char* seen : seen_)
        if (seen == entry.metadata.data())
            return;
    seen_.push_back(entry.metadata.data());

    BlobInfo blob;
    Mismatch mismatch;
    try {
        blob = decode_blob(entry.metadata);
        mismatch = blob_mismatch(blob, query_);
    } catch (const Error& error) {
        mismatch = because(Reason::Kind::failed, error.what());
    }
    if (mismatch) {
        reject(Subject::one_blob, std::move(*mismatch));
        rejections_.back().blob = std::move(blob);
        return;
    }
    auto place = waiting_.begin();
    while (place != waiting_.end() && rank_of(place->blob) >= rank_of(blob))
        ++place;
    const Origin origin = rule_for(blob.format).tier == Tier::il ? Origin::il : Origin::embedded;
    fill(*waiting_.emplace(place), origin, entry, std::move(blob));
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
    if (const auto why = quirks_of(query_.device).why_no_cache)
        return reject(Subject::cache, because(Reason::Kind::left_to_driver, *why));
    if (names_a_header(compile_options(query_.settings)))
        return reject(Subject::cache, because(Reason::Kind::reads_a_file));
    try {
        for (const Entry& entry : stores_.cache->find(query_, Store::Reach::all)) {
            BlobInfo blob = decode_blob(entry.metadata);
            if (Mismatch outdated = why_outdated(blob))
                reject(Subject::cache, std::move(*outdated));
            else
                fill(ready_.emplace_back(), Origin::cache, entry, std::move(blob));
        }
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

void Plan::reject(Subject subject, Reason&& reason) {
    Rejection& rejection = rejections_.emplace_back();
    rejection.subject = subject;
    rejection.reason = std::move(reason);
}

} // namespace clembed::core
