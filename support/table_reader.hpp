#pragma once

#include <filesystem>
#include <functional>
#include <limits>

#include "support/csv.hpp"
#include "support/file.hpp"
#include "support/text_stream.hpp"

namespace chemin {

class TableReader;

/// What a file of rows is expected to hold.
struct Schema {
    /// One way to name a column in a header.
    struct Name {
        /// Any of these `column_key`s. Its numbers are then in this unit.
        Name(std::initializer_list<std::string_view> keys, double unit_of_numbers = 1);
        /// Any key that passes a test, which is also told where in the row it stands.
        explicit Name(std::function<bool(std::string_view key, std::size_t index)> test) : fits{std::move(test)} {}

        std::function<bool(std::string_view key, std::size_t index)> fits;
        double unit = 1;
    };

    enum class Type : std::uint8_t { text, whole, measure, amount, span, time_of_day };

    struct Column {
        std::string_view name{};  ///< As the manual has it. If there is one, it goes before the others.
        Type type = Type::text;
        std::vector<Name> other_names{};  ///< The better first.
        double least = -std::numeric_limits<double>::infinity();
        double most = std::numeric_limits<double>::infinity();
    };

    /// Without a header, the columns are in the schema's order, and rows begin with two whole numbers.
    enum class Header : std::uint8_t { needed, optional, optional_and_of_any_words };

    std::vector<Column> columns;
    std::size_t needed = columns.size();  ///< The file must have the first so many.
    Header header = Header::needed;
    /// Is asked of each row that may be the header, if none has the needed columns: whether others stand in for them.
    std::function<bool(const TableReader& table)> has_substitutes{};
};

/// Reads CSV as spreadsheets save it: with any of the usual separators, a title above the header, and columns in any
/// order and letter case. Memory does not grow with the file. Failures throw `Error`.
///
/// A column is asked for by its index in the schema.
class TableReader {
public:
    /// As `TextStream::read`.
    using Source = std::function<bool(std::string& text, std::size_t bytes)>;

    struct Row {
        std::size_t line = 0;
        std::size_t width = 0;           ///< As it was written.
        std::vector<std::string> cells;  ///< At least as many as the header has.
    };

    TableReader(const std::filesystem::path& path, Schema schema);
    /// `text` must outlive it.
    TableReader(std::string_view text, std::string_view name, Schema schema);
    TableReader(Source source, std::string_view name, Schema schema);
    TableReader(const TableReader&) = delete;
    TableReader& operator=(const TableReader&) = delete;

    /// False at the end.
    bool next(Row& row);
    /// What `visit` throws gets the file's name and the line in front.
    void for_each_row(const std::function<void(Row& row)>& visit);

    /// Empty if the file has no such column.
    std::string_view text(const Row& row, std::size_t column) const;
    /// By the column's type and unit. Nothing for an empty cell. Throws `Refusal` for a wrong one.
    std::optional<double> number(const Row& row, std::size_t column) const;
    /// The same, and an empty one is wrong too.
    double needed_number(const Row& row, std::size_t column) const;
    /// Throws `Refusal` that the cell is not what is `wanted`.
    [[noreturn]] void refuse(const Row& row, std::size_t column, std::string_view wanted) const;
    /// Throws `Refusal` if the row has cells beyond the header, which would have shifted the others.
    void check_width(const Row& row) const;

    /// Where a column is in the file's rows, if it is.
    std::optional<std::size_t> index_of(std::size_t column) const { return found_[column].index; }
    /// Empty if the file has none.
    const std::vector<std::string>& header() const { return header_; }
    /// All that stands above the first row.
    const std::string& preamble() const { return preamble_; }
    /// The names in the header that the schema does not have.
    std::vector<std::string> unread_columns() const;
    std::optional<double> fraction() const { return file_ ? file_->fraction() : std::nullopt; }

private:
    struct Found {
        std::optional<std::size_t> index{};
        double unit = 1;
        /// The marks that an amount has shown to part decimals, and whether the rows ahead have been asked.
        mutable std::string decimal_marks{};
        mutable bool has_looked_ahead = false;
    };

    void start();
    bool find_header(bool takes_substitutes, char separator);
    /// Takes the cells as the header. Returns how many of the needed columns they name.
    std::size_t name_columns(const std::vector<std::string>& cells, std::size_t line);
    void read_more(std::size_t bytes);
    std::optional<double> parse_amount(std::string_view cell, const Found& column) const;

    Schema schema_;
    std::optional<TextStream> file_;
    Source source_;
    std::string name_;
    std::string text_;
    bool has_more_ = false;
    CsvReader reader_{"", ','};
    std::string preamble_;
    std::vector<std::string> header_;
    std::vector<Found> found_;
};

}  // namespace chemin
