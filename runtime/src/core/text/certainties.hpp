// What holds at a place in the flattened text, whichever branches a device takes.
//
// A guarded header whose macro is certain to be defined can be left out. That keeps the text linear in the
// input, and ends cycles.
#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <vector>

namespace clembed::core {

class Certainties {
public:
    /// What is known about a conditional where it starts.
    enum class Condition {
        unknown,
        holds,
        fails,
        /// It fails only where the same block has been read before, so what the block defines for good is
        /// certain after it.
        first_reading
    };

    bool is_defined(const std::string& macro) const { return defined_.count(macro) != 0; }
    /// Whether every device reads this place.
    bool unconditional() const { return blocks_.empty() || blocks_.back().unconditional; }
    /// Whether no device does.
    bool unreachable() const { return !blocks_.empty() && blocks_.back().unreachable; }

    /// `for_good` says that nothing in the text undefines it.
    void define(const std::string& macro, bool for_good);
    void undefine(const std::string& macro) { defined_.erase(macro); }

    /// `guard`, unless it is empty, is defined for good after the block, whether or not that was read.
    void open(Condition condition, const std::string& guard = {});
    void branch();
    void close();

private:
    struct Learned {
        std::string macro;
        bool for_good;
    };
    struct Block {
        Condition condition;
        std::string guard;
        std::size_t learned_before;
        bool unconditional;
        bool unreachable;
    };

    void forget_block(bool keep_lasting);

    std::set<std::string> defined_;
    std::vector<Learned> learned_;
    std::vector<Block> blocks_;
};

} // namespace clembed::core
