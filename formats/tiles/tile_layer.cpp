#include "formats/tiles/tile_layer.hpp"

#include <protozero/pbf_builder.hpp>

#include "support/unicode.hpp"

namespace chemin {
namespace {

// The fields of vector_tile.proto.
enum class TileField : protozero::pbf_tag_type { layer = 3 };
enum class LayerField : protozero::pbf_tag_type { name = 1, feature = 2, key = 3, value = 4, extent = 5, version = 15 };
enum class FeatureField : protozero::pbf_tag_type { tags = 2, type = 3, geometry = 4 };
enum class ValueField : protozero::pbf_tag_type { text = 1, whole_number = 5 };

}  // namespace

void TileLayer::add(const TileGeometry& geometry, std::initializer_list<Property> properties) {
    if (geometry.commands().empty()) return;
    std::vector<std::uint32_t> tags;
    for (const auto& [key, value] : properties) {
        if (value != Value{""}) tags.insert(tags.end(), {keys_.number(key), values_.number(value)});
    }
    protozero::pbf_builder<LayerField> layer{features_};
    protozero::pbf_builder<FeatureField> feature{layer, LayerField::feature};
    feature.add_packed_uint32(FeatureField::tags, tags.begin(), tags.end());
    feature.add_enum(FeatureField::type, static_cast<int>(geometry.type()));
    feature.add_packed_uint32(FeatureField::geometry, geometry.commands().begin(), geometry.commands().end());
}

void TileLayer::append_to(std::string& tile) const {
    if (features_.empty()) return;
    std::string bytes = features_;
    protozero::pbf_builder<LayerField> layer{bytes};
    layer.add_uint32(LayerField::version, 2);
    layer.add_string(LayerField::name, name_.data(), name_.size());
    layer.add_uint32(LayerField::extent, TileFrame::kExtent);
    for (const std::string_view key : keys_.items) layer.add_string(LayerField::key, key.data(), key.size());
    for (const Value& value : values_.items) {
        protozero::pbf_builder<ValueField> field{layer, LayerField::value};
        if (const auto* text = std::get_if<std::string_view>(&value)) {
            field.add_string(ValueField::text, as_valid_utf8(*text));
        } else {
            field.add_uint64(ValueField::whole_number, std::get<std::uint32_t>(value));
        }
    }
    protozero::pbf_builder<TileField>{tile}.add_message(TileField::layer, bytes);
}

}  // namespace chemin
