#include "sequence.hpp"

#include "transcript.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <mutex>
#include <random>
#include <shared_mutex>
#include <thread>

namespace {

// A handle, and how many references the sequence holds.
template <typename Handle>
struct Held {
    Handle handle;
    int references = 1;
};

// PoCL makes a binary from the files in its cache, and aborts on one that another thread is writing. So a
// sequence reads binaries only while no other takes a step.
std::shared_mutex steps_mutex;

class Sequence : Transcript {
public:
    Sequence(const Setting& setting, unsigned seed) : setting_(setting), random_(seed) {
        for (cl_device_id device : setting.devices)
            introduce(device);
        introduce(setting.context);
        if (setting.is_oclgrind) {
            distrust(CL_KERNEL_ATTRIBUTES);
            distrust(CL_PROGRAM_BINARY_TYPE);
        }
    }

    std::string run() {
        using Step = void (Sequence::*)();
        const std::vector<Step> steps{&Sequence::create_program, &Sequence::build,
                                      &Sequence::build,          &Sequence::query_program,
                                      &Sequence::query_program,  &Sequence::query_build,
                                      &Sequence::query_build,    &Sequence::count_program,
                                      &Sequence::create_kernel,  &Sequence::create_kernel,
                                      &Sequence::create_kernels, &Sequence::clone_kernel,
                                      &Sequence::count_kernel,   &Sequence::count_kernel,
                                      &Sequence::query_kernel,   &Sequence::query_kernel,
                                      &Sequence::query_argument, &Sequence::recover_program,
                                      &Sequence::reload_binary,  &Sequence::compile,
                                      &Sequence::link,           &Sequence::link};
        for (int i = 0; i < 40; ++i) {
            const Step step = programs_.empty() ? &Sequence::create_program : pick(steps);
            if (step == &Sequence::reload_binary) {
                const std::lock_guard alone(steps_mutex);
                reload_binary();
            } else {
                const std::shared_lock together(steps_mutex);
                (this->*step)();
            }
        }
        const std::shared_lock together(steps_mutex);
        // Launches come last: a driver drops their references when it likes, so later counts would vary.
        for (const auto& kernel : kernels_)
            launch(kernel.handle);
        for (const auto& program : programs_)
            for (int i = 0; i < program.references; ++i)
                say("release program", clReleaseProgram(program.handle));
        for (const auto& kernel : kernels_)
            for (int i = 0; i < kernel.references; ++i)
                say("release kernel", clReleaseKernel(kernel.handle));
        return text();
    }

private:
    std::size_t below(std::size_t limit) { return random_() % limit; }
    bool one_in(std::size_t count) { return below(count) == 0; }

    template <typename Value>
    Value pick(const std::vector<Value>& values) {
        return values[below(values.size())];
    }

    cl_program any_program() { return pick(programs_).handle; }

    void keep(cl_kernel kernel) {
        if (kernel != nullptr)
            kernels_.push_back({kernel});
    }

    void create_program() {
        const Text* included =
            setting_.texts.empty() || one_in(4) ? nullptr : &setting_.texts[below(setting_.texts.size())];
        const std::string text =
            included != nullptr
                ? included->source
                : pick<std::string>({"", "", "", "", "", "", "// no blob\n", "broken\n"}) + setting_.text;
        const std::size_t cut = 1 + below(text.size() - 1);
        const char* strings[] = {text.c_str(), text.c_str() + cut};
        const std::size_t lengths[] = {cut, 0};
        const bool whole = one_in(2);
        cl_int status = 1;
        programs_.push_back({clCreateProgramWithSource(setting_.context, whole ? 1 : 2, strings,
                                                       whole ? nullptr : lengths, &status)});
        introduce(programs_.back().handle);
        texts_[programs_.back().handle] = included;
        say("create program", text.size(), status);
        if (one_in(3))
            compile_program(programs_.back().handle);
        else if (!one_in(4))
            build_program(programs_.back().handle);
    }

    struct Callback {
        cl_program program = nullptr;
        std::atomic<int> calls{0};
    };

    static cl_program program_of(cl_kernel kernel) {
        cl_program program = nullptr;
        clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof(cl_program), &program, nullptr);
        return program;
    }

    // Drivers crash on a build of a linked program, or take it.
    bool is_linked(cl_program program) const { return texts_.count(program) == 0; }

