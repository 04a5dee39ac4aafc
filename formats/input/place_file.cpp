#include "formats/input/place_file.hpp"

#include <fmt/core.h>

#include <map>
#include <set>

#include "engine/transaction.hpp"
#include "formats/input/place_columns.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"
#include "support/times.hpp"

namespace chemin {
namespace {

/// Of `id` and `name`, the one further left is the label. `addresses` is null if none are read.
void add_row(const TableReader& table, TableReader::Row& row, bool has_wkt, const PlaceColumns* addresses,
             PlaceFile& file) {
    enum Column : std::size_t { id, name, time, track };
    const std::size_t first = has_wkt ? 1 : 2;
    const auto cell = [&](Column column) { return std::string{table.text(row, first + column)}; };
    const bool is_named =
        table.index_of(first + name).value_or(SIZE_MAX) < table.index_of(first + id).value_or(SIZE_MAX);
    ListedPlace place{cell(is_named ? name : id), row.line, {}, {}, cell(time), cell(track), cell(id)};
    try {
        if (has_wkt) return add_wkt(table.text(row, 0), place, file);
        if (addresses != nullptr) place.address = addresses->address_in(row).value_or("");
        if (place.address.empty()) place.location = read_place(table, row, 0);
    } catch (const Refusal& refusal) {
        place.fault = refusal;
    }
    file.points.push_back(std::move(place));
}

void find_addresses(const Transaction& map, std::span<ListedPlace> places) {
    for_each_in_parallel(places.size(), [&](std::size_t i) {
        if (places[i].address.empty()) return;
        const BestMatch best = map.best_match(places[i].address);
        places[i].fault = best.doubt;
        if (!best.doubt) places[i].location = Coordinate::of(best.sure().location);
    });
}

void read_csv(std::string head, const TableReader::Source& rest, std::string_view source, std::size_t rows,
              const std::function<void(PlaceFile)>& take, const Transaction* map) {
    std::vector<Schema::Column> others{{"id"}, {"name"}, {.other_names{kTimeKeys}}, {.other_names{kTrackKeys}}};
    const Schema of_points = schema_of_places(others, false);
    const Schema of_places = schema_of_places(others, map != nullptr);
    others.insert(others.begin(), {"wkt", Schema::Type::text, {{"geometry", "geom", "thegeom", "wktgeom"}}});
    const Schema of_shapes{others, 1};
    const bool has_wkt = !has_columns(head, of_points) && has_columns(head, of_shapes);
    TableReader table{joined(std::move(head), rest), source, has_wkt ? of_shapes : of_places};
    const PlaceColumns columns{table};
    PlaceFile file;
    const auto hand_over = [&] {
        if (map != nullptr) find_addresses(*map, file.points);
        // Among lines, a bad row is a bad line.
        if (!file.tracks.empty() &&
            std::ranges::all_of(file.points, [](const ListedPlace& row) { return row.fault.has_value(); })) {
            for (ListedPlace& row : std::exchange(file.points, {})) file.tracks.push_back({row.label, 1, {row}});
        }
        take(std::exchange(file, {}));
    };
    std::size_t count = 0;
    for (TableReader::Row row; table.next(row);) {
        const std::size_t lines = file.tracks.size();
        add_row(table, row, has_wkt, map != nullptr ? &columns : nullptr, file);
        count += file.tracks.size() > lines ? file.tracks.back().points.size() : 1;
        if (count < rows) continue;
        hand_over();
        count = 0;
    }
    hand_over();
}

/// Null for CSV.
const char* format_of(std::string_view content) {
    using namespace std::string_view_literals;
    if (content.starts_with('<') || content.starts_with("\xff\xfe<\0"sv) || content.starts_with("\xfe\xff\0<"sv))
        return "GPX";
    if (content.starts_with('{') && trim(content.substr(1)).starts_with('"')) return "GeoJSON";
    const std::string start = lower_case(content.substr(0, std::min(content.find('('), std::size_t{40})));
    const bool is_wkt =
        start.find("linestring") != std::string::npos && start.find_first_of(",\n") == std::string::npos;
    return is_wkt ? "WKT" : nullptr;
}

/// Whether points have the ids of their traces, and not their own.
bool share_ids(std::span<const ListedPlace> points) {
    std::set<std::pair<std::string_view, std::string_view>> ids;
    for (const ListedPlace& point : points) ids.emplace(point.track, point.id);
    return 2 * ids.size() <= points.size();
}

/// A table has no order of its own, and exports often put the latest row first.
void sort_by_time(std::vector<ListedPlace>& points) {
    // A point without a time stays beside the row before it.
    double last = 0;
    for (auto point = points.begin(); point != points.end() && last == 0; ++point)
        last = parse_timestamp(point->time).value_or(0);
    std::vector<std::pair<double, std::size_t>> order;
    for (const ListedPlace& point : points) {
        last = parse_timestamp(point.time).value_or(last);
        order.emplace_back(last, order.size());
    }
    std::ranges::sort(order);
    std::vector<ListedPlace> sorted;
    sorted.reserve(points.size());
    for (const auto& [time, index] : order) sorted.push_back(std::move(points[index]));
    points = std::move(sorted);
}

}  // namespace

PlaceFile PlaceFile::read(const std::filesystem::path& path, const Transaction& map) {
    return parse(read_text(path), path.string(), &map);
}

PlaceFile PlaceFile::parse(std::string_view text, std::string_view source, const Transaction* map) {
    PlaceFile whole;
    read_in_parts(
        std::string{text}, [](std::string&, std::size_t) { return false; }, source, SIZE_MAX,
        [&](PlaceFile part) { whole = std::move(part); }, map);
    return whole;
}

void PlaceFile::read_in_parts(std::string head, const TableReader::Source& rest, std::string_view source,
                              std::size_t rows, const std::function<void(PlaceFile)>& take, const Transaction* map) {
    const std::size_t start = std::min(
        head.find_first_not_of(" \t\r\n", head.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0), head.size());
    const char* format = format_of(std::string_view{head}.substr(start));
    if (format == nullptr) return read_csv(std::move(head), rest, source, rows, take, map);
    while (rest(head, 1 << 16)) continue;
    const std::string_view content = std::string_view{head}.substr(start);
    PlaceFile file;
    try {
        if (format == std::string_view{"WKT"}) {
            add_wkt(content, {}, file);
        } else {
            file = format == std::string_view{"GPX"} ? parse_gpx(content) : parse_geojson_places(content);
        }
    } catch (const std::runtime_error& error) {
        throw Error{fmt::format("{}: cannot be read as {}: {}", source, format, error.what())};
    }
    take(std::move(file));
}

bool has_columns(std::string_view head, const Schema& schema) try {
    return !TableReader{head, "", schema}.header().empty();
} catch (const Error&) {
    return false;
}

TableReader::Source joined(std::string head, TableReader::Source rest) {
    return [head = std::move(head), rest = std::move(rest), at = std::size_t{0}](std::string& text,
                                                                                 std::size_t bytes) mutable {
        const std::string_view part = std::string_view{head}.substr(at, bytes);
        text += part;
        at += part.size();
        return part.size() == bytes || rest(text, bytes - part.size());
    };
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
        const bool are_by_id = share_ids(points);
        for (ListedPlace& point : points) {
            if (are_by_id && !point.id.empty()) point.track += (point.track.empty() ? "" : " ") + point.id;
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
