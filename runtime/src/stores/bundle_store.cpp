#include "stores/bundle_store.hpp"

#include "core/support/fail.hpp"

namespace clembed::detail {

BundleStore::BundleStore(const Bundle& bundle, std::uint32_t model)
    : BundleStore(bundle.name(), BundleAccess::blobs(bundle), BundleAccess::sources(bundle), model) {}

BundleStore::BundleStore(std::string_view name, std::string_view blobs, std::string_view sources,
                         std::uint32_t model)
    : blob_bytes_(blobs), source_bytes_(sources) {
    try {
        likely_blobs_ = read_container(blobs, model);
        if (find_program(likely_blobs_, name))
            return;
    } catch (const Error& error) {
        blob_problem_ = error.what();
    }
    if (!find_program(this->sources(), name))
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

const Entries& BundleStore::blobs() const {
    try {
        if (!blobs_)
            blobs_ = read_container(blob_bytes_);
    } catch (const Error& error) {
        blob_problem_ = error.what();
        blobs_ = likely_blobs_;
    }
    return *blobs_;
}

const Entries& BundleStore::sources() const {
    if (!sources_)
        sources_ = read_container(source_bytes_);
    return *sources_;
}

} // namespace clembed::detail
