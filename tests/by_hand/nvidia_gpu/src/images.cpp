// Every image function, on each kind of image, in each format that the device lists, with each sampler.
#include "comparison.hpp"

#include <ios>
#include <random>
#include <sstream>

namespace {

constexpr size_t image_items = 256;
constexpr size_t colors_per_item = 32; // As in images.cl.

struct Shape {
    const char* name;
    cl_mem_object_type type;
    Sizes region;
};

constexpr std::array<Shape, 6> shapes{{{"image1d_t", CL_MEM_OBJECT_IMAGE1D, {12, 1, 1}},
                                       {"image1d_buffer_t", CL_MEM_OBJECT_IMAGE1D_BUFFER, {12, 1, 1}},
                                       {"image1d_array_t", CL_MEM_OBJECT_IMAGE1D_ARRAY, {12, 5, 1}},
                                       {"image2d_t", CL_MEM_OBJECT_IMAGE2D, {12, 5, 1}},
                                       {"image2d_array_t", CL_MEM_OBJECT_IMAGE2D_ARRAY, {12, 5, 3}},
                                       {"image3d_t", CL_MEM_OBJECT_IMAGE3D, {12, 5, 3}}}};

std::vector<cl_image_format> formats_of(cl_context context, const Shape& shape, cl_mem_flags access) {
    std::vector<cl_image_format> formats(1024);
    cl_uint count = 0;
    check(clGetSupportedImageFormats(context, access, shape.type, 1024, formats.data(), &count),
          "clGetSupportedImageFormats");
    formats.resize(count);
    return formats;
}

// The end of the names of the functions that take this format.
std::string suffix_for(const cl_image_format& format) {
    const cl_channel_type type = format.image_channel_data_type;
    if (type >= CL_SIGNED_INT8 && type <= CL_SIGNED_INT32)
        return "i";
    return type >= CL_UNSIGNED_INT8 && type <= CL_UNSIGNED_INT32 ? "ui" : "f";
}

// Enough for any format. Bit 6 of each byte is clear, so that no half or float is infinite or NaN.
SharedBytes random_pixels(const Shape& shape) {
    std::mt19937 dice(shape.type);
    Bytes bytes(shape.region[0] * shape.region[1] * shape.region[2] * 16);
    for (unsigned char& byte : bytes)
        byte = static_cast<unsigned char>(dice() & 0xBFU);
    return bytes_of(bytes);
}

std::vector<Sampler> samplers_for(const std::string& suffix) {
    std::vector<Sampler> samplers;
    for (const cl_bool normalized : {CL_FALSE, CL_TRUE}) {
        const cl_addressing_mode last = normalized ? CL_ADDRESS_MIRRORED_REPEAT : CL_ADDRESS_CLAMP;
        for (cl_addressing_mode addressing = CL_ADDRESS_NONE; addressing <= last; ++addressing) {
            samplers.push_back({normalized, addressing, CL_FILTER_NEAREST});
            if (suffix == "f")
                samplers.push_back({normalized, addressing, CL_FILTER_LINEAR});
        }
    }
    return samplers;
}

std::string describe(const cl_image_format& format, const Sampler* sampler = nullptr) {
    std::ostringstream text;
    text << std::hex << "order " << format.image_channel_order << " type " << format.image_channel_data_type;
    if (sampler != nullptr)
        text << " sampler " << sampler->normalized << ' ' << sampler->addressing << ' ' << sampler->filter;
    return text.str();
}

Buffer colors() {
    return {zeros(image_items * colors_per_item * sizeof(cl_uint4)), true};
}

void compare_reads(Comparison& comparison, const Shape& shape, const cl_image_format& format) {
    const std::string suffix = suffix_for(format);
    const std::string ending = suffix + "_" + shape.name;
    const Image image{shape.type, format, shape.region, random_pixels(shape)};
    const Sizes grid{image_items, 1, 1};
    const Sizes group{64, 1, 1};
    comparison.compare({"unsampled_" + ending, {colors(), image}, grid, group}, {}, describe(format));
    if (shape.type == CL_MEM_OBJECT_IMAGE1D_BUFFER)
        return;
    comparison.compare({"constant_" + ending, {colors(), image}, grid, group}, {}, describe(format));
    for (const Sampler& sampler : samplers_for(suffix)) {
        const std::vector<cl_int> traits{
            {sampler.normalized == CL_TRUE, sampler.addressing == CL_ADDRESS_NONE,
             sampler.normalized == CL_FALSE && sampler.filter == CL_FILTER_NEAREST, 0}};
        comparison.compare(
            {"argument_" + ending, {colors(), image, sampler, Value{bytes_of(traits)}}, grid, group}, {},
            describe(format, &sampler));
    }
}

void compare_writes(Comparison& comparison, const Shape& shape, const cl_image_format& format) {
    const Image image{shape.type, format, shape.region, random_pixels(shape), true};
    comparison.compare({"write_" + suffix_for(format) + "_" + shape.name, {colors(), image}, shape.region},
                       {}, describe(format));
}

} // namespace

void compare_images(Comparison& comparison) {
    comparison.open(comparison.settings().tests / "by_hand/nvidia_gpu/kernels/images.cl");
    for (const Shape& shape : shapes) {
        for (const cl_image_format& format : formats_of(comparison.context(), shape, CL_MEM_READ_ONLY))
            compare_reads(comparison, shape, format);
        for (const cl_image_format& format : formats_of(comparison.context(), shape, CL_MEM_WRITE_ONLY))
            compare_writes(comparison, shape, format);
    }
    const Shape& plane = shapes[3];
    const Image first{plane.type, {CL_RGBA, CL_FLOAT}, plane.region, random_pixels(plane)};
    const Image second{plane.type, {CL_RGBA, CL_UNORM_INT8}, plane.region, random_pixels(plane)};
    const Sampler sampler{CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_LINEAR};
    for (const char* kernel : {"passed_on", "called"})
        comparison.compare({kernel, {colors(), first, second, sampler}, {image_items, 1, 1}, {64, 1, 1}});
}
