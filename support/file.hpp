#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>

struct gzFile_s;

namespace chemin {

/// A whole file, mapped read-only.
class MappedFile {
public:
    /// Throws `Error` if the file is missing, unreadable or empty.
    explicit MappedFile(const std::filesystem::path& path);
    /// The same for a file that is open for reading. `path` only names it in errors.
    MappedFile(int descriptor, const std::filesystem::path& path);
    ~MappedFile();
    MappedFile(const MappedFile&) = delete;
    MappedFile& operator=(const MappedFile&) = delete;

    std::span<const std::byte> bytes() const { return bytes_; }

    /// Drops the pages that were read from this process's memory. They are faulted in again on the next access.
    void release_pages() const;

private:
    /// Returns 0, or the error's number.
    int map(int descriptor);

    std::span<const std::byte> bytes_;
};

/// Writes a temporary file beside the target, and renames it over the target on `commit`. Without a commit, the target
/// stays as it was. Failures throw `Error`.
class AtomicFile {
public:
    /// In the place of a target: the file gets no name in this folder, and lasts only while it is open or mapped. It
    /// cannot be committed.
    struct Unnamed {
        std::filesystem::path folder;
    };

    explicit AtomicFile(std::filesystem::path target);
    explicit AtomicFile(const Unnamed& unnamed);
    ~AtomicFile();
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;

    void write(std::span<const std::byte> bytes, std::size_t offset = 0);
    /// Maps all that has been written so far. Call it after a `write` and before `commit`.
    std::shared_ptr<const MappedFile> map() const { return std::make_shared<const MappedFile>(descriptor_, target_); }
    void commit();

private:
    std::filesystem::path target_;
    std::filesystem::path temporary_;
    int descriptor_ = -1;
};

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

/// Replaces the file atomically. Throws `Error`.
void write_text(const std::filesystem::path& path, std::string_view text);

}  // namespace chemin
