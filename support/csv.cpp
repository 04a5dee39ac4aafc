#include "support/csv.hpp"

#include <cassert>
#include <map>

#include <fmt/format.h>

#include "support/error.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

/// A sign before a mere name or number, as in the id `-A1`, calls nothing and links to nothing.
bool is_formula(std::string_view cell) {
    const auto is_of_name = [](unsigned char c) {
        return std::isalnum(c) != 0 || c >= 0x80 ||
               std::string_view{"_-.:/ "}.find(static_cast<char>(c)) != std::string_view::npos;
    };
    if (!is_one_of(cell.substr(0, 1), {"+", "-", "@"})) return cell.starts_with('=');
    return !std::ranges::all_of(cell.substr(1), is_of_name) && !parse_decimal_cell(cell);
}

}  // namespace

std::string column_key(std::string_view name) {
    std::string key = lower_case(name);
    std::erase_if(key, [](char c) { return c != 0 && (c < 'a' || c > 'z') && (c < '0' || c > '9'); });
    for (const auto& [spelling, usual] :
         {std::pair{"longitude", "lon"}, {"long", "lon"}, {"lng", "lon"}, {"latitude", "lat"}}) {
        if (key.ends_with(spelling)) key.replace(key.rfind(spelling), std::string::npos, usual);
    }
    return key;
}

CsvReader::CsvReader(std::string_view text, char separator) : rest_{text}, separator_{separator} {
    if (rest_.starts_with(kByteOrderMark)) rest_.remove_prefix(kByteOrderMark.size());
}

bool CsvReader::next(std::vector<std::string>& cells) {
    while (!rest_.empty()) {
        row_line_ = next_line_;
        cells.assign(1, read_cell());
        while (rest_.starts_with(separator_)) {
            rest_.remove_prefix(1);
            cells.push_back(read_cell());
        }
        rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(rest_.size(), 1));
        ++next_line_;
        row_width_ = cells.size();
        while (!cells.empty() && cells.back().empty()) cells.pop_back();
        if (!cells.empty()) return true;
    }
    return false;
}

std::string CsvReader::read_cell() {
    while (rest_.starts_with(' ')) rest_.remove_prefix(1);
    if (std::optional<std::string> quoted = read_quoted_cell()) return std::move(*quoted);
    const auto* end = std::ranges::find_if(rest_, [&](char c) { return c == separator_ || c == '\r' || c == '\n'; });
    const std::string_view cell{rest_.begin(), end};
    rest_.remove_prefix(cell.size());
    return std::string{trim(cell)};
}

// A quote with no closing quote at the end of a cell is an ordinary character. It then spoils only its own row.
std::optional<std::string> CsvReader::read_quoted_cell() {
    if (!rest_.starts_with('"')) return std::nullopt;
    std::size_t close = rest_.find('"', 1);
    while (close != std::string_view::npos && rest_.substr(close).starts_with("\"\""))
        close = rest_.find('"', close + 2);
    if (close == std::string_view::npos) return std::nullopt;
    const std::size_t end = std::min(rest_.find_first_not_of(' ', close + 1), rest_.size());
    if (end < rest_.size() && rest_[end] != separator_ && rest_[end] != '\r' && rest_[end] != '\n') return std::nullopt;

    std::string cell;
    for (std::size_t i = 1; i < close; i += rest_[i] == '"' ? 2 : 1) cell.push_back(rest_[i]);
    next_line_ += static_cast<std::size_t>(std::ranges::count(cell, '\n'));
    rest_.remove_prefix(end);
    return cell;
}

std::vector<std::string> distinct_names(std::vector<std::string> names) {
    std::map<std::string, int> uses;  // Of each name in lower case: the last number that it was given.
    for (std::string& name : names) {
        const std::string plain = name;
        const auto [first, is_new] = uses.try_emplace(lower_case(plain), 1);
        if (is_new) continue;
        do {
            name = fmt::format("{}_{}", plain, ++first->second);
        } while (!uses.try_emplace(lower_case(name), 1).second);
    }
    return names;
}

std::string decimal_cell(double value) { return fmt::to_string(std::round(value * 1e4) / 1e4); }

void write_csv_row(std::string& out, std::span<const std::string> cells) {
    assert(!cells.empty());
    for (const std::string& given : cells) {
        const std::string cell = printable(given, "\t\r\n");
        const bool is_quoted = cell.find_first_of(",;\t\"\r\n") != std::string::npos;
        if (is_quoted) out += '"';
        if (is_formula(trim(cell))) out += '\'';
        for (const char c : cell) out.append(c == '"' ? 2 : 1, c);
        if (is_quoted) out += '"';
        out += &given == &cells.back() ? '\n' : ',';
    }
}

}  // namespace chemin
