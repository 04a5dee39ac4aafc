#include "preprocess/hierarchy/strips.hpp"

#include <limits>

#include "support/error.hpp"

namespace chemin {

void StripTable::restart(std::size_t first_shortcut) {
    starts_.assign(1, {.shortcut = static_cast<std::uint32_t>(first_shortcut)});
    strips_.clear();
    arcs_.clear();
    triangles_.clear();
}

void StripTable::reserve(std::size_t ranks, std::size_t arcs, std::size_t shortcuts) {
    starts_.reserve(ranks + 1);
    strips_.reserve(2 * ranks + shortcuts / Strip::kLanes);
    arcs_.reserve(arcs);
    triangles_.reserve(shortcuts * 3 / 2);
}

void StripTable::add(const BothWays<ShortcutList>& lists, const Rank* upper_ends, const std::uint16_t* upper_depths) {
    for (const Direction direction : kDirections) cut(lists[direction], direction, upper_ends, upper_depths);
    end_rank(lists);
}

void StripTable::end_rank(const BothWays<ShortcutList>& lists) {
    if (triangles_.size() > std::numeric_limits<std::uint32_t>::max())
        throw Error{"the graph is too dense for a customizable hierarchy"};
    starts_.push_back({static_cast<std::uint32_t>(strips_.size()), static_cast<std::uint32_t>(arcs_.size()),
                       static_cast<std::uint32_t>(triangles_.size()), static_cast<std::uint32_t>(lists.backward.last)});
}

void StripTable::cut(const ShortcutList& list, Direction direction, const Rank* upper_ends,
                     const std::uint16_t* upper_depths) {
    constexpr std::size_t kLanes = Strip::kLanes;
    const std::size_t size = list.last - list.first;
    const std::size_t groups = list.groups.size();
    if (size == 0) return;
    // The first upper end is the deepest.
    if (place_of_depth_.size() <= upper_depths[list.first]) place_of_depth_.resize(upper_depths[list.first] + 1);
    std::uint16_t* const place_of_depth = place_of_depth_.data();
    for (std::size_t i = 0; i < size; ++i) place_of_depth[upper_depths[list.first + i]] = static_cast<std::uint16_t>(i);

    lanes_.assign((size + kLanes - 1) / kLanes * groups, 0);
    onward_.resize(groups);
    for (std::size_t i = 0; i < groups; ++i) {
        Strip::LaneSet* const lanes = lanes_.data() + i;
        onward_[i] = list.groups[i].onward(direction).value;
        for (const std::size_t depth : std::span{upper_depths + onward_[i], list.groups[i].count}) {
            const std::size_t place = place_of_depth[depth];
            lanes[place / kLanes * groups] |= static_cast<Strip::LaneSet>(1 << place % kLanes);
        }
    }

    auto arc = list.arcs.begin();
    for (std::size_t first = 0; first < size; first += kLanes) {
        Strip strip{.size = static_cast<std::uint8_t>(std::min(kLanes, size - first)), .direction = direction};
        for (std::size_t lane = 0; lane < strip.size && arc != list.arcs.end(); ++lane) {
            if (arc->first != upper_ends[list.first + first + lane]) continue;
            strip.arcs |= static_cast<Strip::LaneSet>(1 << lane);
            arcs_.push_back(arc++->second);
        }
        for (std::size_t i = 0; i < groups; ++i) {
            const Strip::LaneSet lanes = lanes_[first / kLanes * groups + i];
            if (lanes == 0) continue;
            triangles_.push_back(Strip::Triangles::of(list.groups[i].shared, onward_[i], lanes));
            onward_[i] += kLanesBefore[lanes].back();
            ++strip.group_count;
        }
        strips_.push_back(strip);
    }
}

StripRange StripTable::range(std::size_t first, std::size_t last) const {
    const Start from = starts_[first];
    const Start to = starts_[last];
    return {{strips_.data() + from.strip, strips_.data() + to.strip},
            {arcs_.data() + from.arc, arcs_.data() + to.arc},
            {triangles_.data() + from.triangles, triangles_.data() + to.triangles},
            from.shortcut,
            to.shortcut};
}

}  // namespace chemin
