#pragma once

#include <cerrno>
#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "support/error.hpp"

struct gzFile_s;

namespace chemin {

/// Says that `action`, such as `read`, has failed with the system's error `code`.
Error system_failure(const std::filesystem::path& path, std::string_view action, int code = errno);

/// Where a chain of symbolic links ends, even if nothing is there yet.
std::filesystem::path behind_links(std::filesystem::path path);

/// Throws `Error` unless `path` is a readable, non-empty regular file.
void require_content(const std::filesystem::path& path);

/// Reads a file piece by piece. It may be a pipe or compressed with gzip, and `-` is standard input. Failures throw
/// `Error`.
class TextStream {
public:
    explicit TextStream(const std::filesystem::path& path);

    /// Appends `bytes` more to `text`. Returns false if the file ends before that. An empty file is a failure.
    bool read(std::string& text, std::size_t bytes);
    /// How much of the file has been read, from 0 to 1. Nothing for a pipe.
    std::optional<double> fraction() const;

private:
    std::filesystem::path path_;
    std::unique_ptr<gzFile_s, int (*)(gzFile_s*)> file_;
};

/// All of a `TextStream`.
std::string read_text(const std::filesystem::path& path);

}  // namespace chemin