    bool may_rebuild(cl_program program) const {
        return !is_linked(program) &&
               (!setting_.is_oclgrind ||
                std::none_of(kernels_.begin(), kernels_.end(),
                             [&](const auto& kernel) { return program_of(kernel.handle) == program; }));
    }

    void build() {
        if (cl_program program = any_program();
            may_rebuild(program) && !(setting_.is_intel && is_compiled(program)))
            build_program(program);
    }

    void build_program(cl_program program) {
        const char* options = pick<const char*>(
            {nullptr, nullptr, "", "-DN=2", "-D N=2", "-cl-kernel-arg-info", "-cl-kernel-arg-info", "-DN=3"});
        const Text* text = texts_.at(program);
        const std::size_t form = below(12);
        const bool listed = form % 2 == 1;
        const auto count = static_cast<cl_uint>(listed || form == 0 ? setting_.devices.size() : 0);
        const bool notifies = form >= 8;
        const auto notify = [](cl_program built, void* data) {
            static_cast<Callback*>(data)->program = built;
            ++static_cast<Callback*>(data)->calls;
        };
        Callback callback;
        const cl_int status =
            clBuildProgram(program, count, listed ? setting_.devices.data() : nullptr,
                           text != nullptr ? text->options.c_str() : options, notifies ? +notify : nullptr,
                           notifies || form == 1 ? &callback : nullptr);
        while (notifies && status == CL_SUCCESS && callback.calls == 0)
            std::this_thread::yield();
        // With a callback, a driver may return before it knows that the build fails.
        say("build", name_of(program), options != nullptr ? options : "null", form,
            notifies && status == CL_BUILD_PROGRAM_FAILURE ? CL_SUCCESS : status, callback.calls.load(),
            name_of(callback.program));
        if (text != nullptr && has_type(program, CL_PROGRAM_BINARY_TYPE_EXECUTABLE))
            probe(program);
    }

    void query_program() {
        cl_program program = any_program();
        const auto name =
            pick<cl_program_info>({CL_PROGRAM_REFERENCE_COUNT, CL_PROGRAM_REFERENCE_COUNT, CL_PROGRAM_CONTEXT,
                                   CL_PROGRAM_NUM_DEVICES, CL_PROGRAM_DEVICES, CL_PROGRAM_SOURCE,
                                   CL_PROGRAM_NUM_KERNELS, CL_PROGRAM_KERNEL_NAMES, 1});
        ask(
            "program", name, [&](auto... rest) { return clGetProgramInfo(program, name, rest...); },
            name == CL_PROGRAM_CONTEXT || name == CL_PROGRAM_DEVICES);
    }

