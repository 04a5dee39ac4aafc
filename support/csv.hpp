#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace chemin {

inline constexpr std::string_view kCsvSeparators = ",;\t|";

/// Goes through CSV row by row. Skips a byte-order mark and empty rows, and trims unquoted cells.
class CsvReader {
public:
    CsvReader(std::string_view text, char separator);

    /// False at the end of the text.
    bool next(std::vector<std::string>& cells);

    /// Where the last row started, from 1.
    std::size_t line() const { return row_line_; }

private:
    std::string read_cell();
    std::optional<std::string> read_quoted_cell();

    std::string_view rest_;
    char separator_;
    std::size_t next_line_ = 1;
    std::size_t row_line_ = 0;
};

/// A file with a header, as spreadsheets save it.
struct CsvTable {
    struct Row {
        std::size_t line;
        std::vector<std::string> cells;  ///< At least as many as the header has.
    };

    std::vector<std::string> header;
    std::vector<std::size_t> columns;  ///< Where the wanted ones are.
    std::vector<Row> rows;

    /// The header is the first row that names all `wanted` columns, in any order and letter case, with any of the
    /// usual separators. Throws `Error`, which names `source`, if there is none.
    static CsvTable parse(std::string_view text, std::span<const std::string_view> wanted, std::string_view source);
};

/// With a decimal point or a decimal comma.
std::optional<double> parse_decimal_cell(std::string_view cell);

/// Also `12.0`, and `1,234` or `1.234` with their thousands grouped. Not `1.000`, which could be either.
std::optional<std::int64_t> parse_integer_cell(std::string_view cell);

/// Appends a row. Text that a spreadsheet would run as a formula gets an apostrophe in front.
void write_csv_row(std::string& out, std::span<const std::string> cells);

}  // namespace chemin
