#include "engine/learning/observations.hpp"

#include "engine/learning/priors.hpp"

namespace chemin {

ElementId Elements::road(DirectedEdge directed) {
    ElementId& id = of_roads_[directed];
    if (!id.valid()) id = all_.add({directed, {}, network_.roads->attributes(directed).duration.get().units()});
    return id;
}

ElementId Elements::turn(VertexId from, VertexId onto) {
    const Element turn{network_.roads->directed_edge_of[from], network_.roads->directed_edge_of[onto],
                       Duration{network_.graph.cost_of_arc(from, onto)}.units()};
    ElementId& id = of_turns_[std::uint64_t{index_of(turn.road)} << 32 | index_of(*turn.onto)];
    if (!id.valid()) id = all_.add(turn);
    return id;
}

void Observations::add(const Drive& drive, Elements& elements) {
    const Network& network = elements.network();
    const Roads& roads = *network.roads;
    std::vector<Term> terms(kHeadSize);
    double fixed = 0;
    double seeds = 0;
    for (std::size_t i = 0; i < drive.traversals.size(); ++i) {
        const Traversal& part = drive.traversals[i];
        const bool turns = i > 0 && part.from == Length{} && roads.exits[roads.start(part.directed)].size() > 2 &&
                           !roads.traits(part.directed).has(Trait::ferry) &&
                           network.graph.find_arc(drive.traversals[i - 1].vertex, part.vertex);
        turns ? terms.push_back({elements.turn(drive.traversals[i - 1].vertex, part.vertex), 1})
              : void(fixed += part.turn.units());
        seeds += turns ? kPriors.seed_of_turn : 0;
        const auto share = static_cast<float>((part.to - part.from).units() / roads.length(part.directed).units());
        if (roads.traits(part.directed).has(Trait::ferry)) {
            fixed += share * roads.attributes(part.directed).duration.get().units();
        } else if (share > 0) {
            terms.push_back({elements.road(part.directed), share});
        }
    }
    if (terms.size() == kHeadSize) return;
    double expected = fixed;
    for (const Term term : std::span{terms}.subspan(kHeadSize))
        expected += term.share * elements.all()[term.element].seconds;
    terms[0] = {ElementId{terms.size() - kHeadSize}, static_cast<float>(drive.seconds)};
    terms[1] = {ElementId{drive.hour}, static_cast<float>(expected)};
    terms[2] = {{}, static_cast<float>(fixed - seeds)};
    spool_.add(terms);
    total_seconds_ += drive.seconds;
}

}  // namespace chemin
