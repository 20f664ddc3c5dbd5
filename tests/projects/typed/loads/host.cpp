// The host of loads.sh. It prints what each case computes, or the Error that it throws.
#include <kernels_typed.hpp>

#include <boost/compute/container/vector.hpp>

#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>

namespace compute = boost::compute;
namespace typed = kernels::typed;

namespace {

template <typename Kernel, typename... Values>
int run(const Kernel& kernel, const Values&... values) {
    compute::command_queue& queue = compute::system::default_queue();
    const compute::vector<int> out(1, queue.get_context());
    kernel.set(out, values...);
    queue.enqueue_task(compute::kernel(kernel.get())).wait();
    return out[0];
}

clembed::Program load(const clembed::Bundle& bundle, const clembed::Options& options = {}) {
    return clembed::load(bundle, compute::system::default_context(), compute::system::default_device().id(),
                         options);
}

void print_case(const std::string& name, const std::vector<std::string>& definitions) {
    if (name == "definitions") {
        const clembed::Program program = load(kernels::sum, {definitions});
        std::cout << to_string(program.origin()) << ' '
                  << run(typed::sum::add(program), typed::sum::Pair{3, 4}, 0.5F, typed::sum::TWICE) << '\n';
    } else if (name == "variants") {
        std::cout << run(typed::scale_ints::scale(load(kernels::scale_ints)), 6) << ' '
                  << run(typed::scale_floats::scale(load(kernels::scale_floats)), 1.5F) << ' '
                  << run(typed::scale_ints::scale(load(kernels::scale_tripled)), 6) << '\n';
        const typed::scale_ints::scale wrong(load(kernels::scale_floats));
    } else if (name == "linked") {
        const clembed::Program program = load(kernels::whole);
        std::cout << to_string(program.origin()) << ' ' << run(typed::whole::own(program), cl_short{20})
                  << ' ' << run(typed::whole::of_library(program), cl_long{5}) << '\n';
    } else if (name == "raw_program") {
        const clembed::Program other =
            clembed::build(kernels::catalog, "kernel void add(int one) {}",
                           compute::system::default_context(), compute::system::default_device().id());
        const typed::sum::add wrong(other.get());
    } else if (name == "failed_call") {
        typed::sum::add().set_factor(1.0F);
    } else if (name == "svm") {
        const compute::context& context = compute::system::default_context();
        auto* out = static_cast<int*>(clSVMAlloc(context, CL_MEM_SVM_FINE_GRAIN_BUFFER, sizeof(int), 0));
        const typed::scale_ints::scale scale(load(kernels::scale_ints));
        scale.set(clembed::SvmPointer{out}, 21);
        compute::system::default_queue().enqueue_task(compute::kernel(scale.get())).wait();
        std::cout << *out << '\n';
        clSVMFree(context, out);
    }
}

} // namespace

// It ends without running static destructors. Those of Boost.Compute's defaults come after Oclgrind's own,
// and crash.
int main(int argc, char** argv) {
    int status = 0;
    try {
        print_case(argv[1], {argv + 2, argv + argc});
    } catch (const clembed::Error& error) {
        std::cerr << error.what() << '\n';
        status = 1;
    }
    std::cout.flush();
    std::_Exit(status);
}
