#include "load/blobs.hpp"

#include "core/format/unpacker.hpp"
#include "core/support/fail.hpp"
#include "core/vendors/vendors.hpp"

#include <algorithm>
#include <atomic>

namespace clembed::detail {
namespace {

// One unpacker is kept between loads. It is never destroyed, so a load is safe while the process exits.
std::atomic<Unpacker*> spare_unpacker{nullptr};

struct KeepUnpacker {
    void operator()(Unpacker* unpacker) const {
        constexpr std::size_t most_kept = 2 << 20;
        delete (unpacker->capacity() <= most_kept ? spare_unpacker.exchange(unpacker) : unpacker);
    }
};

} // namespace

Built build_blobs(const Driver& driver, const Candidates& candidates, Unpacked ahead) {
    std::vector<std::unique_ptr<Unpacker, KeepUnpacker>> unpackers;
    std::vector<std::string_view> payloads;
    for (const Candidate* candidate : candidates) {
        Unpacker* const spare = spare_unpacker.exchange(nullptr);
        Unpacker& unpacker = *unpackers.emplace_back(spare != nullptr ? spare : new Unpacker);
        payloads.push_back(candidate == ahead.candidate ? ahead.payload : unpacker.unpack(candidate->entry));
    }
    const bool is_il = candidates.front()->origin == Origin::il;
    if (is_il && !std::equal(payloads.begin() + 1, payloads.end(), payloads.begin()))
        fail(CL_INVALID_BINARY, {"a program has one SPIR-V module, and these devices need different ones"});

    // Each blob fits the same settings, so the options and kernels of one stand for all.
    const BlobInfo& blob = candidates.front()->blob;
    const std::string options = load_options(blob, driver.identity());
    Built built =
        is_il ? driver.build_il(payloads.front(), options) : driver.build_binaries(payloads, options);
    const Strings present = blob.kernels.empty() ? Strings() : driver.kernel_names(built.program.get());
    for (const std::string& kernel : blob.kernels)
        if (!contains(present, kernel))
            fail(CL_INVALID_KERNEL_NAME, {"it loaded without the kernel ", kernel});
    if (!present.empty() && quirks_of(driver.identity()).loads_code_late)
        driver.try_kernel(built.program.get(), present.front());
    driver.require_argument_names(built.program.get(), present, blob.options);
    return built;
}

} // namespace clembed::detail
