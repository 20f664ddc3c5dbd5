#include "core/vendors/vendors.hpp"
#include "load/host_api.hpp"
#include "load/load.hpp"
#include "load/lookahead.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <optional>
#include <system_error>
#include <thread>

namespace clembed {
namespace detail {
namespace {

struct Task {
    Program program;
    std::exception_ptr failure;
};

// The calling thread works too, and is the only one that reports progress.
class Batch {
public:
    /// There is a task for each bundle.
    Batch(const Request& request, const std::vector<const Bundle*>& bundles, std::vector<Task>& tasks)
        : request_(request), bundles_(bundles), tasks_(tasks) {}
    Batch(const Batch&) = delete;
    Batch& operator=(const Batch&) = delete;

    ~Batch() {
        next_ = tasks_.size();
        for (std::thread& helper : helpers_)
            helper.join();
    }

    void run(const Options& options) {
        // No blob takes this long where the driver loads one at a time, and no compile is this quick.
        constexpr std::chrono::milliseconds compiling{20};
        const Threads threads = quirks_of(request_.driver.identity()).threads;
        if (threads == Threads::gain)
            start_helpers();
        else
            start_lookahead();
        for (std::size_t reported = 0; reported < tasks_.size();) {
            const auto start = std::chrono::steady_clock::now();
            run_one();
            if (threads == Threads::gain_when_compiling &&
                std::chrono::steady_clock::now() - start > compiling)
                start_helpers();
            std::unique_lock lock(mutex_);
            finished_.wait(lock, [&] { return done_ > reported; });
            const std::size_t done = done_;
            lock.unlock();
            while (reported++ < done && options.progress)
                options.progress(reported, tasks_.size());
            reported = done;
        }
    }

private:
    void start_lookahead() {
        try {
            if (tasks_.size() > 1 && std::thread::hardware_concurrency() > 1)
                lookahead_.emplace(request_, bundles_);
        } catch (const std::system_error&) {
            // Each load unpacks its own blob.
        }
    }

    void start_helpers() {
        // It serves one thread only.
        if (lookahead_)
            lookahead_.reset();
        // Each compile can take hundreds of megabytes.
        constexpr std::size_t most = 8;
        const std::size_t threads =
            std::min({tasks_.size(), most, std::size_t{std::thread::hardware_concurrency()}});
        try {
            while (helpers_.size() + 1 < threads)
                helpers_.emplace_back([this] {
                    while (run_one()) {
                    }
                });
        } catch (const std::system_error&) {
            // Fewer threads will do.
        }
    }

    bool run_one() {
        const std::size_t index = next_++;
        if (index >= tasks_.size())
            return false;
        Task& task = tasks_[index];
        try {
            task.program = load(request_, *bundles_[index], lookahead_ ? lookahead_->take(index) : nullptr);
        } catch (...) {
            task.failure = std::current_exception();
        }
        const std::lock_guard lock(mutex_);
        ++done_;
        finished_.notify_one();
        return true;
    }

    const Request& request_;
    const std::vector<const Bundle*>& bundles_;
    std::vector<Task>& tasks_;
    std::optional<Lookahead> lookahead_;
    std::vector<std::thread> helpers_;
    std::atomic<std::size_t> next_ = 0;
    std::mutex mutex_;
    std::condition_variable finished_;
    std::size_t done_ = 0;
};

std::vector<Program> collect(std::vector<Task>& tasks) {
    std::vector<Program> programs(tasks.size());
    Strings failures;
    std::string logs;
    cl_int code = CL_SUCCESS;
    for (std::size_t i = 0; i < tasks.size(); ++i) {
        try {
            if (tasks[i].failure)
                std::rethrow_exception(tasks[i].failure);
            programs[i] = std::move(tasks[i].program);
        } catch (const Error& error) {
            code = failures.empty() ? error.code() : code;
            failures.push_back(error.what());
            logs += error.build_log();
        }
    }
    if (!failures.empty())
        throw Error(code, join(failures, "\n"), logs);
    return programs;
}

} // namespace
} // namespace detail

std::vector<Program> load_all(const Catalog& catalog, cl_context context, cl_device_id device,
                              const Options& options) {
    using namespace detail;
    const Request request =
        naming_errors("load_all", [&] { return Request(host_api(), context, device, options); });
    std::vector<const Bundle*> bundles;
    for (const Bundle& bundle : catalog)
        if (!bundle.is_library())
            bundles.push_back(&bundle);
    std::vector<Task> tasks(bundles.size());
    Batch(request, bundles, tasks).run(options);
    return collect(tasks);
}

} // namespace clembed
