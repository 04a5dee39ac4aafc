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
    ~MappedFile();
    MappedFile(const MappedFile&) = delete;
    MappedFile& operator=(const MappedFile&) = delete;

    std::span<const std::byte> bytes() const { return bytes_; }

    /// Gives back the memory of the pages that were read. They come again when they are needed.
    void rest() const;

private:
    std::span<const std::byte> bytes_;
};

/// Written beside its target, which it replaces at one instant on `commit`, or never.
class AtomicFile {
public:
    explicit AtomicFile(std::filesystem::path target);
    ~AtomicFile();
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;

    void write(std::span<const std::byte> bytes, std::size_t offset = 0);
    /// Maps all that has been written so far.
    std::shared_ptr<const MappedFile> map() const { return std::make_shared<const MappedFile>(draft_); }
    void commit();

private:
    std::filesystem::path target_;
    std::filesystem::path draft_;
    int descriptor_ = -1;
};

/// Throws `Error` unless `path` is a readable file with something in it.
void require_content(const std::filesystem::path& path);

/// All of a file, which may be a pipe or compressed with gzip.
std::string read_text(const std::filesystem::path& path);

/// Replaces the file at one instant. Throws `Error`.
void write_text(const std::filesystem::path& path, std::string_view text);

}  // namespace chemin
