#include "formats/geocoded_rows.hpp"

#include <fmt/format.h>

#include "routing/geocoding/geocoder.hpp"
#include "support/parallel.hpp"

namespace chemin {

GeocodedRows::GeocodedRows(const Transaction& map, TableReader& table, api::SearchOptions options)
    : map_{map}, table_{table}, columns_{table}, options_{std::move(options)}, header_{table.header()} {
    map.best_match("", options_);
    lon_ = columns_.has_coordinates() ? table.index_of(0).value() : header_.size();
    lat_ = columns_.has_coordinates() ? table.index_of(1).value() : header_.size() + 1;
    if (!columns_.has_coordinates()) header_.insert(header_.end(), {"lon", "lat"});
    first_added_ = header_.size();
    header_.insert(header_.end(),
                   {"status", "confidence", "label", "kind", "street", "housenumber", "postcode", "town", "country"});
    header_ = distinct_names(std::move(header_));
}

std::vector<GeocodedRows::Row> GeocodedRows::next() {
    constexpr std::size_t kRowsAtOnce = 4096;
    std::vector<Row> rows;
    for (Row row; rows.size() < kRowsAtOnce && table_.next(row);) rows.push_back(std::move(row));
    for_each_in_parallel(rows.size(), [&](std::size_t i) { complete(rows[i]); });
    map_.confirm();
    return rows;
}

BestMatch GeocodedRows::address_at(Coordinate place) const {
    SearchRequest request{options_};
    request.near.reset();
    request.limit = 1;
    std::vector<api::NamedPlace> found = map_.reverse(place, request).features;
    if (!found.empty()) return {std::move(found.front())};
    return {.doubt = Refusal{Code::no_match, fmt::format("The map has nothing near {},{}", place.lon(), place.lat())}};
}

void GeocodedRows::complete(Row& row) const {
    std::optional<std::string> address;
    BestMatch best;
    try {
        address = columns_.address_in(row);
        best = address ? map_.best_match(*address, options_) : address_at(read_place(table_, row, 0));
    } catch (const Refusal& refusal) {
        best.doubt = refusal;
    }
    std::vector<std::string>& cells = row.cells;
    // Cells beyond the header stay, in its last column.
    const std::size_t width = table_.header().size();
    if (cells.size() > width) cells[width - 1] = fmt::to_string(fmt::join(std::span{cells}.subspan(width - 1), ", "));
    cells.resize(width);
    cells.resize(first_added_);
    cells.emplace_back(!best.doubt ? "Ok" : best.place ? "Guess" : name_of(best.doubt->code()));
    if (best.place)
        cells.insert(cells.end(), {decimal_cell(best.place->confidence), best.place->label, best.place->kind});
    // A guess gets no more, so that no later command takes it for the row's place.
    if (!best.doubt) {
        const api::NamedPlace& place = best.sure();
        cells.insert(cells.end(), {place.street, place.housenumber, place.postcode, place.town, place.country});
        if (address)
            std::tie(cells[lon_], cells[lat_]) =
                std::pair{fmt::to_string(place.location.lon), fmt::to_string(place.location.lat)};
    }
    cells.resize(header_.size());
    row.refusal = std::move(best.doubt);
}

}  // namespace chemin