    // A log names temporary files, so only its subject is compared.
    void query_build() {
        cl_program program = any_program();
        cl_device_id device = pick(setting_.devices);
        const auto name = pick<cl_program_build_info>(
            {CL_PROGRAM_BUILD_STATUS, CL_PROGRAM_BUILD_OPTIONS, CL_PROGRAM_BINARY_TYPE, 1});
        if (setting_.is_oclgrind && is_linked(program))
            return;
        ask("build info", name,
            [&](auto... rest) { return clGetProgramBuildInfo(program, device, name, rest...); });
        std::string log(1 << 14, '\0');
        const cl_int status =
            clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, log.size(), log.data(), nullptr);
        say("log", status, log.find("broken") != log.npos);
    }

    template <typename Handle>
    void count(std::vector<Held<Handle>>& all, cl_int (*retain)(Handle), cl_int (*release)(Handle)) {
        if (all.empty())
            return;
        const auto held = all.begin() + static_cast<std::ptrdiff_t>(below(all.size()));
        const bool up = one_in(3);
        say(up ? "retain" : "release", (up ? retain : release)(held->handle));
        if ((held->references += up ? 1 : -1) == 0)
            all.erase(held);
    }

    void count_program() { count(programs_, clRetainProgram, clReleaseProgram); }
    void count_kernel() { count(kernels_, clRetainKernel, clReleaseKernel); }

    void create_kernel() {
        cl_program program = any_program();
        const char* name =
            pick<const char*>({"first", "first", "second", "second", "third", "probe", "probe"});
        cl_int status = 1;
        keep(clCreateKernel(program, name, one_in(4) ? nullptr : &status));
        say("create kernel", name_of(program), name, status, kernels_.size());
    }

    void create_kernels() {
        cl_program program = any_program();
        if (setting_.is_intel && is_compiled(program))
            return;
        const auto room = static_cast<cl_uint>(below(4));
        cl_kernel kernels[3] = {};
        cl_uint made = 0;
        const cl_int status = clCreateKernelsInProgram(program, room, room == 0 ? nullptr : kernels,
                                                       room == 2 ? nullptr : &made);
        for (cl_kernel kernel : kernels)
            keep(status == CL_SUCCESS ? kernel : nullptr);
        say("create kernels", name_of(program), room, status, made, kernels_.size());
    }

    void clone_kernel() {
        if (kernels_.empty() || !setting_.clones)
            return;
        cl_int status = 1;
        keep(clCloneKernel(pick(kernels_).handle, &status));
        say("clone", status);
    }

    void query_kernel() {
        if (kernels_.empty())
            return;
        cl_kernel kernel = pick(kernels_).handle;
        const auto name =
            pick<cl_kernel_info>({CL_KERNEL_FUNCTION_NAME, CL_KERNEL_NUM_ARGS, CL_KERNEL_REFERENCE_COUNT,
                                  CL_KERNEL_CONTEXT, CL_KERNEL_PROGRAM, CL_KERNEL_ATTRIBUTES, 1});
        ask(
            "kernel", name, [&](auto... rest) { return clGetKernelInfo(kernel, name, rest...); },
            name == CL_KERNEL_CONTEXT || name == CL_KERNEL_PROGRAM);
        ask("work group", 0, [&](auto... rest) {
            return clGetKernelWorkGroupInfo(kernel, setting_.devices[0], CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
                                            rest...);
        });
    }

    void query_argument() {
        if (kernels_.empty())
            return;
        cl_kernel kernel = pick(kernels_).handle;
        const auto index = static_cast<cl_uint>(below(3));
        for (cl_uint name = CL_KERNEL_ARG_ADDRESS_QUALIFIER; name <= CL_KERNEL_ARG_NAME; ++name)
            ask("argument", name,
                [&](auto... rest) { return clGetKernelArgInfo(kernel, index, name, rest...); });
    }

    // The sequence may have released the program long ago.
    void recover_program() {
        if (kernels_.empty() || setting_.is_intel)
            return;
        cl_program program = program_of(pick(kernels_).handle);
        const cl_int status = clRetainProgram(program);
        if (status == CL_SUCCESS)
            programs_.push_back({program});
        say("recover", name_of(program), status);
    }

    bool has_type(cl_program program, cl_program_binary_type wanted) const {
        cl_build_status status = CL_BUILD_NONE;
        cl_program_binary_type type = CL_PROGRAM_BINARY_TYPE_NONE;
        clGetProgramBuildInfo(program, setting_.devices[0], CL_PROGRAM_BUILD_STATUS, sizeof status, &status,
                              nullptr);
        clGetProgramBuildInfo(program, setting_.devices[0], CL_PROGRAM_BINARY_TYPE, sizeof type, &type,
                              nullptr);
        return status == CL_BUILD_SUCCESS && type == wanted;
    }

    // The bytes differ between two builds of one source, so what counts is that they load.
    void reload_binary() {
        cl_program program = any_program();
        if (!has_type(program, CL_PROGRAM_BINARY_TYPE_EXECUTABLE))
            return;
        std::vector<std::size_t> sizes(setting_.devices.size());
        say("sizes", clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizes.size() * sizeof(size_t),
                                      sizes.data(), nullptr));
        std::vector<std::vector<unsigned char>> binaries(sizes.begin(), sizes.end());
        std::vector<const unsigned char*> starts(sizes.size());
        std::transform(binaries.begin(), binaries.end(), starts.begin(),
                       [](auto& bytes) { return bytes.data(); });
        say("binaries", clGetProgramInfo(program, CL_PROGRAM_BINARIES, starts.size() * sizeof(void*),
                                         starts.data(), nullptr));
        cl_program copy = clCreateProgramWithBinary(setting_.context, 1, setting_.devices.data(),
                                                    sizes.data(), starts.data(), nullptr, nullptr);
        say("reload", clBuildProgram(copy, 0, nullptr, nullptr, nullptr, nullptr));
        cl_kernel kernel = clCreateKernel(copy, "first", nullptr);
        kernel = kernel != nullptr ? kernel : clCreateKernel(copy, "probe", nullptr);
        launch(kernel);
        say("release copy", clReleaseKernel(kernel), clReleaseProgram(copy));
    }

    void compile() {
        if (cl_program program = any_program(); may_rebuild(program))
            compile_program(program);
    }

    void compile_program(cl_program program) {
        const Text* text = texts_.at(program);
        std::vector<cl_program> headers;
        std::vector<const char*> names;
        if (text != nullptr && one_in(2)) {
            for (const auto& [name, contents] : text->headers) {
                const std::string terminated = contents + "\n";
                const char* start = terminated.c_str();
                headers.push_back(clCreateProgramWithSource(setting_.context, 1, &start, nullptr, nullptr));
                names.push_back(name.c_str());
            }
        }
        const char* options = text == nullptr   ? pick<const char*>({"-DN=2", nullptr})
                              : headers.empty() ? text->options.c_str()
                                                : text->options_without_headers.c_str();
        const cl_int status =
            clCompileProgram(program, 0, nullptr, options, static_cast<cl_uint>(headers.size()),
                             headers.empty() ? nullptr : headers.data(),
                             headers.empty() ? nullptr : names.data(), nullptr, nullptr);
        say("compile", name_of(program), headers.size(), status);
        for (cl_program header : headers)
            say("release header", clReleaseProgram(header));
        if (status == CL_SUCCESS && one_in(2))
            link_programs({program});
    }

    // At most one input of each kind, since two would define a kernel twice.
    void link() {
        std::map<bool, cl_program> by_kind;
        for (int i = 0; i < 4; ++i)
            if (cl_program program = any_program(); !is_linked(program) && is_compiled(program))
                by_kind[texts_.at(program) != nullptr] = program;
        std::vector<cl_program> inputs;
        inputs.reserve(by_kind.size());
        for (const auto& [has_includes, program] : by_kind)
            inputs.push_back(program);
        if (!inputs.empty())
            link_programs(inputs);
    }

    bool is_compiled(cl_program program) const {
        return has_type(program, CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT);
    }

    void link_programs(const std::vector<cl_program>& inputs) {
        cl_int status = 1;
        const char* options = pick<const char*>({nullptr, nullptr, "", "-cl-denorms-are-zero"});
        cl_program linked =
            clLinkProgram(setting_.context, 0, nullptr, options, static_cast<cl_uint>(inputs.size()),
                          inputs.data(), nullptr, nullptr, &status);
        say("link", name_of(inputs.front()), inputs.size(), status);
        if (status != CL_SUCCESS)
            return;
        texts_.erase(linked);
        programs_.push_back({linked});
        introduce(linked);
        probe(linked);
    }

    // Launches come last, so a kernel is kept for then.
    void probe(cl_program program) {
        if (one_in(2))
            keep(clCreateKernel(program, "probe", nullptr));
    }

    void launch(cl_kernel kernel) {
        cl_command_queue queue = clCreateCommandQueue(setting_.context, setting_.devices[0], 0, nullptr);
        std::array<cl_int, 256> result{};
        cl_mem out =
            clCreateBuffer(setting_.context, CL_MEM_COPY_HOST_PTR, sizeof result, result.data(), nullptr);
        const cl_uint unused = 0;
        const std::size_t one = 1;
        clSetKernelArg(kernel, 0, sizeof(cl_mem), &out);
        clSetKernelArg(kernel, 1, sizeof unused, &unused);
        const cl_int status =
            clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &one, &one, 0, nullptr, nullptr);
        clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof result, result.data(), 0, nullptr, nullptr);
        std::string values;
        for (const cl_int value : result)
            values += value != 0 ? std::to_string(value) + " " : "";
        say("launch", status, values);
        clReleaseMemObject(out);
        clReleaseCommandQueue(queue);
    }

    const Setting& setting_;
    std::mt19937 random_;
    std::vector<Held<cl_program>> programs_;
    std::map<cl_program, const Text*> texts_; ///< Of each program from source. Null for plain.cl.
    std::vector<Held<cl_kernel>> kernels_;
};

} // namespace

std::string transcript(const Setting& setting, unsigned seed) {
    return Sequence(setting, seed).run();
}
