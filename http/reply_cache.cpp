#include "http/reply_cache.hpp"

namespace chemin {

const std::string* ReplyCache::find(const std::shared_ptr<const Map>& map, std::string_view target) {
    if (map_.owner_before(map) || map.owner_before(map_)) {
        *this = ReplyCache{capacity_};
        map_ = map;
    }
    const auto found = by_target_.find(target);
    if (found == by_target_.end()) return nullptr;
    entries_.splice(entries_.begin(), entries_, found->second);
    return &found->second->reply;
}

void ReplyCache::keep(std::string_view target, std::string_view reply) {
    entries_.push_front({std::string{target}, std::string{reply}});
    by_target_.emplace(entries_.front().target, entries_.begin());
    for (bytes_ += entries_.front().bytes(); bytes_ > capacity_; entries_.pop_back()) {
        bytes_ -= entries_.back().bytes();
        by_target_.erase(entries_.back().target);
    }
}

}  // namespace chemin
