#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <string_view>

#include "formats/json/json.hpp"

namespace chemin {

/// The replies to the URLs that were asked for last, within a budget of bytes. It holds those of one generation of the
/// engine's snapshots, and forgets them when it hears of a later one. Any thread may call any member.
class ReplyCache {
public:
    explicit ReplyCache(std::size_t budget);
    ~ReplyCache();
    ReplyCache(const ReplyCache&) = delete;
    ReplyCache& operator=(const ReplyCache&) = delete;

    /// False if it has none.
    bool append_reply(std::uint64_t generation, std::string_view target, Buffer& body);
    void keep(std::uint64_t generation, std::string_view target, std::string_view reply);

    /// The memory that it takes, with its own bookkeeping.
    std::size_t bytes() const;

private:
    struct Entries;

    /// Whether `generation` is the latest one. The caller must hold the lock.
    bool catch_up(std::uint64_t generation);

    std::size_t budget_;
    mutable std::mutex mutex_;
    std::uint64_t generation_ = 0;
    std::size_t bytes_ = 0;
    std::unique_ptr<Entries> entries_;
};

}  // namespace chemin
