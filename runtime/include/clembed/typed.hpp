// What the classes in <target>_typed.hpp are built from. docs/typed.md is the reference.
//
// Each argument of a kernel becomes a parameter of one of the classes below, which converts only from what
// fits. Its template argument `Name` is an incomplete struct with the argument's name, so that the compiler's
// message says which argument is wrong.
#pragma once

#include <clembed/clembed.hpp>
#include <clembed/typed.h>

#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

// Where a template is used, GCC would warn of each global of the host's that has the name of a parameter
// here.
#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wshadow"
#endif

namespace clembed {

/// For a `local` pointer: how many bytes each work-group gets.
struct LocalBytes {
    std::size_t size;
};

/// For a `global` or `constant` pointer: shared virtual memory, in place of a buffer.
template <typename Element>
struct SvmPointer {
    Element* pointer;
};

template <typename Element>
SvmPointer(Element*) -> SvmPointer<Element>;

namespace detail {

template <typename...>
inline constexpr bool never = false;

/// The calls of a host that links the OpenCL loader.
struct LinkedCalls {
    static cl_int set(cl_kernel kernel, cl_uint index, std::size_t size, const void* value) {
        return clSetKernelArg(kernel, index, size, value);
    }

    /// A template, so that only a host that uses SVM needs a loader of OpenCL 2.0.
    template <typename Name>
    static cl_int set_svm([[maybe_unused]] cl_kernel kernel, [[maybe_unused]] cl_uint index,
                          [[maybe_unused]] const void* pointer) {
#ifdef CL_VERSION_2_0
        return clSetKernelArgSVMPointer(kernel, index, pointer);
#else
        static_assert(never<Name>, "an SvmPointer needs a CL_TARGET_OPENCL_VERSION of 200 or more");
        return CL_INVALID_OPERATION;
#endif
    }
};

/// The calls under NO_LINK_OPENCL.
struct ResolvedCalls {
    static cl_int set(cl_kernel kernel, cl_uint index, std::size_t size, const void* value) {
        return clembed_set_kernel_arg(kernel, index, size, value);
    }

    template <typename Name>
    static cl_int set_svm(cl_kernel kernel, cl_uint index, const void* pointer) {
        return clembed_set_kernel_arg_svm_pointer(kernel, index, pointer);
    }
};

/// Whether a host's value of the type `Given` has the bytes that a kernel expects of a `Wanted`.
template <typename Name, typename Wanted, typename Given>
constexpr bool fits() {
    if constexpr (std::is_same_v<Wanted, Given>)
        return true;
    else if constexpr (numbers_in<Wanted>() == 0 && (std::is_class_v<Given> || std::is_union_v<Given>))
        return Layout<Wanted>::template matches<Given>() && std::is_trivially_copyable_v<Given>;
    else
        return std::is_scalar_v<Wanted> && std::is_scalar_v<Given> &&
               numbers_in<Wanted>() == numbers_in<Given>();
}

/// A number, a vector, an enum or a struct.
template <typename Calls, typename Name, typename Type>
class Value {
public:
    Value() { static_assert(never<Name>, "this argument of the kernel is missing"); }

    template <typename Given>
    Value(const Given& given) {
        static_assert(fits<Name, Type, Given>(), "this argument of the kernel has another type");
        if constexpr (sizeof(Given) == sizeof(Type))
            std::memcpy(bytes_, &given, sizeof bytes_);
    }

    /// Lets a literal such as 1024 stand for a `long` or a `ulong`.
    template <typename Wide = Type,
              typename = std::enable_if_t<std::is_integral_v<Wide> && sizeof(Wide) == 8>, typename Int,
              typename = std::enable_if_t<std::is_same_v<Int, int>>>
    Value(Int&& literal) : Value(static_cast<Wide>(literal)) {}

