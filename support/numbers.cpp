#include "support/numbers.hpp"

#include <fmt/format.h>

#include "support/text.hpp"

namespace chemin {
namespace {

void replace_all(std::string& text, std::string_view from, char to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; ++at)
        text.replace(at, from.size(), 1, to);
}

/// Replaces the Unicode minus sign and the no-break spaces that spreadsheets write with ASCII, and trims the cell.
std::string plain_number(std::string_view cell) {
    std::string text{cell};
    replace_all(text, "\u2212", '-');
    replace_all(text, "\u00a0", ' ');
    replace_all(text, "\u202f", ' ');
    return std::string{trim(text)};
}

}  // namespace

std::optional<double> parse_decimal_cell(std::string_view cell) {
    if (const auto plain = parse_number<double>(cell)) return plain;
    std::string text = plain_number(cell);
    std::ranges::replace(text, ',', '.');
    return parse_number<double>(text);
}

std::optional<std::int64_t> parse_integer_cell(std::string_view cell) {
    if (const auto plain = parse_number<std::int64_t>(cell)) return plain;
    std::string text = plain_number(cell);
    const std::size_t decimals = text.find_last_of(".,");
    if (decimals != std::string::npos && text.find_first_not_of('0', decimals + 1) == std::string::npos) {
        if (text.size() - decimals != 4)
            text.resize(decimals);
        else if (text.find(text[decimals]) == decimals)
            return std::nullopt;
    }
    const std::size_t mark = text.find_first_of("., '");
    if (mark == std::string::npos) return parse_number<std::int64_t>(text);
    const std::vector<std::string_view> groups = split(text, text[mark]);
    const bool is_grouped =
        mark <= 3 && std::all_of(groups.begin() + 1, groups.end(), [](auto group) { return group.size() == 3; });
    return is_grouped ? parse_number<std::int64_t>(fmt::to_string(fmt::join(groups, ""))) : std::nullopt;
}

std::optional<double> parse_amount_cell(std::string_view cell) {
    const std::size_t mark = cell.find_first_of(".,");
    if (mark >= 1 && mark <= 3 && mark + 4 == cell.size() && !cell.starts_with('0')) return std::nullopt;
    if (const std::optional<double> decimal = parse_decimal_cell(cell)) return decimal;
    return parse_integer_cell(cell);
}

}  // namespace chemin
