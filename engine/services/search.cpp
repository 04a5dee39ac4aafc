#include <fmt/core.h>

#include "engine/engine.hpp"
#include "engine/option_types.hpp"
#include "routing/geocoding/geocoder.hpp"

namespace chemin {

std::vector<FoundPlace> Engine::search(const SearchRequest& request) const {
    constexpr std::size_t kMaxBytes = 1000;
    const double most = std::min(static_cast<double>(settings_.limits.nearest_results), 1e9);
    option::Number{1, most}.check("limit", static_cast<double>(request.limit));
    if (request.text.size() > kMaxBytes)
        throw Refusal{Code::too_big, fmt::format("A search may have at most {} bytes", kMaxBytes)};
    const std::shared_ptr<const Snapshot> now = snapshot();
    if (!now->gazetteer)
        throw Refusal{Code::invalid_service, "This map has no names of places; import it again from its extract"};
    return geocode(*now->gazetteer, request);
}

}  // namespace chemin
