#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

namespace chemin {

/// Reads a file piece by piece. It may be a pipe or packed by gzip or bzip2, and `-` is standard input. Failures throw
/// `Error`.
class TextStream {
public:
    explicit TextStream(const std::filesystem::path& path);
    /// The same from memory, which must outlive it.
    TextStream(std::string_view bytes, std::string name);
    ~TextStream();
    TextStream(const TextStream&) = delete;
    TextStream& operator=(const TextStream&) = delete;

    /// `.gz`, `.bz2` or empty.
    std::string_view packing() const { return packing_; }

    /// Appends `bytes` more to `text`. Returns false if the file ends before that. An empty file is a failure.
    bool read(std::string& text, std::size_t bytes);
    /// How much of the file has been read, from 0 to 1. Nothing for a pipe.
    std::optional<double> fraction() const;

private:
    struct Chain;

    void choose_unpacker();

    std::filesystem::path path_;
    std::unique_ptr<Chain> chain_;
    std::string_view packing_;
};

}  // namespace chemin
