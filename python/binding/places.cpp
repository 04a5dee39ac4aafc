#include <pybind11/stl.h>

#include "formats/geocoded_rows.hpp"
#include "formats/json/answers.hpp"
#include "python/binding/grid_view.hpp"
#include "python/binding/json_objects.hpp"
#include "python/binding/services.hpp"
#include "python/binding/watch.hpp"
#include "routing/geocoding/geocoder.hpp"
#include "support/parallel.hpp"
#include "support/unicode.hpp"

namespace chemin::python {

py::object search(const Engine& engine, const std::string& options, const std::optional<std::array<double, 2>>& point) {
    Buffer body;
    Watch::run(py::none{}, [&](Progress& /*progress*/) {
        const Transaction map{engine};
        const auto request = read_options<SearchRequest>(options);
        point ? write_answer(body, map, checked_coordinate((*point)[0], (*point)[1]), request)
              : write_answer(body, map, request);
        map.confirm();
    });
    return objects_of_json(py::bytes{body.GetString(), body.GetSize()});
}

py::list find_places(const Engine& engine, const std::vector<std::string>& texts, py::handle points) {
    const GridView<double> point_of{points};
    std::vector<std::optional<Refusal>> doubts(texts.size());
    Watch::run(py::none{}, [&](Progress& /*progress*/) {
        const Transaction map{engine};
        for_each_in_parallel(texts.size(), [&](std::size_t i) {
            const BestMatch best = map.best_match(texts[i]);
            doubts[i] = best.doubt;
            if (best.doubt) return;
            point_of(i, 0) = best.sure().location.lon;
            point_of(i, 1) = best.sure().location.lat;
        });
        map.confirm();
    });
    py::list faults;
    for (std::size_t i = 0; i < doubts.size(); ++i) {
        if (doubts[i]) faults.append(py::make_tuple(i, name_of(doubts[i]->code()), as_valid_utf8(doubts[i]->what())));
    }
    return faults;
}

TextRows geocode_rows(const Engine& engine, const std::optional<std::filesystem::path>& file, const std::string& text,
                      const std::string& options, py::handle report) {
    TextRows all;
    Watch::run(report, [&](Progress& progress) {
        const Transaction map{engine};
        TableReader table = file ? TableReader{*file, GeocodedRows::schema()}
                                 : TableReader{std::string_view{text}, "the table", GeocodedRows::schema()};
        GeocodedRows geocoded{map, table, read_options<SearchRequest>(options)};
        all.push_back(geocoded.header());
        progress.begin("geocode");
        for (auto rows = geocoded.next(); !rows.empty(); rows = geocoded.next()) {
            for (GeocodedRows::Row& row : rows) all.push_back(std::move(row.cells));
            progress.reach(table.fraction().value_or(0));
        }
        for (std::vector<std::string>& row : all) std::ranges::transform(row, row.begin(), as_valid_utf8);
    });
    return all;
}

std::optional<std::vector<std::string>> addresses(const std::vector<std::string>& header, const TextRows& rows) {
    const AddressColumns columns{header, AddressColumns::End::only};
    if (columns.empty()) return std::nullopt;
    std::vector<std::string> texts;
    texts.reserve(rows.size());
    for (const std::vector<std::string>& row : rows) texts.push_back(columns.text_in(row));
    return texts;
}

}  // namespace chemin::python
