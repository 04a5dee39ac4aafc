#include "http/reply_cache.hpp"

#include <boost/multi_index/hashed_index.hpp>
#include <boost/multi_index/mem_fun.hpp>
#include <boost/multi_index/sequenced_index.hpp>
#include <boost/multi_index_container.hpp>
#include <string>

namespace chemin {

/// A URL and its reply, in one allocation.
struct CachedReply {
    std::string text;
    std::size_t target_size;

    std::string_view target() const { return std::string_view{text}.substr(0, target_size); }
    std::string_view reply() const { return std::string_view{text}.substr(target_size); }

    /// An allocator rounds a block up by as much as a quarter, and leaves gaps where blocks of other sizes were.
    std::size_t bytes() const {
        constexpr std::size_t kBookkeeping = 128;
        return (text.size() + kBookkeeping) * 3 / 2;
    }
};

namespace multi = boost::multi_index;

/// The last used comes first.
struct ReplyCache::Entries
    : multi::multi_index_container<
          CachedReply,
          multi::indexed_by<multi::sequenced<>, multi::hashed_unique<multi::const_mem_fun<CachedReply, std::string_view,
                                                                                          &CachedReply::target>,
                                                                     std::hash<std::string_view>>>> {};

ReplyCache::ReplyCache(std::size_t budget) : budget_{budget}, entries_{std::make_unique<Entries>()} {}

ReplyCache::~ReplyCache() = default;

bool ReplyCache::catch_up(std::uint64_t generation) {
    if (generation > generation_) {
        generation_ = generation;
        entries_->clear();
        bytes_ = 0;
    }
    return generation == generation_;
}

bool ReplyCache::append_reply(std::uint64_t generation, std::string_view target, Buffer& body) {
    const std::scoped_lock lock{mutex_};
    if (!catch_up(generation)) return false;
    const auto found = entries_->get<1>().find(target);
    if (found == entries_->get<1>().end()) return false;
    entries_->relocate(entries_->begin(), entries_->project<0>(found));
    append(body, found->reply());
    return true;
}

void ReplyCache::keep(std::uint64_t generation, std::string_view target, std::string_view reply) {
    CachedReply entry{{}, target.size()};
    entry.text.reserve(target.size() + reply.size());
    entry.text.append(target).append(reply);
    const std::size_t added = entry.bytes();
    if (added > budget_) return;

    const std::scoped_lock lock{mutex_};
    if (!catch_up(generation) || !entries_->push_front(std::move(entry)).second) return;
    for (bytes_ += added; bytes_ > budget_; entries_->pop_back()) bytes_ -= entries_->back().bytes();
}

std::size_t ReplyCache::bytes() const {
    const std::scoped_lock lock{mutex_};
    return bytes_;
}

}  // namespace chemin
