#include <fmt/core.h>

#include "engine/options/options.hpp"
#include "engine/transaction.hpp"
#include "routing/geocoding/geocoder.hpp"

namespace chemin {

api::NamedPlaces Transaction::search(const SearchRequest& request) const {
    constexpr std::size_t kMaxBytes = 1000;
    option::Number{1, std::min(static_cast<double>(limits().nearest_results), 1e9)}.check(
        "limit", static_cast<double>(request.limit));
    option::check(request);
    if (!request.q && request.kind.empty())
        throw Refusal{Code::invalid_options, "A search needs q, the text to look for, or a kind"};
    if (request.q && request.q->size() > kMaxBytes)
        throw Refusal{Code::too_big, fmt::format("A search may have at most {} bytes", kMaxBytes)};
    if (!snapshot_->gazetteer)
        throw Refusal{Code::invalid_service, "This map has no names of places; import it again from its extract"};
    return {geocode(*snapshot_->gazetteer, request)};
}

}  // namespace chemin
