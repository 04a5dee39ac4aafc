#pragma once

#include <list>
#include <memory>
#include <string>
#include <unordered_map>

#include "graph/network.hpp"

namespace chemin {

/// The replies to the URLs that were asked for last, on one state of the map. One for each thread.
class ReplyCache {
public:
    explicit ReplyCache(std::size_t bytes) : capacity_{bytes} {}

    /// Null if there is none. Forgets everything if `map` is not the one of the last call.
    const std::string* find(const std::shared_ptr<const Map>& map, std::string_view target);
    void keep(std::string_view target, std::string_view reply);

private:
    struct Entry {
        std::string target;
        std::string reply;

        std::size_t bytes() const { return 3 * sizeof(Entry) + target.size() + reply.size(); }
    };

    std::size_t capacity_;
    std::size_t bytes_ = 0;
    std::weak_ptr<const Map> map_;
    std::list<Entry> entries_;  ///< The last used comes first.
    std::unordered_map<std::string_view, std::list<Entry>::iterator> by_target_;
};

}  // namespace chemin
