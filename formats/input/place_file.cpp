#include "formats/input/place_file.hpp"

#include <fmt/core.h>

#include <map>

#include "formats/input/pair_file.hpp"
#include "support/text.hpp"
#include "support/times.hpp"

namespace chemin {
namespace {

PlaceFile parse_csv_places(std::string_view text, std::string_view source) {
    enum Column : std::size_t { label = 2, time, track };
    TableReader table{
        text, source,
        schema_of_places({{.other_names{kLabelKeys}}, {.other_names{kTimeKeys}}, {.other_names{kTrackKeys}}})};
    PlaceFile file;
    for (TableReader::Row row; table.next(row);) {
        const auto cell = [&](Column column) { return std::string{table.text(row, column)}; };
        ListedPlace& place =
            file.points.emplace_back(ListedPlace{cell(label), row.line, {}, {}, cell(time), cell(track)});
        try {
            place.location = read_place(table, row, 0);
        } catch (const Refusal& refusal) {
            place.fault = refusal;
        }
    }
    return file;
}

/// A table has no order of its own, and exports often put the latest row first.
void sort_by_time(std::vector<ListedPlace>& points) {
    std::vector<std::pair<double, std::size_t>> order;
    for (const ListedPlace& point : points) {
        const std::optional<double> time = parse_timestamp(point.time);
        if (!time && !point.fault) return;
        order.emplace_back(time.value_or(0), order.size());
    }
    std::ranges::sort(order);
    std::vector<ListedPlace> sorted;
    sorted.reserve(points.size());
    for (const auto& [time, index] : order) sorted.push_back(std::move(points[index]));
    points = std::move(sorted);
}

}  // namespace

PlaceFile PlaceFile::read(const std::filesystem::path& path) { return parse(read_text(path), path.string()); }

PlaceFile PlaceFile::parse(std::string_view text, std::string_view source) {
    const std::string_view content = trim(text.substr(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0));
    const bool is_json = content.starts_with('{') && trim(content.substr(1)).starts_with('"');
    if (!is_json && !content.starts_with('<')) return parse_csv_places(text, source);
    try {
        return is_json ? parse_geojson_places(content) : parse_gpx(content);
    } catch (const std::runtime_error& error) {
        throw Error{fmt::format("{}: cannot be read as {}: {}", source, is_json ? "GeoJSON" : "GPX", error.what())};
    }
}

std::vector<ListedPlace> PlaceFile::places() && {
    if (points.empty()) {
        for (Track& track : tracks) std::ranges::move(track.points, std::back_inserter(points));
    }
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (points[i].label.empty()) points[i].label = std::to_string(i + 1);
    }
    return std::move(points);
}

std::vector<Track> PlaceFile::traces() && {
    if (tracks.empty()) {
        std::map<std::string, std::size_t> numbers;
        for (ListedPlace& point : points) {
            const auto [number, is_new] = numbers.try_emplace(point.track, tracks.size());
            if (is_new) tracks.push_back({point.track});
            tracks[number->second].points.push_back(std::move(point));
        }
        for (Track& track : tracks) sort_by_time(track.points);
    }
    std::size_t number = 0;
    for (Track& track : tracks) {
        number += track.segment == 1 ? 1 : 0;
        if (track.name.empty()) track.name = std::to_string(number);
    }
    return std::move(tracks);
}

}  // namespace chemin
