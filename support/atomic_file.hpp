#pragma once

#include <filesystem>
#include <memory>

#include "support/mapped_file.hpp"

namespace chemin {

/// Writes a draft beside the target, and puts it in the target's place on `commit`, with the target's owner and
/// permissions. A symbolic link is followed. Without a commit, the target stays as it was. Failures throw `Error`.
class AtomicFile {
public:
    /// In the place of a target: the file gets no name in this folder, and lasts only while it is open or mapped. It
    /// cannot be committed.
    struct Unnamed {
        std::filesystem::path folder;
    };

    explicit AtomicFile(const std::filesystem::path& target);
    explicit AtomicFile(const Unnamed& unnamed);
    ~AtomicFile();
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;

    void write(std::span<const std::byte> bytes, std::size_t offset = 0);
    /// Maps all that has been written so far. Call it after a `write` and before `commit`.
    std::shared_ptr<const MappedFile> map() const { return std::make_shared<const MappedFile>(descriptor_, target_); }
    void commit();

private:
    void inherit_access() const;

    std::filesystem::path target_;
    std::filesystem::path draft_;  ///< Empty while the draft has no name.
    int descriptor_ = -1;
};

/// Replaces the file atomically. Throws `Error`.
void write_text(const std::filesystem::path& path, std::string_view text);

}  // namespace chemin
