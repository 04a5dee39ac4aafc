#pragma once

#include <map>
#include <string>
#include <variant>
#include <vector>

#include "formats/tiles/tile_frame.hpp"
#include "formats/tiles/tile_geometry.hpp"

namespace chemin {

/// A layer of a vector tile.
class TileLayer {
public:
    using Value = std::variant<std::string_view, std::uint32_t>;
    using Property = std::pair<std::string_view, Value>;

    explicit TileLayer(std::string_view name) : name_{name} {}

    /// Leaves out empty texts, and a feature without geometry. The texts must outlive the layer.
    void add(const TileGeometry& geometry, std::initializer_list<Property> properties);
    void append_to(std::string& tile) const;

private:
    /// Numbers items in the order in which they first come.
    template <class T>
    struct Dictionary {
        std::uint32_t number(const T& item) {
            const auto [entry, is_new] = numbers.try_emplace(item, items.size());
            if (is_new) items.push_back(item);
            return entry->second;
        }

        std::map<T, std::uint32_t> numbers;
        std::vector<T> items;
    };

    std::string_view name_;
    std::string features_;
    Dictionary<std::string_view> keys_;
    Dictionary<Value> values_;
};

}  // namespace chemin
