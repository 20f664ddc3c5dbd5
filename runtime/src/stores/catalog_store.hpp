// A target's blobs, found by the key of their text: those of its recorded texts, and of its SOURCES.
#pragma once

#include "core/select/store.hpp"
#include "os/files.hpp"

#include <clembed/bundle.hpp>

namespace clembed::detail {

/// Several threads may call find() at once.
class CatalogStore final : public Store {
public:
    explicit CatalogStore(const Catalog& catalog) : catalog_(catalog) {}

    const Catalog& catalog() const { return catalog_; }
    Entries find(const Query& query, Reach reach) const override;
    Entries outlines() const override;

private:
    const Catalog& catalog_;
};

} // namespace clembed::detail
