#pragma once

#include <map>
#include <memory>

#include "import/osm/element.hpp"
#include "import/osm/id_finder.hpp"
#include "import/places/survey.hpp"

namespace chemin {

/// Gathers named objects and addresses during the passes that `read_extracts` makes for the roads. Of a way it keeps
/// only a few nodes, so that buildings take little memory.
class PlaceReader {
public:
    /// Takes all ways and relations first, and the nodes after `list_nodes`.
    void add(const OsmElement& element);

    /// Whether the ways must come again, through `add_member`, to give some relation a place.
    bool wants_members() const { return !members_.empty(); }
    void add_member(const OsmElement& way);

    void list_nodes();
    PlaceSurvey finish() &&;

private:
    /// One copy of an object. Of several, the one with the highest revision counts.
    struct Sighting {
        OsmObject object;
        Revision revision;
        std::uint32_t first_sample = 0;
        std::uint32_t sample_count = 0;
        TextId street{};
        TextId number{};
        TextId postal{};
        TextId interpolation{};  ///< If it is valid, all nodes are samples.
        std::unique_ptr<PlaceTags> tags{};
    };

    /// What an `associatedStreet` relation says of a house.
    struct Association {
        TextId street{};
        TextId postal{};
        std::optional<OsmObject> street_member{};
    };

    void locate(const OsmElement& node);
    void add_samples(const OsmElement& element, Sighting& sighting);
    TextId pooled(std::string_view text);
    void add_association(const OsmElement& relation, const Tags& tags);
    std::optional<Coordinate> location_of(const OsmElement::WayNode& sample);
    std::vector<Coordinate> located_samples(const Sighting& sighting);
    void keep_current_sightings();
    /// Null if there is none. The sightings must be the current ones.
    Sighting* find_sighting(OsmObject object);
    void complete_addresses();
    void add_interpolation(const Sighting& way);

    PlaceSurvey survey_;
    std::vector<Sighting> sightings_;
    std::vector<OsmElement::WayNode> samples_;
    std::multimap<OsmId, std::size_t> members_;  ///< For a way, the samples that wait for one of its nodes.
    std::map<OsmObject, Revision> edits_;        ///< An edit may have taken a name away.
    std::map<OsmObject, Revision> deletions_;
    std::vector<std::pair<OsmObject, Association>> associations_;

    std::vector<OsmId> node_ids_;
    std::vector<std::pair<Revision, std::optional<Coordinate>>> nodes_;
    IdFinder node_finder_;
};

}  // namespace chemin
