#include "formats/fleet/json_values.hpp"

#include <fmt/core.h>

#include <set>

#include "support/work_limit.hpp"

namespace chemin::fleet_json {

using fleet::Matrix;

constexpr std::size_t kMostWindows = 1000;
constexpr std::size_t kMostSkills = 20'000;

Duration read_seconds(const JsonNode& node, Duration usual) {
    return node ? from_seconds(static_cast<std::int64_t>(node.whole_number(kLargestValue))) : usual;
}

double read_cost(const JsonNode& node, double usual) { return node ? node.number(0, kLargestValue) : usual; }

fleet::Window read_window(const JsonNode& node) {
    if (!node.value().IsArray() || node.value().Size() != 2) node.refuse("must be [start, end], in seconds");
    const std::vector<JsonNode> ends = node.elements(2);
    if (!ends[0] || !ends[1]) node.refuse("needs both a start and an end");
    const fleet::Window window{read_seconds(ends[0]), read_seconds(ends[1])};
    if (window.close < window.open) node.refuse("ends before it starts");
    return window;
}

fleet::Windows read_windows(const JsonNode& node) {
    if (!node) return {};
    std::vector<fleet::Window> given;
    std::ranges::transform(node.elements(kMostWindows), std::back_inserter(given), read_window);
    if (given.empty()) node.refuse("must have a window; leave it out for any time");
    std::ranges::sort(given);
    fleet::Windows windows{{given.front()}};
    for (const fleet::Window& window : given) {
        if (window.open > windows.list.back().close) windows.list.push_back(window);
        windows.list.back().close = std::max(windows.list.back().close, window.close);
    }
    return windows;
}

fleet::Skills read_skills(const JsonNode& node) {
    std::set<std::uint64_t> skills;
    for (const JsonNode& skill : node.elements(kMostSkills)) skills.insert(skill.whole_number(kLargestValue));
    return {skills.begin(), skills.end()};
}

FleetLocation read_location(const JsonNode& holder, const char* key, const char* index_key) {
    FleetLocation location{.path = holder[key].path()};
    if (holder[key]) location.coordinate = holder[key].coordinate();
    if (holder[index_key]) location.index = holder[index_key].whole_number(kLargestValue);
    return location;
}

FleetLabel read_label(const JsonNode& node, const char* key) {
    return {node[key].whole_number(kLargestId), node["description"] ? node["description"].text() : ""};
}

Matrix read_matrix(const JsonNode& node) {
    if (!node) return {};
    const std::vector<JsonNode> rows = node.elements(static_cast<std::size_t>(std::sqrt(FleetRequest::kMostCells)));
    if (rows.empty()) node.refuse("must not be empty");
    for (const JsonNode& row : rows) {
        if (!row.value().IsArray() || row.value().Size() != rows.size())
            row.refuse(fmt::format("must be an array of {} numbers, one for each row", rows.size()));
    }
    Matrix matrix{rows.size() + 1};
    for (std::size_t from = 0; from < rows.size(); ++from) {
        WorkLimit::spend(rows.size() / 8);
        for (unsigned to = 0; to < rows.size(); ++to) {
            const JsonValue& cell = rows[from].value()[to];
            const bool is_good = cell.IsNumber() && cell.GetDouble() >= 0;
            if (!is_good && !cell.IsNull())
                JsonNode{cell, fmt::format("{}[{}]", rows[from].path(), to)}.refuse(
                    "must be null, or a number from 0 up");
            matrix.at(fleet::LocationId{from + 1}, fleet::LocationId{to + 1}) =
                is_good && cell.GetDouble() < Matrix::kNoWay ? static_cast<Matrix::Value>(std::lrint(cell.GetDouble()))
                                                             : Matrix::kNoWay;
        }
    }
    return matrix;
}

fleet::TravelTable read_matrices(const JsonNode& node) {
    node.expect_only({"durations", "distances", "costs"});
    fleet::TravelTable table{read_matrix(node["durations"]), read_matrix(node["distances"]),
                             read_matrix(node["costs"])};
    for (const Matrix* other : {&table.metres, &table.costs}) {
        if (other->empty() || table.seconds.empty()) continue;
        if (other->size() != table.seconds.size())
            node[other == &table.metres ? "distances" : "costs"].refuse("must have as many rows as durations");
        table.seconds.share_gaps(*other);
    }
    for (Matrix* other : {&table.metres, &table.costs}) {
        if (!other->empty() && !table.seconds.empty()) other->share_gaps(table.seconds);
    }
    return table;
}

}  // namespace chemin::fleet_json
