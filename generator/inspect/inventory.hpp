// What `clembed inspect` finds in a file, and its three ways of showing that.
#pragma once

#include "core/select/plan.hpp"
#include "programs/stored_gaps.hpp"
#include "stores/pack_file.hpp"
#include "typed/signatures.hpp"
#include "worker/job.hpp"

#include <optional>

namespace clembed::generator {

struct Inventory {
    struct StoredBlob {
        BlobInfo info;
        std::uint64_t size = 0;
        std::uint64_t stored_size = 0;
        bool intact = true;
    };
    /// What a load would try first on one of this machine's devices.
    struct Choice {
        std::string device;
        std::optional<Origin> origin;    ///< Nothing if the load would fail.
        std::optional<std::size_t> blob; ///< Its place in `blobs`.
        std::vector<Rejection> rejections;
        /// The recorded settings of the blobs that were ruled out by their settings alone.
        std::vector<Settings> settings_with_blobs;
    };
    struct Item {
        ProgramInfo program;
        std::optional<std::uint64_t> source_size; ///< Nothing if the file lacks the text.
        std::vector<StoredBlob> blobs;
        StoredGaps gaps;
        std::optional<Signatures> signatures; ///< Only under TYPED.
        std::vector<Choice> choices;
    };

    Settings run_time; ///< The settings of the load that the choices predict.
    std::vector<Item> items;
    std::uint64_t blob_bytes = 0; ///< As stored.
    std::uint64_t source_bytes = 0;
    Strings damage;
};

Inventory take_inventory(const detail::PackFile& file, const LocalDevices& devices, const Settings& run_time);

/// The rows as a table, each column as wide as its widest cell. The first row has them all.
std::string aligned(const std::vector<Strings>& rows);
/// The paragraph with the totals.
std::string stored_sizes(const Inventory& inventory);

std::string inventory_table(const Inventory& inventory);
std::string inventory_summary(const Inventory& inventory);
std::string inventory_json(const Inventory& inventory);

} // namespace clembed::generator
