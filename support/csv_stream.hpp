#pragma once

#include <functional>

#include "support/csv.hpp"
#include "support/file.hpp"

namespace chemin {

/// Reads what `CsvTable::parse` does some rows at a time, so that memory does not grow with the file. Failures throw
/// `Error`.
class CsvStream {
public:
    /// As `TextStream::read`.
    using Source = std::function<bool(std::string& text, std::size_t bytes)>;

    CsvStream(const std::filesystem::path& path, std::span<const std::string_view> wanted);
    CsvStream(Source source, std::string name, std::span<const std::string_view> wanted);
    CsvStream(const CsvStream&) = delete;
    CsvStream& operator=(const CsvStream&) = delete;

    /// Replaces the table's rows with the next ones, at most `count`. Returns false if there are none.
    bool read_rows(std::size_t count);
    std::optional<double> fraction() const { return file_ ? file_->fraction() : std::nullopt; }

    CsvTable table;

private:
    /// The reader always sees this far ahead, so it finds the end of any quoted cell that is shorter.
    static constexpr std::size_t kLookahead = 1 << 20;

    static constexpr std::size_t kLongestRow = 64 << 20;

    void start(std::span<const std::string_view> wanted);
    void read_more(std::size_t bytes);

    std::optional<TextStream> file_;
    Source source_;
    std::string name_;
    std::string text_;
    bool has_more_ = false;
    std::optional<CsvReader> reader_;
};

}  // namespace chemin
