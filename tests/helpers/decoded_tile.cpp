#include "tests/helpers/decoded_tile.hpp"

#include <fmt/format.h>

#include <protozero/pbf_reader.hpp>

#include "engine/engine.hpp"
#include "formats/tiles/vector_tile.hpp"

namespace chemin::test {
namespace {

void decode_geometry(protozero::pbf_reader& message, DecodedTile::Feature& feature) {
    const auto numbers = message.get_packed_uint32();
    Vector pen;
    for (auto next = numbers.begin(); next != numbers.end();) {
        const std::uint32_t command = *next++;
        feature.is_polygon = command % 8 == 7;
        if (feature.is_polygon) feature.parts.back().push_back(feature.parts.back().front());
        for (std::uint32_t i = 0; !feature.is_polygon && i < command / 8; ++i) {
            pen.x += protozero::decode_zigzag32(*next++);
            pen.y += protozero::decode_zigzag32(*next++);
            if (command % 8 == 1) feature.parts.emplace_back();
            feature.parts.back().push_back(pen);
        }
    }
}

std::pair<std::string, std::vector<DecodedTile::Feature>> decode_layer(protozero::pbf_reader layer) {
    std::map<std::uint32_t, std::vector<std::string>> fields;
    while (layer.next()) layer.tag() <= 4 ? fields[layer.tag()].push_back(layer.get_string()) : layer.skip();
    for (std::string& bytes : fields[4]) {
        protozero::pbf_reader value{bytes};
        value.next();
        bytes = value.tag() == 1 ? value.get_string() : std::to_string(value.get_uint64());
    }
    std::vector<DecodedTile::Feature> features;
    for (const std::string& bytes : fields[2]) {
        protozero::pbf_reader message{bytes};
        message.next(2);
        const auto tags = message.get_packed_uint32();
        DecodedTile::Feature& feature = features.emplace_back();
        for (auto tag = tags.begin(); tag != tags.end();) {
            const std::string& key = fields[3].at(*tag++);
            feature.properties[key] = fields[4].at(*tag++);
        }
        message.next(4);
        decode_geometry(message, feature);
    }
    return {fields[1].at(0), features};
}

int winding_number(const DecodedTile::Feature& polygon, Vector place) {
    int turns = 0;
    for (const std::vector<Vector>& ring : polygon.parts) {
        for (std::size_t i = 1; i < ring.size(); ++i) {
            const Vector from = ring[i - 1] - place;
            const Vector to = ring[i] - place;
            if (from.y <= 0 && to.y > 0 && cross(from, to) > 0) ++turns;
            if (from.y > 0 && to.y <= 0 && cross(from, to) < 0) --turns;
        }
    }
    return turns;
}

}  // namespace

DecodedTile::DecodedTile(const Engine& engine, int zoom, Coordinate place) {
    const Vector tiles = TileFrame{zoom, 0, 0}.project(place) * (1.0 / TileFrame::kExtent);
    const TileFrame frame{zoom, static_cast<std::uint32_t>(tiles.x), static_cast<std::uint32_t>(tiles.y)};
    place_ = frame.project(place);
    const std::string bytes = vector_tile(Transaction{engine}, "", frame);
    for (protozero::pbf_reader tile{bytes}; tile.next(3);) layers_.insert(decode_layer(tile.get_message()));
}

std::vector<DecodedTile::Feature> DecodedTile::layer(const std::string& name) const {
    return layers_.contains(name) ? layers_.at(name) : std::vector<Feature>{};
}

std::string DecodedTile::values(const std::string& name, const std::string& key) const {
    std::vector<std::string> found;
    for (const Feature& feature : layer(name)) {
        if (feature.properties.contains(key)) found.push_back(feature.properties.at(key));
    }
    std::ranges::sort(found);
    return fmt::format("{}", fmt::join(found, ","));
}

std::string DecodedTile::cover(const std::string& name) const {
    std::string kinds;
    for (const Feature& feature : layer(name)) {
        const int turns = feature.is_polygon ? winding_number(feature, place_) : 0;
        if (turns != 0 && turns != 1) throw std::runtime_error{"a polygon is wound wrongly"};
        if (turns == 1) kinds += feature.properties.at("kind");
    }
    return kinds;
}

}  // namespace chemin::test
