#pragma once

#include <map>
#include <string>
#include <vector>

#include "formats/tiles/tile_frame.hpp"

namespace chemin {

/// A layer of a vector tile, whose features are lines and whose values are text.
class TileLayer {
public:
    using Property = std::pair<std::string_view, std::string_view>;

    explicit TileLayer(std::string_view name) : name_{name} {}

    /// Leaves out empty values, and a feature without lines. The texts must outlive the layer.
    void add(const TileLines& lines, std::initializer_list<Property> properties);
    void append_to(std::string& tile) const;

private:
    /// Numbers texts in the order in which they first come.
    struct Dictionary {
        std::uint32_t number(std::string_view text);

        std::map<std::string_view, std::uint32_t> numbers;
        std::vector<std::string_view> texts;
    };

    std::string_view name_;
    std::string features_;
    Dictionary keys_;
    Dictionary values_;
};

}  // namespace chemin
