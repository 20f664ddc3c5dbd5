#include "stores/bundle_store.hpp"

#include "core/format/stored_sources.hpp"
#include "core/support/fail.hpp"

namespace clembed::detail {

BundleStore::BundleStore(const Bundle& bundle, const Identity& device) : bundle_(bundle) {
    try {
        likely_ = read_container(BundleAccess::blobs(bundle), device_hint(device));
        if (find_program(likely_, bundle.name()))
            return;
    } catch (const Error&) {
        // The sources describe the program too, and find() reports the damage.
    }
    if (!find_program(sources(), bundle.name()))
        fail_damaged("the embedded data does not describe this program");
}

bool BundleStore::find_program(const Entries& entries, std::string_view name) {
    for (const Entry& entry : entries) {
        if (entry.type != EntryType::program)
            continue;
        program_ = decode_program(entry.metadata);
        if (program_.name == name)
            return true;
    }
    return false;
}

Query BundleStore::query(std::size_t unit, const Identity& device, const Settings& run_time) const {
    return query_for(program_, unit, device, run_time,
                     [this](const Unit& named) { return read_vocabulary(sources(), named); });
}

Entries BundleStore::find(const Query& query, Reach reach) const {
    if (reach == Reach::likely)
        return blobs_with_key(likely_, query.key);
    return blobs_with_key(read_container(BundleAccess::blobs(bundle_)), query.key);
}

const Entries& BundleStore::sources() const {
    if (!sources_)
        sources_ = read_container(BundleAccess::sources(bundle_));
    return *sources_;
}

} // namespace clembed::detail
