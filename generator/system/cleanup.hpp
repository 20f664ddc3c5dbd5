// What must happen even if the user interrupts the generator.
#pragma once

#include <functional>

namespace clembed::generator {

/// Runs an action when it is destroyed, or else when the process is interrupted.
class Cleanup {
public:
    explicit Cleanup(std::function<void()> action);
    Cleanup(const Cleanup&) = delete;
    Cleanup& operator=(const Cleanup&) = delete;
    ~Cleanup();

    /// Runs every pending action, the newest first. After that, a thread that creates or destroys a Cleanup
    /// blocks for ever, so it cannot report a failure that the actions caused. The caller must end the
    /// process.
    static void run_all_and_freeze();

private:
    std::function<void()> action_;
};

} // namespace clembed::generator
