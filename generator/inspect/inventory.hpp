// What `clembed inspect` finds in a file, and its two ways of showing that.
#pragma once

#include "core/format/entries.hpp"
#include "system/base.hpp"

#include <optional>

namespace clembed::generator {

struct Inventory {
    struct StoredBlob {
        BlobInfo info;
        std::uint64_t size = 0;
        std::uint64_t stored_size = 0;
        bool intact = true;
    };
    /// What a load without run-time settings would try first on one of this machine's devices.
    struct Choice {
        std::string device;
        std::string origin;              ///< "embedded", "il", "source" or "none".
        std::optional<std::size_t> blob; ///< Its place in `blobs`.
        Strings rejections;
    };
    struct Item {
        ProgramInfo program;
        std::optional<std::uint64_t> source_size; ///< Nothing if the file lacks the text.
        std::vector<StoredBlob> blobs;
        std::vector<Choice> choices;
    };

    std::vector<Item> items;
    std::uint64_t blob_bytes = 0; ///< As stored.
    std::uint64_t source_bytes = 0;
    Strings damage;
};

Inventory take_inventory(const Entries& entries, const std::vector<Identity>& devices);

std::string inventory_table(const Inventory& inventory);
std::string inventory_json(const Inventory& inventory);

} // namespace clembed::generator
