#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "support/atomic_file.hpp"
#include "support/file.hpp"

namespace chemin {

/// Thrown for a map file that has been written to since it was opened.
class ChangedFile : public Error {
public:
    using Error::Error;
};

/// The container of a map file: a header, the sections, and a table of their names and checksums.
class SectionFile {
public:
    static constexpr std::uint32_t kFormatVersion = 2;  ///< What is written. All earlier ones are read too.

    struct Section {
        std::string name;
        std::span<const std::byte> bytes;
        std::uint64_t checksum = 0;
    };

    /// Whether the file starts with the magic bytes of a map file.
    static bool recognises(const std::filesystem::path& path);

    /// Checks the header and the bounds of the sections, and reads none of them. Throws `Error`.
    explicit SectionFile(const std::filesystem::path& path);

    /// Reads every section, and throws `Error` if its checksum differs.
    void verify() const;

    /// Throws `ChangedFile` unless the sections still hold what they held on opening. That takes one system call,
    /// unless the file has been touched.
    void expect_unchanged() const;

    std::uint32_t format() const { return format_; }
    /// Whether an upgrade has to build its indexes anew.
    bool has_outdated_indexes() const { return format_ == 1; }
    /// For a file of an earlier format, a line for the log that says how to upgrade it.
    std::optional<std::string> upgrade_advice() const;

    /// Sections with the same content may be the same bytes of the file.
    const std::vector<Section>& sections() const { return sections_; }
    bool has(std::string_view name) const;
    bool has_prefix(std::string_view prefix) const;

    /// The content of a section whose items have `item_size` bytes, which must be positive. Throws `Error` if the
    /// section is missing, does not hold whole items, or holds a single item and has the wrong checksum.
    std::span<const std::byte> bytes(std::string_view name, std::size_t item_size) const;

    /// Keeps the bytes alive.
    std::shared_ptr<const void> owner() const { return file_; }

    /// Throws an `Error` that says the file is damaged, and how.
    [[noreturn]] void refuse(std::string_view damage) const;

private:
    void verify(const Section& section) const;

    std::filesystem::path path_;
    std::shared_ptr<const MappedFile> file_;
    /// When the file was last written to, if its checksums were right after that; `kChanged` once they were not.
    std::shared_ptr<std::atomic<std::int64_t>> known_write_;
    std::uint32_t format_ = 0;
    std::vector<Section> sections_;
};

/// Writes a `SectionFile`. The table comes last, so sections can be appended before their names are known.
class SectionWriter {
public:
    struct Extent {
        std::uint64_t offset = 0;
        std::uint64_t size = 0;
        std::uint64_t checksum = 0;
    };

    explicit SectionWriter(const std::filesystem::path& path);
    explicit SectionWriter(const AtomicFile::Unnamed& unnamed);

    /// Bytes that have been appended before are not written again. Throws `Error`.
    Extent append(std::span<const std::byte> bytes);
    /// Maps all that has been appended so far.
    std::shared_ptr<const MappedFile> map() const { return file_.map(); }

    /// Writes the table, and only then replaces the file at `path`. This must be the last call. Each extent must come
    /// from `append`, and each name must have at most 103 bytes.
    void commit(std::span<const std::pair<std::string, Extent>> sections);

private:
    Extent write(std::span<const std::byte> bytes);

    AtomicFile file_;
    std::map<std::pair<std::uint64_t, std::uint64_t>, Extent> written_;  ///< By a hash of 128 bits.
    std::uint64_t size_;
};

}  // namespace chemin
