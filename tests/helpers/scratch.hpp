#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>

#include "support/error.hpp"

namespace chemin::test {

/// A folder that goes away with all in it.
class Scratch {
public:
    Scratch() : folder_{(std::filesystem::temp_directory_path() / "chemin-test-XXXXXX").string()} {
        if (mkdtemp(folder_.data()) == nullptr) throw Error{"cannot make " + folder_};
    }

    ~Scratch() { std::filesystem::remove_all(folder_); }
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;

    std::string path(const std::string& name) const { return folder_ + '/' + name; }

    std::string write(const std::string& name, std::string_view content) const {
        std::ofstream{path(name), std::ios::binary} << content;
        return path(name);
    }

    std::string read(const std::string& name) const {
        std::ifstream file{path(name), std::ios::binary};
        return {std::istreambuf_iterator<char>{file}, {}};
    }

    std::ptrdiff_t file_count() const { return std::distance(std::filesystem::directory_iterator{folder_}, {}); }

private:
    std::string folder_;
};

}  // namespace chemin::test
