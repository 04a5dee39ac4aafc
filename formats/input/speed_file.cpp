#include "formats/input/speed_file.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include <fmt/format.h>

#include "support/file.hpp"
#include "support/table_reader.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

/// A word, perhaps with more that says it is an OSM node: `osm_start_node_id`.
Schema::Name node_named(std::string_view word) {
    return Schema::Name{[word](std::string_view whole, std::size_t /*index*/) {
        std::string key{whole};
        for (const std::string_view filler : {"osm", "node", "id"}) {
            if (const std::size_t at = key.find(filler); at != std::string::npos) key.erase(at, filler.size());
        }
        return key == word;
    }};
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
    return {
        .columns{
            {"from_osm_node", whole, {node_named("from"), node_named("start"), node_named("source"), node_named("u")}},
            {"to_osm_node", whole, {node_named("to"), node_named("end"), node_named("target"), node_named("v")}},
            {"km/h",
             measure,
             {{"speed", "kph", "kmph", "speedkmh", "speedkph", "speedkmph"}, like_speed, third},
             0,
             SegmentSpeed::kHighest}},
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
        speeds.push_back(
            {node(0), node(1), kind == SpeedFile::patch ? table.number(row, 2) : table.needed_number(row, 2)});
    });
    return speeds;
}

std::vector<SegmentSpeed> read_speeds(const std::filesystem::path& file) {
    return parse_speeds(read_text(file), file.string());
}

}  // namespace chemin
