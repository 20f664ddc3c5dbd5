#include "core/vendors/vendors.hpp"
#include "load/host_api.hpp"
#include "load/load.hpp"
#include "load/lookahead.hpp"

#include <algorithm>
#include <atomic>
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

// Loads the bundles, on several threads where the driver gains by that. The calling thread works too, and is
// the only one that reports progress.
class Batch {
public:
    /// There is a task for each bundle.
    Batch(const Request& request, const std::vector<const Bundle*>& bundles, std::vector<Task>& tasks)
        : request_(request), bundles_(bundles), tasks_(tasks),
          threads_(quirks_of(request.driver.identity()).threads) {}
    Batch(const Batch&) = delete;
    Batch& operator=(const Batch&) = delete;

    ~Batch() {
        next_ = tasks_.size();
        for (std::thread& helper : helpers_)
            helper.join();
    }

    void run(const Options& options) {
        if (threads_ == Threads::gain)
            start_helpers();
        else
            start_lookahead();
        for (std::size_t reported = 0; reported < tasks_.size();) {
            run_one(Worker::caller);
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
    enum class Worker { caller, helper };

    void start_lookahead() {
        try {
            if (tasks_.size() > 1 && std::thread::hardware_concurrency() > 1)
                lookahead_.emplace(request_, bundles_);
        } catch (const std::system_error&) {
            // Each load unpacks its own blob.
        }
    }

    void start_helpers() {
        // Each compile can take hundreds of megabytes.
        constexpr std::size_t most = 8;
        const std::size_t threads =
            std::min({tasks_.size(), most, std::size_t{std::thread::hardware_concurrency()}});
        try {
            while (helpers_.size() + 1 < threads)
                helpers_.emplace_back([this] {
                    while (run_one(Worker::helper)) {
                    }
                });
        } catch (const std::system_error&) {
            // Fewer threads will do.
        }
    }

    // The lookahead serves the calling thread, and only while that works alone.
    Program load(std::size_t index, Worker worker) {
        const bool is_alone = worker == Worker::caller && helpers_.empty();
        Loading* const begun = is_alone && lookahead_ ? lookahead_->take(index) : nullptr;
        std::optional<Loading> own;
        Loading& loading = begun != nullptr ? *begun : own.emplace(request_, *bundles_[index]);
        if (is_alone && threads_ == Threads::gain_when_compiling && loading.will_compile())
            start_helpers();
        return loading.finish();
    }

    // Loads the next bundle that no thread has taken. False if there is none.
    bool run_one(Worker worker) {
        const std::size_t index = next_++;
        if (index >= tasks_.size())
            return false;
        Task& task = tasks_[index];
        try {
            task.program = naming_errors(bundles_[index]->name(), [&] { return load(index, worker); });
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
    Threads threads_;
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
        naming_errors("load_all", [&] { return Request(host_api(), context, {device}, options); });
    std::vector<const Bundle*> bundles;
    for (const Bundle& bundle : catalog)
        if (!bundle.is_library())
            bundles.push_back(&bundle);
    std::vector<Task> tasks(bundles.size());
    Batch(request, bundles, tasks).run(options);
    return collect(tasks);
}

} // namespace clembed
