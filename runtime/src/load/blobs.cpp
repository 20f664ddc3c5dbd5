#include "load/blobs.hpp"

#include "core/format/unpacker.hpp"
#include "core/support/fail.hpp"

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

Built build_blob(const Driver& driver, const Candidate& candidate, Unpacked ahead) {
    Unpacker* const spare = spare_unpacker.exchange(nullptr);
    const std::unique_ptr<Unpacker, KeepUnpacker> unpacker(spare != nullptr ? spare : new Unpacker);
    const std::string_view payload =
        ahead.metadata == candidate.entry.metadata.data() ? ahead.payload : unpacker->unpack(candidate.entry);
    const std::string options = load_options(candidate.blob, driver.identity());
    Built built = candidate.origin == Origin::il ? driver.build_il(payload, options)
                                                 : driver.build_binary(payload, options);
    check_program(driver, built.program.get(), candidate.blob);
    return built;
}

void check_program(const Driver& driver, cl_program program, const BlobInfo& blob) {
    const Strings present = blob.kernels.empty() ? Strings() : driver.kernel_names(program);
    for (const std::string& kernel : blob.kernels)
        if (!contains(present, kernel))
            fail(CL_INVALID_KERNEL_NAME, {"it loaded without the kernel ", kernel});
    driver.require_argument_names(program, present, blob.options);
}

} // namespace clembed::detail
