#pragma once

#include <optional>

#include "graph/background.hpp"
#include "import/tags/tags.hpp"

namespace chemin {

struct BackgroundStyle {
    Background::Kind kind;
    std::uint32_t first_zoom = 0;  ///< A small polygon is shown later than this.
};

inline bool is_coastline(const Tags& tags) { return tags["natural"] == "coastline"; }

/// How a way or a multipolygon is drawn, if it is water, a park or a railway.
std::optional<BackgroundStyle> background_style(const Tags& tags);

inline bool is_background(const Tags& tags) { return is_coastline(tags) || background_style(tags); }

/// From which zoom a map names a place of the gazetteer. Nothing for a street or a shop.
std::optional<std::uint32_t> first_zoom_of_place(std::string_view kind);

}  // namespace chemin
