#include "formats/input/speed_file.hpp"

#include <algorithm>
#include <functional>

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

/// Whether a column's key is one of the words, perhaps with more that says it is an OSM node: `osm_start_node_id`.
bool names_node(std::string key, std::initializer_list<std::string_view> words) {
    for (const std::string_view filler : {"osm", "node", "id"}) {
        if (const std::size_t at = key.find(filler); at != std::string::npos) key.erase(at, filler.size());
    }
    return is_one_of(key, words);
}

bool mentions_any(std::string_view key, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words, [&](std::string_view word) { return key.find(word) != std::string_view::npos; });
}

/// The format has no header, but a spreadsheet may add one, and with it change the order. Nothing for a row that names
/// no two nodes. Throws `Error` if it leaves the speed in doubt.
std::optional<Columns> columns_named(const Cells& header) {
    using Test = std::function<bool(const std::string&)>;
    // Those that pass the first test that any passes.
    const auto find = [&](std::initializer_list<Test> tests) {
        std::vector<std::size_t> found;
        for (const Test& passes : tests) {
            for (std::size_t i = 0; i < header.size(); ++i) {
                if (passes(column_key(header[i]))) found.push_back(i);
            }
            if (!found.empty()) break;
        }
        return found;
    };
    const auto node = [](std::string_view word) -> Test {
        return [word](const auto& key) { return names_node(key, {word}); };
    };
    const std::vector from = find({node("from"), node("start"), node("source"), node("u")});
    const std::vector to = find({node("to"), node("end"), node("target"), node("v")});
    if (from.empty() || to.empty()) return std::nullopt;
    const auto is_other = [](const std::string& key) {
        return key == "km" ||
               mentions_any(key, {"limit", "max", "free", "length", "dist", "time", "duration", "speedms"});
    };
    const std::vector speed = find({
        [](const auto& key) {
            return is_one_of(key, {"speed", "kmh", "kph", "kmph", "speedkmh", "speedkph", "speedkmph"});
        },
        [&](const auto& key) {
            return mentions_any(key, {"speed", "kmh", "kph"}) && !is_other(key);
        },
        [&](const auto& key) {
            return std::max(from[0], to[0]) == 1 && header.size() > 2 && key == column_key(header[2]) && !is_other(key);
        },
    });
    if (from.size() > 1 || to.size() > 1 || speed.size() != 1)
        throw Error{"the header must name one column each from_osm_node, to_osm_node and speed"};
    return Columns{from[0], to[0], speed[0]};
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
    for (Cells cells; reader.next(cells);) {
        if (speeds.empty() && count_numbers(cells) == 0) {
            const auto is_mph = [](const std::string& name) {
                return lower_case(name).find("mph") != std::string::npos &&
                       lower_case(name).find("kmph") == std::string::npos;
            };
            if (std::ranges::any_of(cells, is_mph)) throw complaint("speeds must be in km/h, not mph");
            try {
                named = named ? named : columns_named(cells);
            } catch (const Error& error) {
                throw complaint(error.what());
            }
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
    if (speeds.empty() && !named) throw complaint(kFormat);
    return speeds;
}

std::vector<SegmentSpeed> read_speeds(const std::filesystem::path& file) {
    return parse_speeds(read_text(file), file.string());
}

}  // namespace chemin
