#pragma once

#include <functional>

#include "import/gtfs/gtfs.hpp"
#include "support/table_reader.hpp"
#include "support/zip_archive.hpp"

namespace chemin::transit {

inline constexpr std::string_view kRepeatsAnId = "repeats an id";

/// The row of a feed's file that is being read.
class FeedRow {
public:
    FeedRow(std::string_view file, const TableReader& table, FeedSummary& summary)
        : file_{file}, table_{table}, summary_{summary} {}

    void move_to(const TableReader::Row& row) { row_ = &row; }

    /// Empty if the file has no such column. `column` must be a literal.
    std::string_view operator[](const char* column) const;
    bool has(const char* column) const { return index_of(column).has_value(); }
    std::size_t line() const { return row_->line; }
    /// Counts it in the summary.
    void note(std::string_view reason) const;

private:
    std::optional<std::size_t> index_of(const char* column) const;

    std::string_view file_;
    const TableReader& table_;
    FeedSummary& summary_;
    const TableReader::Row* row_ = nullptr;
    mutable std::vector<std::pair<const char*, std::optional<std::size_t>>> columns_;
};

void note_fault(FeedSummary& summary, std::string_view file, std::string_view reason, std::size_t line);

/// The files of a zip or a folder, in any letter case. They may lie in a folder within it. Failures throw `Error`.
class FeedFiles {
public:
    /// `summary` must outlive it.
    FeedFiles(std::filesystem::path path, FeedSummary& summary);

    const std::filesystem::path& path() const { return path_; }
    FeedSummary& summary() const { return summary_; }
    bool has(const std::string& file) const { return members_.contains(file); }

    /// Returns how many rows it has. A file may be missing or empty, but one with rows must have the `needed` columns.
    std::size_t read(const std::string& file, std::initializer_list<std::string_view> needed,
                     const std::function<void(const FeedRow&)>& visit) const;
    /// The same for a file that must have rows.
    void read_required(const std::string& file, std::initializer_list<std::string_view> needed,
                       const std::function<void(const FeedRow&)>& visit) const;

    [[noreturn]] void refuse(std::string_view text) const;

private:
    using Member = ZipArchive::Member;

    std::vector<Member> list_members();

    std::filesystem::path path_;
    FeedSummary& summary_;
    std::optional<ZipArchive> archive_;
    std::map<std::string, Member> members_;
};

}  // namespace chemin::transit
