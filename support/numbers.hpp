#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

// Numbers as people and spreadsheets write them. A point or a comma may part decimals or thousands, so `1.200` has two
// readings, and what the number is for decides between them.
namespace chemin {

/// A measure, such as a longitude or a speed: the mark parts decimals.
std::optional<double> parse_decimal_cell(std::string_view cell);

/// An id, also as `12.0`, `1,234` or `1.234`. Nothing for `1.000`, which could mean 1 or 1000.
std::optional<std::int64_t> parse_integer_cell(std::string_view cell);

/// An amount, which may be either. Nothing if it has both readings.
std::optional<double> parse_amount_cell(std::string_view cell);

}  // namespace chemin
