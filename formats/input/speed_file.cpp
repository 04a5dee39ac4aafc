#include "formats/input/speed_file.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "support/csv.hpp"
#include "support/file.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

using Cells = std::vector<std::string>;
using Columns = std::array<std::size_t, 3>;

std::ptrdiff_t count_numbers(const Cells& cells) {
    return std::ranges::count_if(cells, [](const std::string& cell) { return parse_decimal_cell(cell).has_value(); });
}

char separator_of(std::string_view text, std::ptrdiff_t numbers_in_row) {
    constexpr std::size_t kLinesToLookAt = 50;
    Cells cells;
    for (const char separator : kCsvSeparators) {
        for (CsvReader reader{text, separator}; reader.next(cells) && reader.line() < kLinesToLookAt;) {
            if (count_numbers(cells) >= numbers_in_row) return separator;
        }
    }
    return ',';
}

/// The format has no header, but a spreadsheet may add one, and with it change the order.
std::optional<Columns> columns_named(const Cells& header) {
    const auto find = [&](std::initializer_list<std::string_view> starts) {
        const auto matches = [&](const std::string& name) {
            return std::ranges::any_of(starts,
                                       [&](std::string_view start) { return lower_case(name).starts_with(start); });
        };
        return static_cast<std::size_t>(std::ranges::find_if(header, matches) - header.begin());
    };
    const Columns columns{find({"from", "source", "start"}), find({"to", "target", "end"}),
                          find({"speed", "km", "kph", "edge_speed"})};
    return std::ranges::max(columns) < header.size() ? std::optional{columns} : std::nullopt;
}

}  // namespace

std::vector<SegmentSpeed> parse_speeds(std::string_view text, std::string_view source, SpeedFile kind) {
    CsvReader reader{text, separator_of(text, kind == SpeedFile::patch ? 2 : 3)};
    const auto complaint = [&](std::string_view cause) {
        return Error{fmt::format("{}, line {}: {}", source, reader.line(), cause)};
    };
    constexpr std::string_view kFormat = "a row must be from_osm_node,to_osm_node,km/h, in UTF-8";
    std::vector<SegmentSpeed> speeds;
    std::optional<Columns> named;
    bool has_title = false;
    for (Cells cells; reader.next(cells);) {
        if (speeds.empty() && count_numbers(cells) == 0) {
            has_title = true;
            named = named ? named : columns_named(cells);
            const auto is_mph = [](const std::string& name) {
                return lower_case(name).find("mph") != std::string::npos &&
                       lower_case(name).find("kmph") == std::string::npos;
            };
            if (std::ranges::any_of(cells, is_mph)) throw complaint("speeds must be in km/h, not mph");
            continue;
        }
        const Columns columns = named.value_or(Columns{0, 1, 2});
        cells.resize(reader.width());
        if (cells.size() <= std::ranges::max(columns)) throw complaint(kFormat);
        const std::optional<std::int64_t> from = parse_integer_cell(cells[columns[0]]);
        const std::optional<std::int64_t> to = parse_integer_cell(cells[columns[1]]);
        const std::optional<double> speed = parse_decimal_cell(cells[columns[2]]);
        const bool restores = kind == SpeedFile::patch && trim(cells[columns[2]]).empty();
        if (!from || !to || (!speed && !restores)) throw complaint(kFormat);
        if (speed.value_or(0) < 0 || speed > SegmentSpeed::kHighest)
            throw complaint(fmt::format("the speed must be from 0 to {} km/h", SegmentSpeed::kHighest));
        speeds.push_back({OsmId{*from}, OsmId{*to}, speed});
    }
    if (speeds.empty() && has_title && !named) throw complaint(kFormat);
    return speeds;
}

std::vector<SegmentSpeed> read_speeds(const std::filesystem::path& file) {
    return parse_speeds(read_text(file), file.string());
}

}  // namespace chemin
