#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <span>
#include <string>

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

/// Reads a whole file, which may be a pipe or compressed with gzip. Throws `Error` if it is unreadable or empty.
std::string read_text(const std::filesystem::path& path);

/// Replaces the file atomically. Throws `Error`.
void write_text(const std::filesystem::path& path, std::string_view text);

}  // namespace chemin
