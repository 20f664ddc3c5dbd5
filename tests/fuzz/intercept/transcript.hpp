// Answers, written so that two runs can be compared.
#pragma once

#include <CL/cl.h>

#include <algorithm>
#include <cstring>
#include <functional>
#include <sstream>
#include <string>
#include <vector>

class Transcript {
public:
    using Query = std::function<cl_int(size_t size, void* value, size_t* size_out)>;

    std::string text() const { return out_.str(); }

    /// Makes ask() pass over a query.
    void distrust(cl_uint name) { unreliable_.push_back(name); }

    template <typename... Values>
    void say(const Values&... values) {
        ((out_ << values << ' '), ...) << '\n';
    }

    void introduce(const void* handle) { names_.push_back(handle); }

    // Addresses differ from run to run, so a handle is named by its place in the order of creation.
    std::string name_of(const void* handle) const {
        const auto place = std::find(names_.rbegin(), names_.rend(), handle);
        return place == names_.rend() ? "unknown" : "#" + std::to_string(names_.rend() - place);
    }

    // Asks as hosts do: for the size, with too little room, and then for the value.
    void ask(const char* what, cl_uint name, const Query& query, bool gives_handles = false) {
        if (std::find(unreliable_.begin(), unreliable_.end(), name) != unreliable_.end())
            return;
        std::size_t size = 0;
        if (const cl_int status = query(0, nullptr, &size); status != CL_SUCCESS)
            return say(what, name, "fails", status);
        std::string value(size, '\0');
        const cl_int cramped = size > 1 ? query(size - 1, value.data(), nullptr) : 0;
        const cl_int status = size > 0 ? query(size, value.data(), nullptr) : 0;
        out_ << what << ' ' << name << ' ' << size << ' ' << cramped << ' ' << status << ' ';
        for (std::size_t at = 0; gives_handles && at < size; at += sizeof(void*)) {
            const void* handle = nullptr;
            std::memcpy(&handle, &value[at], sizeof handle);
            out_ << name_of(handle);
        }
        for (const char c : gives_handles ? std::string() : value)
            out_ << (c >= ' ' && c <= '~' ? std::string(1, c) : '\\' + std::to_string(c));
        out_ << '\n';
    }

private:
    std::ostringstream out_;
    std::vector<const void*> names_;
    std::vector<cl_uint> unreliable_;
};
