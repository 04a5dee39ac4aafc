#include "import/countries/borders.hpp"

#include <geos_c.h>
#include <rapidjson/document.h>

#include <vector>

#include "support/embedded.hpp"
#include "support/text.hpp"

namespace chemin {

/// One polygon of a country.
struct Territory {
    Country country;
    Box box;
    std::vector<std::vector<double>> rings;  ///< Longitudes and latitudes in turn. The first ring is the outline.
};

namespace {

Country country_of(const rapidjson::Value& properties) {
    const auto text = [&](const char* name) {
        return lower_case(properties.HasMember(name) ? properties[name].GetString() : "");
    };
    // Metropolitan France and the Canary Islands have reserved codes, but their country's laws.
    const bool has_own_laws = !is_one_of(text("iso1A2"), {"", "fx", "ic"});
    return {text(has_own_laws ? "iso1A2" : "country"), text("driveSide") == "left"};
}

std::vector<Territory> read_territories() {
    const std::string_view text = embedded_file("borders.json").value();
    rapidjson::Document document;
    document.Parse(text.data(), text.size());
    std::vector<Territory> territories;
    for (const rapidjson::Value& feature : document["features"].GetArray()) {
        if (feature["geometry"].IsNull()) continue;  // A group of other features.
        for (const rapidjson::Value& polygon : feature["geometry"]["coordinates"].GetArray()) {
            Territory& territory = territories.emplace_back(Territory{country_of(feature["properties"]), {}, {}});
            for (const rapidjson::Value& ring : polygon.GetArray()) {
                std::vector<double>& numbers = territory.rings.emplace_back();
                for (const rapidjson::Value& corner : ring.GetArray()) {
                    numbers.insert(numbers.end(), {corner[0].GetDouble(), corner[1].GetDouble()});
                    territory.box.extend(Coordinate::degrees(corner[0].GetDouble(), corner[1].GetDouble()));
                }
            }
        }
    }
    return territories;
}

const std::vector<Territory>& all_territories() {
    static const std::vector<Territory> territories = read_territories();
    return territories;
}

}  // namespace

/// The territories as GEOS's prepared geometries, each made when a place first falls into its box.
class CountryFinder::Shapes {
public:
    Shapes() = default;
    ~Shapes() {
        for (const Shape& shape : shapes_) {
            GEOSPreparedGeom_destroy_r(geos_, shape.prepared);
            GEOSGeom_destroy_r(geos_, shape.polygon);
        }
        GEOS_finish_r(geos_);
    }
    Shapes(const Shapes&) = delete;
    Shapes& operator=(const Shapes&) = delete;

    const Country& country_at(Coordinate place) {
        // Most places lie in the territory of the one before, so the search starts there.
        for (std::size_t i = 0; i < territories_.size(); ++i) {
            const std::size_t territory = (last_found_ + i) % territories_.size();
            if (!territories_[territory].box.touches({place, place}) || !contains(territory, place)) continue;
            last_found_ = territory;
            return territories_[territory].country;
        }
        return Country::none();
    }

private:
    struct Shape {
        GEOSGeometry* polygon = nullptr;
        const GEOSPreparedGeometry* prepared = nullptr;
    };

    Shape prepare(const Territory& territory) const {
        std::vector<GEOSGeometry*> rings;
        for (const std::vector<double>& numbers : territory.rings) {
            const auto corners = static_cast<unsigned>(numbers.size() / 2);
            rings.push_back(GEOSGeom_createLinearRing_r(
                geos_, GEOSCoordSeq_copyFromBuffer_r(geos_, numbers.data(), corners, 0, 0)));
        }
        GEOSGeometry* polygon =
            GEOSGeom_createPolygon_r(geos_, rings.front(), rings.data() + 1, static_cast<unsigned>(rings.size() - 1));
        return {polygon, GEOSPrepare_r(geos_, polygon)};
    }

    bool contains(std::size_t territory, Coordinate place) {
        if (shapes_[territory].polygon == nullptr) shapes_[territory] = prepare(territories_[territory]);
        GEOSGeometry* point = GEOSGeom_createPointFromXY_r(geos_, place.lon(), place.lat());
        const bool is_inside = GEOSPreparedContainsProperly_r(geos_, shapes_[territory].prepared, point) == 1;
        GEOSGeom_destroy_r(geos_, point);
        return is_inside;
    }

    const std::vector<Territory>& territories_ = all_territories();
    GEOSContextHandle_t geos_ = GEOS_init_r();
    std::vector<Shape> shapes_{territories_.size()};
    std::size_t last_found_ = 0;
};

const Country& Country::none() {
    static const Country nowhere;
    return nowhere;
}

CountryFinder::CountryFinder() : shapes_{std::make_unique<Shapes>()} {}
CountryFinder::~CountryFinder() = default;
const Country& CountryFinder::country_at(Coordinate place) { return shapes_->country_at(place); }

}  // namespace chemin
