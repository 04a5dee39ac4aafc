#include <fmt/format.h>

#include "engine/options/options.hpp"
#include "engine/query.hpp"
#include "routing/geocoding/hit.hpp"
#include "routing/geocoding/reverse.hpp"
#include "support/folding.hpp"

namespace chemin {
namespace {

const Gazetteer& gazetteer_for(const Transaction& map, const SearchRequest& request) {
    option::Number{1, std::min(static_cast<double>(map.limits().nearest_results), 1e9)}.check(
        "limit", static_cast<double>(request.limit));
    option::check(request);
    const Gazetteer* gazetteer = map.snapshot().gazetteer();
    if (gazetteer == nullptr)
        throw Refusal{Code::invalid_service, "This map has no names of places; import it again from its extract"};
    return *gazetteer;
}

/// The nearest point of each named road close by, whichever profile has it.
std::vector<NearStreet> streets_near(const Transaction& map, Coordinate point, std::size_t wanted) {
    constexpr std::size_t kLeastEdges = 32;
    std::vector<std::pair<double, NearStreet>> all;
    for (const LiveProfile& profile : map.snapshot().profiles) {
        const Request request{.profile = profile.name(), .snapping = "any"};
        Query query{map, Service::nearest, {&point, 1}, request};
        const Roads& roads = query.costing().roads();
        for (const Snap& snap : query.router().snapper().nearby(query.costing(), query.waypoint(0),
                                                                kLeastEdges + 4 * wanted, Snapper::OnePer::edge)) {
            const DirectedEdge directed{snap.edge, Direction::forward};
            const Road& road = roads.road(directed);
            const std::string_view name = roads.text(roads.text(road.name).empty() ? road.ref : road.name);
            if (!name.empty() && !roads.traits(directed).has(Trait::ferry))
                all.push_back({snap.metres_away, {name, snap.location}});
        }
    }
    std::ranges::stable_sort(all, {}, [](const auto& entry) { return entry.first; });
    std::vector<NearStreet> streets;
    for (const auto& [metres, street] : all) {
        if (streets.size() < wanted && std::ranges::count(streets, street.name, &NearStreet::name) == 0)
            streets.push_back(street);
    }
    return streets;
}

Refusal doubt_of(std::string_view text, std::span<const api::NamedPlace> guesses) {
    if (guesses.empty()) return {Code::no_match, fmt::format("The map has no place named {}", quote(text))};
    std::vector<std::string> candidates;
    for (const api::NamedPlace& place : guesses)
        candidates.push_back(
            fmt::format("{} ({}) at {},{}", place.label, place.kind, place.location.lon, place.location.lat));
    return {Code::no_match,
            fmt::format("No place is a sure match for {}. It may be: {}", quote(text), fmt::join(candidates, "; "))};
}

}  // namespace

api::NamedPlaces Transaction::search(const SearchRequest& request) const {
    const Gazetteer& gazetteer = gazetteer_for(*this, request);
    if (!request.q && request.kind.empty())
        throw Refusal{Code::invalid_options, "A search needs q, the text to look for, or a kind"};
    return {geocode(gazetteer, request)};
}

api::NamedPlaces Transaction::reverse(Coordinate point, const SearchRequest& request) const {
    const Gazetteer& gazetteer = gazetteer_for(*this, request);
    if (request.q || request.near) option::refuse_unknown(request.q ? "q" : "near");
    return {reverse_geocode(gazetteer, point, request, [&] { return streets_near(*this, point, request.limit); })};
}

BestMatch Transaction::best_match(std::string_view text, api::SearchOptions options) const {
    constexpr std::size_t kCandidates = 3;
    options.limit = std::min(kCandidates, limits().nearest_results);
    const SearchRequest request{std::move(options), std::string{text}};
    const Gazetteer& gazetteer = gazetteer_for(*this, request);
    try {
        std::vector<api::NamedPlace> found;
        if (!folded_words(text).empty()) found = geocode(gazetteer, request);
        BestMatch best;
        if (found.empty() || found.front().confidence < kLeastSure) best.doubt = doubt_of(text, found);
        if (!found.empty()) best.place = std::move(found.front());
        return best;
    } catch (const Refusal& refusal) {
        return {.doubt = refusal};
    }
}

}  // namespace chemin
