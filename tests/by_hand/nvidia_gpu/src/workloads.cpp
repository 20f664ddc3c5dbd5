// Whole kernels, compared and timed: throughput.cl, patterns.cl, and those that darktable.txt lists.
#include "comparison.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <iterator>
#include <random>
#include <sstream>
#include <utility>

namespace {

// Like a photograph: smooth light, hard edges, clipped highlights and noise.
std::vector<float> scene(size_t width, size_t height) {
    std::mt19937 dice(1);
    std::uniform_real_distribution<float> noise(0, 0.02F);
    std::vector<float> pixels;
    for (size_t row = 0; row < height; ++row) {
        for (size_t column = 0; column < width; ++column) {
            const float x = static_cast<float>(column) / static_cast<float>(width);
            const float y = static_cast<float>(row) / static_cast<float>(height);
            const float light = (column / 97 + row / 61) % 3 == 0 ? 0.15F : 0.3F + 0.9F * x * y;
            for (const float phase : {0.0F, 2.0F, 4.0F})
                pixels.push_back(light * (0.7F + 0.3F * std::sin(9 * x + 5 * y * phase + phase)) +
                                 noise(dice));
            pixels.push_back(1);
        }
    }
    return pixels;
}

std::vector<float> as_lab(std::vector<float> pixels) {
    for (size_t i = 0; i < pixels.size(); i += 4) {
        const float red = std::cbrt(pixels[i]);
        const float green = std::cbrt(pixels[i + 1]);
        const float blue = std::cbrt(pixels[i + 2]);
        pixels[i] = 116 * green - 16;
        pixels[i + 1] = 200 * (red - green);
        pixels[i + 2] = 150 * (green - blue);
    }
    return pixels;
}

std::vector<float> as_mosaic(const std::vector<float>& pixels, size_t width) {
    std::vector<float> mosaic(pixels.size() / 4);
    for (size_t i = 0; i < mosaic.size(); ++i)
        mosaic[i] = pixels[4 * i + i % 2 + i / width % 2];
    return mosaic;
}

std::vector<float> tone_curve() {
    std::vector<float> curve(65536);
    for (size_t i = 0; i < curve.size(); ++i)
        curve[i] = std::pow(static_cast<float>(i) / 65535, 0.6F);
    return curve;
}

// Where a lens takes each pixel's red, green and blue from.
std::vector<float> distortion(size_t width, size_t height) {
    std::vector<float> places;
    for (size_t row = 0; row < height; ++row)
        for (size_t column = 0; column < width; ++column)
            for (const float zoom : {0.98F, 0.981F, 0.982F})
                places.insert(places.end(),
                              {zoom * static_cast<float>(column) + 1, zoom * static_cast<float>(row) + 1});
    return places;
}

// The words of darktable.txt that stand for an argument.
std::map<std::string, Argument> named_arguments(size_t width, size_t height) {
    const std::vector<float> pixels = scene(width, height);
    const SharedBytes rgb = bytes_of(pixels);
    const SharedBytes raw = bytes_of(as_mosaic(pixels, width));
    const auto image = [&](cl_channel_order order, const SharedBytes& bytes, bool is_result) {
        return Image{CL_MEM_OBJECT_IMAGE2D, {order, CL_FLOAT}, {width, height, 1}, bytes, is_result};
    };
    const auto number = [](size_t value) { return Value{bytes_of(std::vector{static_cast<cl_int>(value)})}; };
    return {{"rgb", image(CL_RGBA, rgb, false)},
            {"lab", image(CL_RGBA, bytes_of(as_lab(pixels)), false)},
            {"raw", image(CL_R, raw, false)},
            {"curve", Image{CL_MEM_OBJECT_IMAGE2D, {CL_R, CL_FLOAT}, {256, 256, 1}, bytes_of(tone_curve())}},
            {"out", image(CL_RGBA, zeros(rgb->size()), true)},
            {"out1", image(CL_R, zeros(raw->size()), true)},
            {"[rgb]", Buffer{rgb}},
            {"[raw]", Buffer{raw}},
            {"[out]", Buffer{rgb, true}},
            {"[out1]", Buffer{raw, true}},
            {"[lens]", Buffer{bytes_of(distortion(width, height))}},
            {"[xtrans]", Buffer{bytes_of(Bytes{1, 1, 0, 1, 1, 2, 1, 1, 2, 1, 1, 0, 2, 0, 1, 0, 2, 1,
                                               1, 1, 2, 1, 1, 0, 1, 1, 0, 1, 1, 2, 0, 2, 1, 2, 0, 1})}},
            {"W", number(width)},
            {"H", number(height)},
            {"bayer", number(0x94949494)}};
}

// "1,2" is two ints, and "1.0,2" two floats.
SharedBytes numbers_in(std::string list) {
    std::replace(list.begin(), list.end(), ',', ' ');
    std::istringstream stream(list);
    if (list.find('.') != list.npos)
        return bytes_of(std::vector<float>(std::istream_iterator<float>(stream), {}));
    return bytes_of(std::vector<cl_int>(std::istream_iterator<cl_int>(stream), {}));
}

void add_word(Launch& launch, const std::string& word, const std::map<std::string, Argument>& named) {
    if (const auto found = named.find(word); found != named.end())
        launch.arguments.push_back(found->second);
    else if (word == "columns" || word == "rows")
        launch = {launch.kernel, {}, {launch.grid[word == "rows" ? 1 : 0], 1, 1}, {16, 1, 1}};
    else if (word == "strips")
        launch.group = {64, 1, 1};
    else if (word.rfind("local:", 0) == 0)
        launch.arguments.emplace_back(Local{std::stoul(word.substr(6))});
    else if (word.rfind("char:", 0) == 0)
        launch.arguments.emplace_back(
            Value{bytes_of(std::vector{static_cast<char>(std::stoi(word.substr(5)))})});
    else if (word.front() == '[')
        launch.arguments.emplace_back(Buffer{numbers_in(word.substr(1))});
    else
        launch.arguments.emplace_back(Value{numbers_in(word)});
}

} // namespace

