#pragma once

#include <map>
#include <memory>

#include "import/osm/element.hpp"
#include "import/osm/id_finder.hpp"
#include "import/places/place_tags.hpp"
#include "import/places/text_pool.hpp"

namespace chemin {

/// One named object. A street is mostly several.
struct NamedObject : PlaceTags {
    Coordinate location{};
    std::vector<Coordinate> samples{};  ///< Along a street, from one end to the other. Otherwise just the location.
    bool is_node = false;
};

struct Address {
    TextId street;
    TextId number;
    Coordinate location;
};

struct PlaceSurvey {
    std::vector<NamedObject> objects;
    std::vector<Address> addresses;
    TextPool<TextId> address_texts;
};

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
        std::unique_ptr<PlaceTags> tags{};
    };

    void locate(const OsmElement& node);
    void add_samples(const OsmElement& element, Sighting& sighting);
    std::vector<Coordinate> located_samples(const Sighting& sighting);

    PlaceSurvey survey_;
    std::vector<Sighting> sightings_;
    std::vector<OsmElement::WayNode> samples_;
    std::multimap<OsmId, std::size_t> members_;  ///< For a way, the samples that wait for one of its nodes.
    std::map<OsmObject, Revision> edits_;        ///< An edit may have taken a name away.
    std::map<OsmObject, Revision> deletions_;

    std::vector<OsmId> node_ids_;
    std::vector<std::pair<Revision, std::optional<Coordinate>>> nodes_;
    IdFinder node_finder_;
};

}  // namespace chemin
