#include "formats/input/place_file.hpp"

#include <fmt/core.h>

#include <map>

#include "formats/input/pair_file.hpp"
#include "support/text.hpp"
#include "support/time_zone.hpp"

namespace chemin {
namespace {

PlaceFile parse_csv_places(std::string_view text, std::string_view source) {
    constexpr std::array<std::string_view, 2> kColumns{"lon", "lat"};
    constexpr std::array<std::string_view, 2> kColumnsOfGis{"x", "y"};
    CsvTable table;
    std::optional<CsvReader> reader = table.find_header(text, kColumns, source);
    if (!reader) reader = table.find_header(text, kColumnsOfGis, source);
    if (!reader) CsvTable::refuse_header(kColumns, source);
    const auto label = table.find_column(kLabelKeys);
    const auto time = table.find_column(kTimeKeys);
    const auto track = table.find_column(kTrackKeys);

    PlaceFile file;
    for (; table.add_row(*reader); table.rows.clear()) {
        CsvTable::Row& row = table.rows.back();
        const auto cell = [&](std::optional<std::size_t> column) { return column ? row.cells[*column] : ""; };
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

std::optional<double> parse_timestamp(std::string_view text) {
    constexpr double kSecondsToYear5000 = 1e11;
    if (const std::optional<double> number = parse_decimal_cell(text))
        return *number < 0 ? std::nullopt : std::optional{*number < kSecondsToYear5000 ? *number : *number / 1000};
    std::string with_hyphens{text};
    std::ranges::replace(with_hyphens, '/', '-');
    const std::optional<WrittenTime> time = parse_time(with_hyphens);
    return time ? std::optional{std::max(std::chrono::duration<double>{time->since_1970}.count(), 0.0)} : std::nullopt;
}

}  // namespace chemin
