#pragma once

#include <optional>
#include <ostream>

#include "support/atomic_file.hpp"

namespace chemin {

/// Where a command's text goes: to a stream, or into a file that appears at one instant. Throws `Error`.
class OutputFile {
public:
    /// An empty `path` means `out`.
    OutputFile(const std::filesystem::path& path, std::ostream& out);

    /// Text that is appended here is written by the next `flush`.
    std::string text;

    /// Nothing if `path` is empty.
    static std::optional<OutputFile> if_named(const std::filesystem::path& path, std::ostream& out) {
        if (path.empty()) return std::nullopt;
        return std::optional<OutputFile>{std::in_place, path, out};
    }

    void flush();
    /// Flushes if enough has gathered.
    void spill();
    /// Writes the text, and then `last`.
    void finish(std::string_view last = {});

private:
    std::ostream& out_;
    std::optional<AtomicFile> file_;
    std::size_t file_size_ = 0;
};

}  // namespace chemin
