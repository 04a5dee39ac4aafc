#include "formats/input/speed_file.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include <fmt/format.h>

#include "engine/traffic_book.hpp"
#include "support/file.hpp"
#include "support/numbers.hpp"
#include "support/table_reader.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

/// A word with more that says it is an OSM node: `osm_start_node_id`.
Schema::Name node_named(std::initializer_list<std::string_view> words) {
    return Schema::Name{[all = std::vector(words)](std::string_view whole, std::size_t /*index*/) {
        std::string key{whole};
        for (const std::string_view filler : {"osm", "node", "id"}) {
            if (const std::size_t at = key.find(filler); at != std::string::npos) key.erase(at, filler.size());
        }
        return key != whole && std::ranges::count(all, key) > 0;
    }};
}

/// The word alone. Among the later columns, `from` is a date.
Schema::Name early_column(std::string_view word) {
    return Schema::Name{[word](std::string_view key, std::size_t index) { return key == word && index < 3; }};
}

bool mentions_any(std::string_view key, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words, [&](std::string_view word) { return key.find(word) != std::string_view::npos; });
}

bool is_other_than_speed(std::string_view key) {
    return key == "km" || mentions_any(key, {"limit", "max", "free", "length", "dist", "time", "duration", "speedms"});
}

/// The format has no header, but a spreadsheet may add one, and with it change the order.
Schema schema_of_speeds() {
    using enum Schema::Type;
    const Schema::Name like_speed{[](std::string_view key, std::size_t /*index*/) {
        return mentions_any(key, {"speed", "kmh", "kph"}) && !is_other_than_speed(key);
    }};
    const Schema::Name third{
        [](std::string_view key, std::size_t index) { return index == 2 && !is_other_than_speed(key); }};
    return {.columns{{"from_osm_node",
                      whole,
                      {node_named({"from", "start", "source", "u"}),
                       {"source", "u"},
                       early_column("from"),
                       early_column("start"),
                       {"from"},
                       {"start"}}},
                     {"to_osm_node",
                      whole,
                      {node_named({"to", "end", "target", "v"}),
                       {"target", "v"},
                       early_column("to"),
                       early_column("end"),
                       {"to"},
                       {"end"}}},
                     {"km/h",
                      measure,
                      {{"speed", "kph", "kmph", "speedkmh", "speedkph", "speedkmph"}, like_speed, third},
                      0,
                      SegmentSpeed::kHighest},
                     {"from", text, {{"validfrom", "starttime", "startdate", "since", "start"}}},
                     {"until", text, {{"validuntil", "validto", "endtime", "enddate", "till", "end", "to"}}}},
            .needed = 3,
            .header = Schema::Header::optional_and_of_any_words};
}

}  // namespace

std::vector<SegmentSpeed> parse_speeds(std::string_view text, std::string_view source, SpeedFile kind) {
    TableReader table{text, source, schema_of_speeds()};
    const std::string above = lower_case(table.preamble());
    if (above.find("mph") != std::string::npos && above.find("kmph") == std::string::npos)
        throw Error{fmt::format("{}: speeds must be in km/h, not mph", source)};
    std::vector<SegmentSpeed> speeds;
    table.for_each_row([&](const TableReader::Row& row) {
        const auto node = [&](std::size_t column) { return OsmId{std::llrint(table.needed_number(row, column))}; };
        const auto date = [&](std::size_t column) {
            const std::string_view cell = table.text(row, column);
            // OSRM's format has a rate and a comment here, and a `start_time` may be an hour.
            const bool is_like_date = cell.size() >= 8 &&
                                      cell.find_first_not_of("0123456789-/.:TZ+ ") == std::string_view::npos &&
                                      !parse_decimal_cell(cell);
            const bool is_named =
                !cell.empty() && !table.header().empty() &&
                is_one_of(column_key(table.header()[table.index_of(column).value()]), {"from", "until"});
            return is_named || is_like_date ? cell : "";
        };
        speeds.push_back(
            {node(0), node(1), kind == SpeedFile::patch ? table.number(row, 2) : table.needed_number(row, 2)});
        set_dates(speeds.back(), date(3), date(4));
        check_speed(speeds.back());
    });
    return speeds;
}

std::vector<SegmentSpeed> read_speeds(const std::filesystem::path& file) {
    return parse_speeds(read_text(file), file.string());
}

std::string spell_speeds(std::span<const SegmentSpeed> speeds) {
    std::string text = "from_osm_node,to_osm_node,kmh,from,until\n";
    for (const SegmentSpeed& speed : speeds) {
        fmt::format_to(std::back_inserter(text), "{},{},{},{},{}\n", static_cast<std::int64_t>(speed.from),
                       static_cast<std::int64_t>(speed.to), speed.km_per_hour.value(),
                       speed.start ? spell(*speed.start) : "", speed.end ? spell(*speed.end) : "");
    }
    return text;
}

}  // namespace chemin
