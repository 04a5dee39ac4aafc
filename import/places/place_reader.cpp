#include "import/places/place_reader.hpp"

#include "import/places/interpolation.hpp"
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
    const auto mentions = [&](std::string_view text) { return element.tags.find(text) != std::string::npos; };
    const bool is_way = element.object.type == OsmType::way;
    if (element.is_deleted ||
        !(mentions("name") || mentions("addr:") || (is_way && mentions("ref")) || !element.members.empty()))
        return;

    const Tags tags{element.tags, element.object};
    if (tags["type"] == "associatedStreet" || tags["type"] == "street") return add_association(element, tags);
    Sighting sighting{element.object, element.revision};
    if (std::optional<PlaceTags> place = read_place_tags(tags, element.object.type))
        sighting.tags = std::make_unique<PlaceTags>(std::move(*place));
    sighting.number = pooled(tags["addr:housenumber"]);
    if (is_way) sighting.interpolation = pooled(tags["addr:interpolation"]);
    if (!sighting.tags && !sighting.number.valid() && !sighting.interpolation.valid()) return;
    // On a house, that tag only says which numbers of its range there are.
    if (sighting.number.valid()) sighting.interpolation = {};
    sighting.street = pooled(tags.has("addr:street") ? tags["addr:street"] : tags["addr:place"]);
    if (std::string postal = PostalTags::of(tags).pack(); !postal.empty())
        sighting.postal = survey_.texts.add(std::move(postal));
    sighting.first_sample = static_cast<std::uint32_t>(samples_.size());
    add_samples(element, sighting);
    sighting.sample_count = static_cast<std::uint32_t>(samples_.size()) - sighting.first_sample;
    sightings_.push_back(std::move(sighting));
}

TextId PlaceReader::pooled(std::string_view text) {
    return text.empty() ? TextId{} : survey_.texts.add(as_valid_utf8(text));
}

void PlaceReader::add_association(const OsmElement& relation, const Tags& tags) {
    Association association{pooled(tags.has("name") ? tags["name"] : tags["addr:street"])};
    if (std::string postal = PostalTags::of(tags).pack(); !postal.empty())
        association.postal = survey_.texts.add(std::move(postal));
    const auto street = std::ranges::find(relation.members, "street", &OsmMember::role);
    if (street != relation.members.end()) association.street_member = street->object;
    for (const auto& [object, role] : relation.members) {
        if (role != "street") associations_.emplace_back(object, association);
    }
}

void PlaceReader::add_samples(const OsmElement& element, Sighting& sighting) {
    constexpr std::size_t kMostSamples = 7;
    if (sighting.interpolation.valid())
        return void(samples_.insert(samples_.end(), element.nodes.begin(), element.nodes.end()));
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

std::optional<Coordinate> PlaceReader::location_of(const OsmElement::WayNode& sample) {
    const std::optional<std::size_t> node =
        sample.id == kNoSample ? std::nullopt : node_finder_.find(node_ids_, sample.id);
    return node && nodes_[*node].second ? nodes_[*node].second : sample.place;
}

std::vector<Coordinate> PlaceReader::located_samples(const Sighting& sighting) {
    std::vector<Coordinate> located;
    for (const OsmElement::WayNode& sample :
         std::span{samples_}.subspan(sighting.first_sample, sighting.sample_count)) {
        if (const std::optional<Coordinate> place = location_of(sample)) located.push_back(*place);
    }
    return located;
}

/// Leaves one for each object that has a place, sorted.
void PlaceReader::keep_current_sightings() {
    std::ranges::stable_sort(sightings_, [](const Sighting& a, const Sighting& b) {
        return std::pair{a.object, b.revision} < std::pair{b.object, a.revision};
    });
    std::erase_if(sightings_, [&](const Sighting& sighting) {
        const auto edit = edits_.find(sighting.object);
        const auto deletion = deletions_.find(sighting.object);
        return (edit != edits_.end() && edit->second > sighting.revision) ||
               (deletion != deletions_.end() && deletion->second >= sighting.revision) ||
               located_samples(sighting).empty();
    });
    const auto is_same = [](const Sighting& a, const Sighting& b) { return a.object == b.object; };
    sightings_.erase(std::unique(sightings_.begin(), sightings_.end(), is_same), sightings_.end());
}

PlaceReader::Sighting* PlaceReader::find_sighting(OsmObject object) {
    const auto found = std::ranges::lower_bound(sightings_, object, {}, &Sighting::object);
    return found != sightings_.end() && found->object == object ? &*found : nullptr;
}

/// A house that names no street takes that of its relation, or of its interpolation.
void PlaceReader::complete_addresses() {
    const auto complete = [&](OsmObject object, TextId street, TextId postal) {
        Sighting* house = find_sighting(object);
        if (house != nullptr && !house->street.valid()) house->street = street;
        if (house != nullptr && !house->postal.valid()) house->postal = postal;
    };
    for (const auto& [house, association] : associations_) {
        const Sighting* member = association.street_member ? find_sighting(*association.street_member) : nullptr;
        const bool takes_member = !association.street.valid() && member != nullptr && member->tags;
        complete(house, takes_member ? pooled(member->tags->names.front()) : association.street, association.postal);
    }
    for (const Sighting& way : sightings_) {
        if (!way.interpolation.valid()) continue;
        for (const OsmElement::WayNode& node : std::span{samples_}.subspan(way.first_sample, way.sample_count))
            complete({OsmType::node, node.id}, way.street, way.postal);
    }
}

void PlaceReader::add_interpolation(const Sighting& way) {
    std::vector<Address> nodes;
    for (const OsmElement::WayNode& sample : std::span{samples_}.subspan(way.first_sample, way.sample_count)) {
        const std::optional<Coordinate> location = location_of(sample);
        const Sighting* node = find_sighting({OsmType::node, sample.id});
        if (location)
            nodes.push_back(node != nullptr ? Address{node->street, node->number, node->postal, *location}
                                            : Address{.location = *location});
    }
    interpolate_houses(survey_.text(way.interpolation), nodes, survey_);
}

PlaceSurvey PlaceReader::finish() && {
    keep_current_sightings();
    complete_addresses();
    for (Sighting& sighting : sightings_) {
        if (sighting.interpolation.valid()) add_interpolation(sighting);
        std::vector<Coordinate> samples = located_samples(sighting);
        const bool is_street = sighting.tags && sighting.tags->is_street();
        const Address address{sighting.street, sighting.number, sighting.postal,
                              is_street ? samples[samples.size() / 2] : middle_of(samples)};
        if (address.is_whole()) survey_.addresses.push_back(address);
        if (!sighting.tags) continue;
        survey_.objects.push_back({std::move(*sighting.tags), address.location,
                                   is_street ? std::move(samples) : std::vector{address.location}, sighting.object,
                                   address});
        sighting.tags.reset();
    }
    PlaceSurvey survey = std::move(survey_);
    *this = {};
    return survey;
}

}  // namespace chemin