void compare_throughput(Comparison& comparison) {
    const size_t width = comparison.settings().width;
    const Buffer values{bytes_of(as_mosaic(scene(width, width), width)), true};
    comparison.open(comparison.settings().tests / "bench/throughput.cl");
    for (const std::string& kernel : comparison.kernel_names()) {
        comparison.compare_and_time({kernel, {values}, {width * width, 1, 1}, {256, 1, 1}},
                                    floats_within(1e-4));
    }
}

void compare_patterns(Comparison& comparison) {
    const size_t width = comparison.settings().width;
    const SharedBytes values = bytes_of(as_mosaic(scene(width, width), width));
    const std::vector<Argument> arguments{Buffer{zeros(values->size()), true}, Buffer{values},
                                          Value{bytes_of(std::vector{static_cast<cl_int>(width)})}};
    comparison.open(comparison.settings().tests / "by_hand/nvidia_gpu/kernels/patterns.cl");
    for (const std::string& kernel : comparison.kernel_names())
        comparison.compare_and_time({kernel, arguments, {width / 4, width / 4, 1}, {16, 16, 1}},
                                    floats_within(1e-4));
}

void compare_darktable(Comparison& comparison) {
    const Settings& settings = comparison.settings();
    const Sizes grid{settings.width, settings.width * 3 / 4, 1};
    const std::map<std::string, Argument> named = named_arguments(grid[0], grid[1]);
    std::ifstream table(settings.tests / "by_hand/nvidia_gpu/darktable.txt");
    for (std::string line; std::getline(table, line);) {
        std::istringstream words(line);
        std::string program;
        Launch launch{{}, {}, grid, {16, 16, 1}};
        if (!(words >> program >> launch.kernel) || program.front() == '#')
            continue;
        std::string channels = "rgba";
        for (std::string word; words >> word;) {
            if (word.rfind("sets:", 0) == 0)
                channels = word.substr(5);
            else
                add_word(launch, word, named);
        }
        // darktable tells the two apart, since its kernels for NVIDIA hold PTX.
        const bool is_nvidia = settings.device.find("NVIDIA") != std::string::npos;
        comparison.open(settings.darktable / (program + ".cl"),
                        is_nvidia ? "-DNVIDIA=1 -DNVIDIA_SM_20=1" : "");
        comparison.compare_and_time(std::move(launch), floats_within(1e-4, channels));
    }
}
