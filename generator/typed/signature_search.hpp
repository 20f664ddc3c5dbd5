// Finds the one signature of each kernel of a TYPED program. It reads the program under each of its settings,
// and with each device macro that the text tests turned on and off.
#pragma once

#include "typed/declarations.hpp"

#include <set>

namespace clembed::generator {

class SignatureSearch {
public:
    /// The first two arguments must outlive the search.
    SignatureSearch(const ProgramInfo& program, const Entries& sources, const BackendContext& context)
        : program_(program), sources_(sources), reader_(context) {}

    /// Reads the program with its own settings, its FOR clauses, and each of `run_time` on top. A kernel need
    /// not exist under all of them. Throws Error, saying to use VARIANT, if one has two signatures.
    void find(const std::vector<Settings>& run_time);

    /// Throws that Error if the settings of a blob change a signature. It adds no kernel, so the typed header
    /// does not depend on the build machine's devices or packs.
    void confirm(const Settings& effective);

    Signatures signatures() const;

    /// Why a kernel gets no binding, for each one that gets none.
    Strings obstacles() const;

    /// Clang's log, if it rejected a unit under all its settings. That unit then has no signatures.
    const std::optional<std::string>& rejection() const { return rejection_; }

private:
    struct Found {
        DeclaredKernel kernel;
        std::string where; ///< The settings and macros under which it was first seen.
    };
    enum class Purpose { find, confirm };

    /// Gives clang's log unless it accepted the unit for some device.
    std::optional<std::string> read_unit(std::size_t unit, const Settings& settings, Purpose purpose);
    void merge(DeclaredKernel kernel, const std::string& where, Purpose purpose);

    const ProgramInfo& program_;
    const Entries& sources_;
    DeclarationReader reader_;
    std::vector<Found> found_; ///< In the order of the text.
    std::set<std::string> settings_read_;
    std::optional<std::string> rejection_;
};

} // namespace clembed::generator
