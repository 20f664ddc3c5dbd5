// CLBlast, clFFT and Boost.Compute in one program that knows nothing of clembed. It checks their results, and
// reports the milliseconds from having a queue until it has them all.
//
//   platform=<text>   a part of the platform's name
//   fft=no            for a driver that cannot compile clFFT's text
#include "command.hpp"
#include "device.hpp"

#include <boost/compute/algorithm/reduce.hpp>
#include <boost/compute/algorithm/sort.hpp>
#include <boost/compute/container/vector.hpp>
#include <clFFT.h>
#include <clblast.h>

#include <algorithm>
#include <cmath>
#include <complex>
#include <numeric>
#include <vector>

namespace {

using namespace bench;
namespace compute = boost::compute;
using Floats = std::vector<float>;

constexpr std::size_t side = 64;
constexpr std::size_t points = 256;

// Small whole numbers, so that sums of products are exact in any order.
Floats pattern(std::size_t count, std::size_t step) {
    Floats values(count);
    for (std::size_t i = 0; i < count; ++i)
        values[i] = static_cast<float>(i * step % 17) - 8;
    return values;
}

template <typename Value>
std::vector<Value> read(const compute::vector<Value>& on_device, compute::command_queue& queue) {
    std::vector<Value> values(on_device.size());
    queue.enqueue_read_buffer(on_device.get_buffer(), 0, values.size() * sizeof(Value), values.data());
    return values;
}

// a * b + 2 * a
Floats multiply_and_add(const Floats& a, const Floats& b, compute::command_queue& queue) {
    const compute::vector<float> left(a, queue), right(b, queue), out(Floats(a.size()), queue);
    require(clblast::Gemm(clblast::Layout::kRowMajor, clblast::Transpose::kNo, clblast::Transpose::kNo, side,
                          side, side, 1.0F, left.get_buffer().get(), 0, side, right.get_buffer().get(), 0,
                          side, 0.0F, out.get_buffer().get(), 0, side,
                          &queue.get()) == clblast::StatusCode::kSuccess,
            "GEMM");
    require(clblast::Axpy(a.size(), 2.0F, left.get_buffer().get(), 0, 1, out.get_buffer().get(), 0, 1,
                          &queue.get()) == clblast::StatusCode::kSuccess,
            "AXPY");
    return read(out, queue);
}

Floats transform(const Floats& signal, compute::command_queue& queue) {
    const compute::vector<float> values(signal, queue);
    cl_mem buffer = values.get_buffer().get();
    clfftSetupData setup;
    clfftPlanHandle plan = 0;
    require(clfftInitSetupData(&setup) == CLFFT_SUCCESS && clfftSetup(&setup) == CLFFT_SUCCESS &&
                clfftCreateDefaultPlan(&plan, queue.get_context(), CLFFT_1D, &points) == CLFFT_SUCCESS &&
                clfftBakePlan(plan, 1, &queue.get(), nullptr, nullptr) == CLFFT_SUCCESS &&
                clfftEnqueueTransform(plan, CLFFT_FORWARD, 1, &queue.get(), 0, nullptr, nullptr, &buffer,
                                      nullptr, nullptr) == CLFFT_SUCCESS,
            "the FFT");
    return read(values, queue);
}

void check_product(const Floats& a, const Floats& b, const Floats& product) {
    for (std::size_t i = 0; i < a.size(); ++i) {
        float sum = 2 * a[i];
        for (std::size_t k = 0; k < side; ++k)
            sum += a[i / side * side + k] * b[k * side + i % side];
        require(product[i] == sum, "the check of GEMM and AXPY");
    }
}

void check_spectrum(const Floats& signal, const Floats& spectrum) {
    for (std::size_t k = 0; k < points; ++k) {
        std::complex<double> sum;
        for (std::size_t i = 0; i < points; ++i)
            sum += std::complex<double>(signal[2 * i], signal[2 * i + 1]) *
                   std::polar(1.0, -2 * std::acos(-1.0) * static_cast<double>(i * k) / points);
        require(std::abs(sum - std::complex<double>(spectrum[2 * k], spectrum[2 * k + 1])) < 0.01,
                "the check of the FFT");
    }
}

void run(const Arguments& arguments) {
    const bool with_fft = arguments["fft"] != "no";
    const compute::device device(testing::devices_of(arguments["platform"]).front());
    const compute::context context(device);
    compute::command_queue queue(context, device);
    const Floats a = pattern(side * side, 3), b = pattern(side * side, 5), signal = pattern(2 * points, 7);
    std::vector<int> keys(10000);
    for (std::size_t i = 0; i < keys.size(); ++i)
        keys[i] = static_cast<int>(i * 7919 % 10007);

    Floats product, spectrum;
    std::vector<int> sorted;
    int sum = 0;
    const double time = milliseconds([&] {
        product = multiply_and_add(a, b, queue);
        if (with_fft)
            spectrum = transform(signal, queue);
        compute::vector<int> values(keys, queue);
        compute::sort(values.begin(), values.end(), queue);
        compute::reduce(values.begin(), values.end(), &sum, queue);
        sorted = read(values, queue);
    });

    check_product(a, b, product);
    if (with_fft)
        check_spectrum(signal, spectrum);
    std::sort(keys.begin(), keys.end());
    require(sorted == keys && sum == std::accumulate(keys.begin(), keys.end(), 0),
            "the check of sort and reduce");
    report_number("result_ms", time);
}

} // namespace

int main(int argc, char** argv) {
    return run_command(argc, argv, run);
}
