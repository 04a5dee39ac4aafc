#include "import/places/place_reader.hpp"

#include "support/sorted.hpp"
#include "support/unicode.hpp"

namespace chemin {
namespace {

constexpr OsmId kNoSample{std::numeric_limits<std::int64_t>::min()};

/// The index of the `i`th of `count` items that are spread evenly over `size`, from the first to the last.
std::size_t spread_index(std::size_t i, std::size_t count, std::size_t size) {
    return count == 1 ? 0 : i * (size - 1) / (count - 1);
}

/// The middle of their box, also across the antimeridian.
Coordinate middle_of(std::span<const Coordinate> points) {
    Box box;
    for (const Coordinate point : points)
        box.extend(Coordinate{static_cast<std::int32_t>(eastward(points.front(), point)), point.y});
    const Coordinate middle = box.centre();
    return {static_cast<std::int32_t>(wrap_longitude(std::int64_t{points.front().x} + middle.x)), middle.y};
}

}  // namespace

void PlaceReader::add(const OsmElement& element) {
    if (element.object.type == OsmType::node) locate(element);
    if (element.is_deleted || element.revision.is_edit()) {
        Revision& latest = (element.is_deleted ? deletions_ : edits_)[element.object];
        latest = std::max(latest, element.revision);
    }
    if (element.is_deleted ||
        (element.tags.find("name") == std::string::npos && element.tags.find("addr:housenumber") == std::string::npos))
        return;

    const Tags tags{element.tags, element.object};
    Sighting sighting{element.object, element.revision};
    if (std::optional<PlaceTags> place = read_place_tags(tags, element.object.type))
        sighting.tags = std::make_unique<PlaceTags>(std::move(*place));
    const std::string_view street = tags.has("addr:street") ? tags["addr:street"] : tags["addr:place"];
    if (!street.empty() && tags.has("addr:housenumber")) {
        sighting.street = survey_.address_texts.add(as_valid_utf8(street));
        sighting.number = survey_.address_texts.add(as_valid_utf8(tags["addr:housenumber"]));
    }
    if (!sighting.tags && !sighting.street.valid()) return;
    sighting.first_sample = static_cast<std::uint32_t>(samples_.size());
    add_samples(element, sighting);
    sighting.sample_count = static_cast<std::uint32_t>(samples_.size()) - sighting.first_sample;
    sightings_.push_back(std::move(sighting));
}

void PlaceReader::add_samples(const OsmElement& element, Sighting& sighting) {
    constexpr std::size_t kMostSamples = 7;
    const bool is_street = sighting.tags && sighting.tags->is_street();
    if (element.place && (element.nodes.empty() || !is_street)) return samples_.push_back({kNoSample, element.place});

    // A house needs only two opposite corners.
    const std::size_t size = sighting.tags ? element.nodes.size() : (element.nodes.size() + 1) / 2;
    const std::size_t count = std::min(size, sighting.tags ? kMostSamples : 2);
    for (std::size_t i = 0; i < count; ++i) samples_.push_back(element.nodes[spread_index(i, count, size)]);

    std::vector<OsmId> outer_ways;
    for (const auto& [object, role] : element.members) {
        if (object.type == OsmType::way && role != "inner") outer_ways.push_back(object.id);
    }
    for (std::size_t i = 0; i < kMostSamples && !outer_ways.empty(); ++i) {
        members_.emplace(outer_ways[spread_index(i, kMostSamples, outer_ways.size())], samples_.size());
        samples_.push_back({kNoSample});
    }
}

void PlaceReader::add_member(const OsmElement& way) {
    if (way.is_deleted || way.nodes.empty()) return;
    const auto [first, last] = members_.equal_range(way.object.id);
    const auto count = static_cast<std::size_t>(std::distance(first, last));
    std::size_t i = 0;
    for (auto member = first; member != last; ++member)
        samples_[member->second] = way.nodes[spread_index(i++, count, way.nodes.size())];
}

void PlaceReader::list_nodes() {
    members_.clear();
    node_ids_.reserve(samples_.size());
    for (const OsmElement::WayNode& sample : samples_) node_ids_.push_back(sample.id);
    sort_unique(node_ids_);
    nodes_.resize(node_ids_.size());
}

void PlaceReader::locate(const OsmElement& node) {
    const std::optional<std::size_t> index = node_finder_.find(node_ids_, node.object.id);
    if (index && node.place && !node.is_deleted && node.revision >= nodes_[*index].first)
        nodes_[*index] = {node.revision, node.place};
}

std::vector<Coordinate> PlaceReader::located_samples(const Sighting& sighting) {
    std::vector<Coordinate> located;
    for (const auto& [id, own_place] : std::span{samples_}.subspan(sighting.first_sample, sighting.sample_count)) {
        const std::optional<std::size_t> node = id == kNoSample ? std::nullopt : node_finder_.find(node_ids_, id);
        if (const std::optional<Coordinate> place = node && nodes_[*node].second ? nodes_[*node].second : own_place)
            located.push_back(*place);
    }
    return located;
}

PlaceSurvey PlaceReader::finish() && {
    std::ranges::stable_sort(sightings_, [](const Sighting& a, const Sighting& b) {
        return std::pair{a.object, b.revision} < std::pair{b.object, a.revision};
    });
    std::optional<OsmObject> last;
    for (Sighting& sighting : sightings_) {
        const auto edit = edits_.find(sighting.object);
        const auto deletion = deletions_.find(sighting.object);
        if (last == sighting.object || (edit != edits_.end() && edit->second > sighting.revision) ||
            (deletion != deletions_.end() && deletion->second >= sighting.revision))
            continue;
        std::vector<Coordinate> samples = located_samples(sighting);
        if (samples.empty()) continue;
        last = sighting.object;
        const bool is_street = sighting.tags && sighting.tags->is_street();
        const Coordinate location = is_street ? samples[samples.size() / 2] : middle_of(samples);
        if (sighting.street.valid()) survey_.addresses.push_back({sighting.street, sighting.number, location});
        if (!sighting.tags) continue;
        survey_.objects.push_back({std::move(*sighting.tags), location,
                                   is_street ? std::move(samples) : std::vector{location},
                                   sighting.object.type == OsmType::node});
    }
    PlaceSurvey survey = std::move(survey_);
    *this = {};
    return survey;
}

}  // namespace chemin
