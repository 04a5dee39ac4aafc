#include "formats/tiles/tile_layer.hpp"

#include <protozero/pbf_builder.hpp>

#include "support/unicode.hpp"

namespace chemin {
namespace {

// The fields of vector_tile.proto.
enum class TileField : protozero::pbf_tag_type { layer = 3 };
enum class LayerField : protozero::pbf_tag_type { name = 1, feature = 2, key = 3, value = 4, extent = 5, version = 15 };
enum class FeatureField : protozero::pbf_tag_type { tags = 2, type = 3, geometry = 4 };
enum class ValueField : protozero::pbf_tag_type { text = 1 };
constexpr int kLineString = 2;

}  // namespace

std::uint32_t TileLayer::Dictionary::number(std::string_view text) {
    const auto [entry, is_new] = numbers.try_emplace(text, texts.size());
    if (is_new) texts.push_back(text);
    return entry->second;
}

void TileLayer::add(const TileLines& lines, std::initializer_list<Property> properties) {
    if (lines.commands().empty()) return;
    std::vector<std::uint32_t> tags;
    for (const auto& [key, value] : properties) {
        if (!value.empty()) tags.insert(tags.end(), {keys_.number(key), values_.number(value)});
    }
    protozero::pbf_builder<LayerField> layer{features_};
    protozero::pbf_builder<FeatureField> feature{layer, LayerField::feature};
    feature.add_packed_uint32(FeatureField::tags, tags.begin(), tags.end());
    feature.add_enum(FeatureField::type, kLineString);
    feature.add_packed_uint32(FeatureField::geometry, lines.commands().begin(), lines.commands().end());
}

void TileLayer::append_to(std::string& tile) const {
    if (features_.empty()) return;
    std::string bytes = features_;
    protozero::pbf_builder<LayerField> layer{bytes};
    layer.add_uint32(LayerField::version, 2);
    layer.add_string(LayerField::name, name_.data(), name_.size());
    layer.add_uint32(LayerField::extent, TileFrame::kExtent);
    for (const std::string_view key : keys_.texts) layer.add_string(LayerField::key, key.data(), key.size());
    for (const std::string_view value : values_.texts)
        protozero::pbf_builder<ValueField>{layer, LayerField::value}.add_string(ValueField::text, as_valid_utf8(value));
    protozero::pbf_builder<TileField>{tile}.add_message(TileField::layer, bytes);
}

}  // namespace chemin
