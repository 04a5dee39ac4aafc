#include "support/table_reader.hpp"

#include <fmt/format.h>

#include <cmath>

#include "support/numbers.hpp"
#include "support/refusal.hpp"
#include "support/text.hpp"
#include "support/times.hpp"

namespace chemin {
namespace {

/// The reader always sees this far ahead, so it finds the end of any quoted cell that is shorter.
constexpr std::size_t kLookahead = 1 << 20;
constexpr std::size_t kLongestRow = 64 << 20;
constexpr std::size_t kMostTitleLines = 1000;

std::string what_is_wanted(const Schema::Column& column) {
    if (column.type == Schema::Type::span) return "a span such as 300, 5 min or 0:05:00";
    if (column.type == Schema::Type::time_of_day) return "a time such as 08:30";
    const std::string_view noun = column.type == Schema::Type::whole ? "a whole number" : "a number";
    return std::isinf(column.most) ? std::string{noun}
                                   : fmt::format("{} from {} to {}", noun, column.least, column.most);
}

}  // namespace

Schema::Name::Name(std::initializer_list<std::string_view> keys, double unit_of_numbers)
    : fits{[all = std::vector(keys)](std::string_view key, std::size_t /*index*/) {
          return std::ranges::count(all, key) > 0;
      }},
      unit{unit_of_numbers} {}

TableReader::TableReader(const std::filesystem::path& path, Schema schema)
    : schema_{std::move(schema)},
      file_{path},
      source_{std::bind_front(&TextStream::read, &*file_)},
      name_{path.string()} {
    start();
}

TableReader::TableReader(std::string_view text, std::string_view name, Schema schema)
    : TableReader{Source{[text](std::string& buffer, std::size_t bytes) mutable {
                      buffer += text.substr(0, bytes);
                      text.remove_prefix(std::min(bytes, text.size()));
                      return !text.empty();
                  }},
                  name, std::move(schema)} {}

TableReader::TableReader(Source source, std::string_view name, Schema schema)
    : schema_{std::move(schema)}, source_{std::move(source)}, name_{name} {
    start();
}

void TableReader::start() {
    has_more_ = source_(text_, kLookahead);
    const auto has_header = [&](bool takes_substitutes) {
        return std::ranges::any_of(kCsvSeparators, std::bind_front(&TableReader::find_header, this, takes_substitutes));
    };
    const auto count_names = [&] { return std::ssize(header_) - std::ranges::count(header_, ""); };
    // A title may look like a header with substitutes, and a row like one without. A title has fewer cells.
    const std::ptrdiff_t with_substitutes = schema_.has_substitutes && has_header(true) ? count_names() : 0;
    if (!(has_header(false) && (with_substitutes == 0 || count_names() > with_substitutes)) &&
        !(with_substitutes > 0 && has_header(true))) {
        std::vector<std::string_view> names;
        for (std::size_t i = 0; i < schema_.needed; ++i) names.push_back(schema_.columns[i].name);
        reader_ = {text_, kCsvSeparators.front()};
        reader_.next(header_);
        throw Error{fmt::format("{}, from line {}: no header row with the columns {}{}; the file must be CSV in UTF-8",
                                name_, std::max<std::size_t>(reader_.line(), 1), fmt::join(names, ","),
                                schema_.has_substitutes                    ? ", nor with addresses"
                                : schema_.header == Schema::Header::needed ? ""
                                                                           : ", nor rows of just those")};
    }
    preamble_ = text_.substr(0, text_.size() - reader_.rest().size());
}

bool TableReader::find_header(bool takes_substitutes, char separator) {
    bool follows_other_header = false;
    std::optional<CsvReader> first_with_number;  // It may be a bad row, which must not pass for a title.
    reader_ = {text_, separator};
    for (CsvReader before = reader_; reader_.next(header_) && reader_.line() <= kMostTitleLines; before = reader_) {
        const std::size_t named = name_columns(header_, reader_.line());
        if (named == schema_.needed || (takes_substitutes && schema_.has_substitutes(*this))) return true;
        if (schema_.header == Schema::Header::needed) continue;
        const bool is_wide = reader_.width() >= schema_.needed;
        if (!first_with_number && header_.size() > 1 &&
            std::ranges::any_of(header_, [](const std::string& cell) { return parse_decimal_cell(cell).has_value(); }))
            first_with_number = before;
        if (is_wide && header_.size() > 1 && parse_integer_cell(header_[0]) && parse_integer_cell(header_[1])) {
            reader_ = first_with_number.value_or(before);
            header_.clear();
            for (std::size_t i = 0; i < found_.size(); ++i) found_[i] = {i};
            return !follows_other_header;
        }
        // A header that names both of the first two columns has meant something else by the rest.
        if (first_with_number) continue;
        follows_other_header =
            schema_.header == Schema::Header::optional ? is_wide : found_[0].index && found_[1].index;
    }
    return false;
}

std::size_t TableReader::name_columns(const std::vector<std::string>& cells, std::size_t line) {
    std::vector<std::string> keys(cells.size());
    std::ranges::transform(cells, keys.begin(), column_key);
    found_.assign(schema_.columns.size(), {});
    std::size_t named = 0;
    std::string_view doubtful;
    for (std::size_t column = 0; column < found_.size(); ++column) {
        const Schema::Column& wanted = schema_.columns[column];
        const std::string own_key = column_key(wanted.name);
        std::vector<Schema::Name> names{Schema::Name{std::string_view{own_key}}};
        names.insert(names.end(), wanted.other_names.begin(), wanted.other_names.end());
        Found& found = found_[column];
        for (auto name = names.begin(); name != names.end() && !found.index; ++name) {
            for (std::size_t i = 0; i < keys.size(); ++i) {
                if (keys[i].empty() || !name->fits(keys[i], i) || std::ranges::count(found_, i, &Found::index) > 0)
                    continue;
                if (found.index && column < schema_.needed) doubtful = wanted.name;
                if (!found.index) found = {i, name->unit};
            }
        }
        named += found.index && column < schema_.needed ? 1 : 0;
        if (column + 1 == schema_.needed && named < schema_.needed && !schema_.has_substitutes) break;
    }
    if (named == schema_.needed && !doubtful.empty())
        throw Error{fmt::format("{}, line {}: two columns are named {}, or may mean it", name_, line, doubtful)};
    return named;
}

bool TableReader::next(Row& row) {
    while (true) {
        if (has_more_ && reader_.rest().size() < kLookahead) read_more(kLookahead);
        const CsvReader before = reader_;
        const bool is_read = reader_.next(row.cells);
        if (!has_more_ && !is_read) return false;
        if (!has_more_ || !reader_.rest().empty()) break;
        // The row may go on in the part of the file that is still to come.
        reader_ = before;
        if (before.rest().size() > kLongestRow)
            throw Error{fmt::format("{}: a row is longer than the limit of {} MiB", name_, kLongestRow >> 20)};
        read_more(before.rest().size());
    }
    row.line = reader_.line();
    row.width = reader_.width();
    row.cells.resize(std::max(row.cells.size(), header_.size()));
    return true;
}

void TableReader::read_more(std::size_t bytes) {
    text_.erase(0, text_.size() - reader_.rest().size());
    has_more_ = source_(text_, bytes);
    reader_.resume(text_);
}

void TableReader::for_each_row(const std::function<void(Row& row)>& visit) {
    for (Row row; next(row);) {
        try {
            visit(row);
        } catch (const Error& error) {
            throw Error{fmt::format("{}, line {}: {}", name_, row.line, error.what())};
        }
    }
}

std::string_view TableReader::text(const Row& row, std::size_t column) const {
    const std::optional<std::size_t> index = found_[column].index;
    return index && *index < row.cells.size() ? trim(row.cells[*index]) : "";
}

std::optional<double> TableReader::number(const Row& row, std::size_t column) const {
    if (text(row, column).empty() && (column >= schema_.needed || index_of(column) < row.width)) return std::nullopt;
    return needed_number(row, column);
}

double TableReader::needed_number(const Row& row, std::size_t column) const {
    const Schema::Column& wanted = schema_.columns[column];
    const Found& found = found_[column];
    const std::string_view cell = text(row, column);
    std::optional<double> value;
    switch (wanted.type) {
        case Schema::Type::whole: value = parse_integer_cell(cell); break;
        case Schema::Type::amount: value = parse_amount(cell, found); break;
        case Schema::Type::span: value = parse_span(cell, found.unit); break;
        case Schema::Type::time_of_day: value = parse_time_of_day(cell); break;
        default: value = parse_decimal_cell(cell);
    }
    if (value && wanted.type != Schema::Type::span) *value *= found.unit;
    if (value && *value >= wanted.least && *value <= wanted.most) return *value;
    if (const auto decimal = parse_decimal_cell(cell); decimal && !value && wanted.type == Schema::Type::amount)
        refuse(row, column, fmt::format("clear: it may mean {} or {}", *decimal, std::round(1000 * *decimal)));
    refuse(row, column, what_is_wanted(wanted));
}

// `1.200` is 1.2 if the column also has a cell such as `0.5`.
std::optional<double> TableReader::parse_amount(std::string_view cell, const Found& column) const {
    const auto learn_from = [&](std::string_view other) {
        const std::size_t mark = other.find_first_of(".,");
        if (mark == std::string_view::npos || column.decimal_marks.find(other[mark]) != std::string::npos) return;
        if (parse_amount_cell(other) && parse_decimal_cell(other)) column.decimal_marks += other[mark];
    };
    learn_from(cell);
    if (const std::optional<double> clear = parse_amount_cell(cell)) return clear;
    std::vector<std::string> cells;
    for (CsvReader ahead = reader_; !column.has_looked_ahead && ahead.next(cells);) {
        if (column.index < cells.size()) learn_from(cells[column.index.value()]);
    }
    column.has_looked_ahead = true;
    return cell.find_first_of(column.decimal_marks) != std::string_view::npos ? parse_decimal_cell(cell) : std::nullopt;
}

void TableReader::refuse(const Row& row, std::size_t column, std::string_view wanted) const {
    const std::string_view name = header_.empty() ? schema_.columns[column].name : header_[index_of(column).value()];
    throw Refusal{Code::invalid_value,
                  fmt::format("{} is {}, not {}", name, quote(printable(text(row, column))), wanted)};
}

void TableReader::check_width(const Row& row) const {
    if (row.cells.size() <= header_.size()) return;
    throw Refusal{Code::invalid_value,
                  fmt::format("The row has {} cells, but the header has {}", row.cells.size(), header_.size())};
}

std::vector<std::string> TableReader::unread_columns() const {
    std::vector<std::string> names;
    for (std::size_t i = 0; i < header_.size(); ++i) {
        if (!header_[i].empty() && std::ranges::count(found_, i, &Found::index) == 0) names.push_back(header_[i]);
    }
    return names;
}

}  // namespace chemin
