#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace chemin {

inline constexpr std::string_view kCsvSeparators = ",;\t|";

/// Reads CSV row by row. Skips a byte-order mark and empty rows, and trims unquoted cells. libcsv is no quicker, and
/// after a stray quote it takes all later rows for one cell. Here such a quote spoils only its own row.
class CsvReader {
public:
    /// `text` must outlive the reader.
    CsvReader(std::string_view text, char separator);

    /// Reads the next row, without its trailing empty cells. Returns false at the end of the text.
    bool next(std::vector<std::string>& cells);

    /// The line on which the last row started, counted from 1.
    std::size_t line() const { return row_line_; }
    /// How many cells it had, with the empty ones at its end.
    std::size_t width() const { return row_width_; }

    /// The text that is still to be read.
    std::string_view rest() const { return rest_; }
    /// Goes on in another copy of `rest`, which may have grown at its end.
    void resume(std::string_view rest) { rest_ = rest; }

private:
    std::string read_cell();
    std::optional<std::string> read_quoted_cell();

    std::string_view rest_;
    char separator_;
    std::size_t next_line_ = 1;
    std::size_t row_line_ = 0;
    std::size_t row_width_ = 0;
};

/// Normalises a column name: `From Lon` and `from-longitude` both become `fromlon`. Zero bytes are kept, so that the
/// header of a UTF-16 file does not match.
std::string column_key(std::string_view name);

/// The same names, but one that has come before in any letter case gets `_2`, `_3` and so on.
std::vector<std::string> distinct_names(std::vector<std::string> names);

/// A result for a cell, with up to four decimals.
std::string decimal_cell(double value);

/// Appends a row, which must have at least one cell. Text that a spreadsheet would run as a formula gets an
/// apostrophe in front, and control characters become spaces.
void write_csv_row(std::string& out, std::span<const std::string> cells);

}  // namespace chemin
