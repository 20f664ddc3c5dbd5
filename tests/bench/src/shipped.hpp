// The containers in a workload's executable, which was built for one device or for none.
#pragma once

#include "core/format/entries.hpp"

namespace bench {

namespace core = clembed::core;

class Shipped {
public:
    struct Program {
        std::string name;
        std::string stem;
        core::Entry description;
        core::Entries blobs; ///< Best first.
    };

    explicit Shipped(const std::string& executable);
    Shipped(const Shipped&) = delete;
    Shipped& operator=(const Shipped&) = delete;

    std::vector<Program> programs; ///< Those that have blobs.
    std::string_view sources;
    std::size_t total_size = 0;

private:
    void add(std::string_view container);

    std::string file_;
};

} // namespace bench