    cl_int set(cl_kernel kernel, cl_uint index) const {
        return Calls::set(kernel, index, sizeof bytes_, bytes_);
    }

private:
    alignas(Type) unsigned char bytes_[sizeof(Type)];
};

template <int Rank>
struct Preference : Preference<Rank - 1> {};
template <>
struct Preference<0> {};

template <typename Raw, typename Given, typename Result = Raw>
using IfGives = std::enable_if_t<std::is_convertible_v<Given, Raw>, Result>;

/// The ways in which a wrapper hands out its handle: by conversion, by get(), as opencl.hpp's objects do, and
/// as Boost.Compute's containers do.
template <typename Name, typename Raw, typename Given>
IfGives<Raw, const Given&> handle_of(const Given& given, Preference<4> /*rank*/) {
    return given;
}

template <typename Name, typename Raw, typename Given>
auto handle_of(const Given& given, Preference<3> /*rank*/) -> IfGives<Raw, decltype(given.get())> {
    return given.get();
}

template <typename Name, typename Raw, typename Given>
auto handle_of(const Given& given, Preference<2> /*rank*/) -> IfGives<Raw, decltype(given())> {
    return given();
}

template <typename Name, typename Raw, typename Given>
auto handle_of(const Given& given, Preference<1> /*rank*/)
    -> IfGives<Raw, decltype(given.get_buffer().get())> {
    return given.get_buffer().get();
}

template <typename Name, typename Raw, typename Given>
Raw handle_of(const Given& /*given*/, Preference<0> /*rank*/) {
    static_assert(never<Name, Raw, Given>,
                  "this argument of the kernel needs an OpenCL object, such as a cl_mem. For shared virtual "
                  "memory, pass a clembed::SvmPointer");
    return nullptr;
}

/// An image, a pipe, a sampler or a queue.
template <typename Calls, typename Name, typename Raw>
class Handle {
public:
    Handle() { static_assert(never<Name>, "this argument of the kernel is missing"); }

    template <typename Given>
    Handle(const Given& given) : handle_(handle_of<Name, Raw>(given, Preference<4>())) {}

    cl_int set(cl_kernel kernel, cl_uint index) const {
        return Calls::set(kernel, index, sizeof(Raw), &handle_);
    }

private:
    Raw handle_;
};

/// A `global` or `constant` pointer. `Element` is void if the host has no type for what it points to.
template <typename Calls, typename Name, typename Element>
class Buffer {
public:
    Buffer() { static_assert(never<Name>, "this argument of the kernel is missing"); }

    template <typename Given>
    Buffer(const Given& given) : buffer_(handle_of<Name, cl_mem>(given, Preference<4>())) {}

    template <typename Given>
    Buffer(const SvmPointer<Given>& given)
        : pointer_(given.pointer), set_svm_(&Calls::template set_svm<Name>) {
        if constexpr (!std::is_void_v<Element> && !std::is_void_v<Given>)
            static_assert(fits<Name, Element, std::remove_cv_t<Given>>(),
                          "this argument of the kernel points to another type");
    }

    cl_int set(cl_kernel kernel, cl_uint index) const {
        return set_svm_ != nullptr ? set_svm_(kernel, index, pointer_)
                                   : Calls::set(kernel, index, sizeof(cl_mem), &buffer_);
    }

private:
    cl_mem buffer_ = nullptr;
    const void* pointer_ = nullptr;
    cl_int (*set_svm_)(cl_kernel, cl_uint, const void*) = nullptr;
};

/// A `local` pointer.
template <typename Calls, typename Name>
class Local {
public:
    Local() { static_assert(never<Name>, "this argument of the kernel is missing"); }

    Local(LocalBytes bytes) : size_(bytes.size) {}

    template <typename Given>
    Local(const Given& /*given*/) {
        static_assert(never<Name, Given>,
                      "this argument of the kernel is local memory: pass clembed::LocalBytes");
    }

    cl_int set(cl_kernel kernel, cl_uint index) const { return Calls::set(kernel, index, size_, nullptr); }

private:
    std::size_t size_ = 0;
};

/// What the generated header knows of a kernel.
struct Signature {
    const char* kernel;
    cl_uint argument_count;
    std::uint64_t program; ///< A digest of all the signatures and layouts of its program.
};

} // namespace detail

/// The base of every generated kernel. It owns one reference to a cl_kernel.
class Kernel {
public:
    Kernel() noexcept = default;
    Kernel(Kernel&& other) noexcept : kernel_(other.release()) {}
    Kernel& operator=(Kernel&& other) noexcept;
    Kernel(const Kernel&) = delete;
    Kernel& operator=(const Kernel&) = delete;
    ~Kernel();

    cl_kernel get() const noexcept { return kernel_; }
    /// Hands the reference to the caller, who must call clReleaseKernel.
    [[nodiscard]] cl_kernel release() noexcept { return std::exchange(kernel_, nullptr); }

protected:
    /// Both throw Error if the program lacks the kernel, or is known to give it another signature.
    Kernel(const Program& program, const detail::Signature& signature);
    Kernel(cl_program program, const detail::Signature& signature);

    template <typename Argument>
    void set_argument(cl_uint index, const char* name, const Argument& argument) const {
        if (const cl_int status = argument.set(kernel_, index); status != CL_SUCCESS)
            fail_to_set(name, status);
    }

private:
    [[noreturn]] void fail_to_set(const char* argument, cl_int status) const;

    cl_kernel kernel_ = nullptr;
};

} // namespace clembed

#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif
