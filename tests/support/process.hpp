// What surrounds a load: environment variables, files and standard streams.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <functional>
#include <sstream>
#include <stdexcept>
#include <string>
#include <utility>

#include <fcntl.h>
#include <unistd.h>

namespace testing {

namespace fs = std::filesystem;

/// Sets an environment variable for as long as it lives, and then removes it.
class Variable {
public:
    Variable(std::string name, const std::string& value) : name_(std::move(name)) {
        setenv(name_.c_str(), value.c_str(), 1);
    }
    Variable(const Variable&) = delete;
    Variable& operator=(const Variable&) = delete;
    ~Variable() { unsetenv(name_.c_str()); }

private:
    std::string name_;
};

struct Scratch {
    Scratch() {
        std::string pattern = fs::temp_directory_path() / "clembed-test-XXXXXX";
        if (mkdtemp(pattern.data()) == nullptr)
            throw std::runtime_error("cannot create " + pattern);
        path = pattern;
    }
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() {
        std::error_code ignored;
        fs::remove_all(path, ignored);
    }

    fs::path path;
};

inline std::string content_of(const fs::path& path) {
    std::ostringstream content;
    content << std::ifstream(path, std::ios::binary).rdbuf();
    return content.str();
}

/// What the process writes to `stream` during `action`, drivers included.
inline std::string output_of(std::FILE* stream, const std::function<void()>& action) {
    struct Redirection {
        std::FILE* stream;
        int saved;
        ~Redirection() {
            std::fflush(stream);
            dup2(saved, fileno(stream));
            close(saved);
        }
    };
    const Scratch scratch;
    const fs::path file = scratch.path / "output";
    {
        std::fflush(stream);
        const Redirection redirection{stream, dup(fileno(stream))};
        const int descriptor = open(file.c_str(), O_WRONLY | O_CREAT, 0600);
        dup2(descriptor, fileno(stream));
        close(descriptor);
        action();
    }
    return content_of(file);
}

} // namespace testing
