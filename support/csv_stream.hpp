#pragma once

#include "support/csv.hpp"
#include "support/file.hpp"

namespace chemin {

/// Reads what `CsvTable::parse` does some rows at a time, so that memory does not grow with the file. Failures throw
/// `Error`.
class CsvStream {
public:
    CsvStream(const std::filesystem::path& path, std::span<const std::string_view> wanted);
    CsvStream(const CsvStream&) = delete;
    CsvStream& operator=(const CsvStream&) = delete;

    /// Replaces the table's rows with the next ones, at most `count`. Returns false if there are none.
    bool read_rows(std::size_t count);
    std::optional<double> fraction() const { return file_.fraction(); }

    CsvTable table;

private:
    /// The reader always sees this far ahead, so it finds the end of any quoted cell that is shorter.
    static constexpr std::size_t kLookahead = 1 << 20;

    void read_more(std::size_t bytes);

    TextStream file_;
    std::string text_;
    bool has_more_;
    std::optional<CsvReader> reader_;
};

}  // namespace chemin
