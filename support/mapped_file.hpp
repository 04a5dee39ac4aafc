#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>

namespace chemin {

/// A whole file, mapped read-only.
///
/// Renaming another file over it is harmless. Writing into it, as `cp` does, changes the bytes under their readers.
class MappedFile {
public:
    /// Throws `Error` if the file is missing, unreadable or empty.
    explicit MappedFile(const std::filesystem::path& path);
    /// The same for a file that this process is writing. `path` only names it in errors.
    MappedFile(int descriptor, const std::filesystem::path& path);
    ~MappedFile();
    MappedFile(const MappedFile&) = delete;
    MappedFile& operator=(const MappedFile&) = delete;

    std::span<const std::byte> bytes() const { return bytes_; }

    /// Drops the pages that were read from this process's memory. They are faulted in again on the next access.
    void release_pages() const;

    /// What tells that a file has been written to.
    struct Stamp {
        std::int64_t size = 0;
        std::int64_t nanoseconds = 0;  ///< Of the last write.

        bool operator==(const Stamp&) const = default;
    };
    /// These three need a file that was opened by its path.
    Stamp stamp() const;
    Stamp first_stamp() const { return first_stamp_; }
    /// One line that tells the user what writing into the file has done.
    const std::string& complaint_of_change() const { return complaint_; }

    /// From now on, a crash while any mapped file has been written to ends the process with that file's complaint.
    static void explain_crashes();

private:
    /// Returns 0, or the error's number.
    int map(int descriptor);

    std::span<const std::byte> bytes_;
    int descriptor_ = -1;
    Stamp first_stamp_;
    std::string complaint_;
};

}  // namespace chemin
