#include "library/request_conversion.hpp"

#include "engine/option_table.hpp"
#include "formats/input/coordinates.hpp"

namespace chemin::api {
namespace {

std::vector<Coordinate> coordinates_of(std::span<const Place> places) {
    std::vector<Coordinate> coordinates;
    coordinates.reserve(places.size());
    for (const Place place : places) coordinates.push_back(checked_coordinate(place.lon, place.lat));
    return coordinates;
}

Polygon polygon_of(const Area& area) {
    Polygon polygon{coordinates_of(area.outline)};
    for (const std::vector<Place>& hole : area.holes) polygon.push_back(coordinates_of(hole));
    return polygon;
}

/// Copies a field of the installed `Request` into the engine's field of the same name, by its option's type.
struct FieldConverter {
    std::string_view name;

    template <class T>
    void operator()(const auto& /*type*/, const T& from, T& to) const {
        to = from;
    }

    void operator()(const option::Choice& /*type*/, Metric from, chemin::Metric& to) const { to = engine_metric(from); }

    template <class Enum>
    void operator()(const option::Choice& type, const std::string& word, Enum& to) const {
        to = static_cast<Enum>(type.find(name, word));
    }

    template <class Set>
    void operator()(const option::WordSet<Set>& type, const std::vector<std::string>& words, Set& to) const {
        for (const std::string& word : words) to.set(type.find(name, word));
    }

    void operator()(const option::BearingAndRange& /*type*/, BearingRange from, chemin::BearingRange& to) const {
        to = {from.bearing, from.range};
    }

    void operator()(const option::Polygons& /*type*/, const std::vector<std::vector<Place>>& outlines,
                    std::vector<Polygon>& to) const {
        for (const std::vector<Place>& outline : outlines) to.push_back({coordinates_of(outline)});
    }

    void operator()(const option::Factors& /*type*/, const std::map<std::string, double>& from,
                    std::vector<Factor>& to) const {
        for (const auto& [word, value] : from) to.push_back({option::Factors::find(name, word), value});
    }

    void operator()(const option::Areas& /*type*/, const std::vector<AreaFactor>& from,
                    std::vector<FactorArea>& to) const {
        for (const auto& [area, factor] : from) to.push_back({{polygon_of(area)}, factor});
    }

    void operator()(const option::Indexes& /*type*/, const std::vector<std::size_t>& from, Selection& to) const {
        if (!from.empty()) to = from;
    }

    template <class Element, class From, class To>
    requires(!std::is_same_v<From, To>) void operator()(const option::PerCoordinate<Element>& type,
                                                        const std::vector<std::optional<From>>& from,
                                                        std::vector<std::optional<To>>& to) const {
        to.resize(from.size());
        for (std::size_t i = 0; i < from.size(); ++i) {
            if (from[i]) (*this)(type.element, *from[i], to[i].emplace());
        }
    }
};

}  // namespace

chemin::Metric engine_metric(Metric metric) {
    constexpr std::array kByPublicOrder{chemin::Metric::fastest, chemin::Metric::shortest, chemin::Metric::cheapest};
    return kByPublicOrder.at(static_cast<std::size_t>(metric));
}

chemin::Request engine_request(Service service, std::span<const Place> places, const Request& request) {
    chemin::Request converted{request.profile, coordinates_of(places)};
    option::for_each_of_request(
        [&](const option::Row& row, const auto& type, const auto& from, auto& to) {
            // A table's cells have all their values here, so its own `annotations` would have nothing to say.
            if (row.services.has(service) && !(service == Service::table && row.name == "annotations"))
                FieldConverter{row.name}(type, from, to);
        },
        request, converted.options);
    if (service == Service::table && !request.transit)
        converted.options.annotations = {Annotation::duration, Annotation::distance, Annotation::price};
    for (const Area& area : request.avoid_areas) converted.options.avoid.push_back(polygon_of(area));
    return converted;
}

}  // namespace chemin::api
