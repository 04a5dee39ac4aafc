#include "routing/transit/walk_blocks.hpp"

#include <algorithm>

// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "routing/transit/walk_blocks.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace chemin::transit::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<std::int32_t, WalkBlock::kSize>;

/// The walks of all stops do not fit the cache, so each list is asked for while an earlier one is read.
HWY_INLINE void prefetch_ahead(std::span<const WalkStart> starts, std::size_t current) {
    constexpr std::size_t kStartsAhead = 3;
    constexpr std::size_t kCacheLine = 64;
    if (current + kStartsAhead >= starts.size()) return;
    const std::span<const std::byte> bytes = std::as_bytes(starts[current + kStartsAhead].blocks);
    for (std::size_t offset = 0; offset < bytes.size(); offset += kCacheLine) __builtin_prefetch(&bytes[offset]);
}

bool relax_blocks(std::span<const WalkStart> starts, Seconds bound, std::int32_t* times, std::int32_t* sources) {
    const Tag tag;
    auto is_any_sooner = hn::FirstN(tag, 0);
    for (std::size_t i = 0; i < starts.size(); ++i) {
        prefetch_ahead(starts, i);
        const auto [blocks, time, source] = starts[i];
        const Seconds longest = std::min(bound - time, WalkBlock::kLongest + Seconds{1});
        const auto start = hn::Set(tag, time.count());
        const auto too_late = hn::Set(tag, (time + longest).count());
        const auto own = hn::Set(tag, static_cast<std::int32_t>(source));
        for (const WalkBlock& block : blocks) {
            if (block.least >= longest) break;
            for (std::size_t lane = 0; lane < WalkBlock::kSize; lane += hn::Lanes(tag)) {
                const std::size_t place = block.first + lane;
                const auto walk = hn::PromoteTo(tag, hn::LoadU(hn::Rebind<std::uint16_t, Tag>{}, &block.times[lane]));
                const auto offered = hn::Add(start, walk);
                const auto known = hn::LoadU(tag, times + place);
                const auto is_sooner = hn::Lt(offered, hn::Min(known, too_late));
                hn::StoreU(hn::IfThenElse(is_sooner, offered, known), tag, times + place);
                is_any_sooner = hn::Or(is_any_sooner, is_sooner);
                if (sources != nullptr)
                    hn::StoreU(hn::IfThenElse(is_sooner, own, hn::LoadU(tag, sources + place)), tag, sources + place);
            }
        }
    }
    return !hn::AllFalse(tag, is_any_sooner);
}

void compare_blocks(std::span<const Seconds> times, const Seconds* limits, Marks& due) {
    const Tag tag;
    for (std::size_t place = 0; place < times.size(); place += hn::Lanes(tag)) {
        const auto is_late = hn::Gt(hn::LoadU(tag, reinterpret_cast<const std::int32_t*>(&times[place])),
                                    hn::LoadU(tag, reinterpret_cast<const std::int32_t*>(limits + place)));
        if (hn::AllTrue(tag, is_late)) continue;
        std::array<std::uint8_t, 8> bits{};
        hn::StoreMaskBits(tag, hn::Not(is_late), bits.data());
        due.add_block(place, bits[0] | bits[1] << 8);
    }
}

/// Finds the bits of each result from the highest down, by counting the times below a guess.
void select_by_bits(const Seconds* rows, std::size_t count, std::size_t rank, Seconds* selected) {
    const Tag tag;
    const auto* const times = reinterpret_cast<const std::int32_t*>(rows);
    for (std::size_t lane = 0; lane < WalkBlock::kSize; lane += hn::Lanes(tag)) {
        auto found = hn::Zero(tag);
        for (std::int32_t bit = 1 << 17; bit > 0; bit /= 2) {
            const auto guess = hn::Or(found, hn::Set(tag, bit));
            auto below = hn::Zero(tag);
            for (std::size_t row = 0; row < count; ++row) {
                const auto time = hn::LoadU(tag, times + row * WalkBlock::kSize + lane);
                below = hn::Sub(below, hn::VecFromMask(tag, hn::Lt(time, guess)));
            }
            found = hn::IfThenElse(hn::Gt(below, hn::Set(tag, static_cast<std::int32_t>(rank))), found, guess);
        }
        hn::StoreU(found, tag, reinterpret_cast<std::int32_t*>(selected) + lane);
    }
}

}  // namespace chemin::transit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace chemin::transit {

HWY_EXPORT(relax_blocks);
HWY_EXPORT(compare_blocks);
HWY_EXPORT(select_by_bits);

bool walk_on(std::span<const WalkStart> starts, Seconds bound, Seconds* times, std::uint32_t* sources) {
    return HWY_DYNAMIC_DISPATCH(relax_blocks)(starts, bound, reinterpret_cast<std::int32_t*>(times),
                                              reinterpret_cast<std::int32_t*>(sources));
}

void mark_due(std::span<const Seconds> times, const Seconds* limits, Marks& due) {
    HWY_DYNAMIC_DISPATCH(compare_blocks)(times, limits, due);
}

void select_times(const Seconds* rows, std::size_t count, std::size_t rank, Seconds* selected) {
    HWY_DYNAMIC_DISPATCH(select_by_bits)(rows, count, rank, selected);
}

std::vector<WalkBlock> in_blocks(std::vector<std::pair<std::uint32_t, Seconds>> walks) {
    std::ranges::sort(walks, {}, [](const auto& walk) { return walk.first; });
    std::vector<WalkBlock> blocks;
    for (const auto& [place, time] : walks) {
        if (time > WalkBlock::kLongest) continue;
        const std::uint32_t lane = place % WalkBlock::kSize;
        if (blocks.empty() || blocks.back().first != place - lane)
            blocks.emplace_back(WalkBlock{place - lane, kNever, {}}).times.fill(WalkBlock::kNoWalk);
        blocks.back().times[lane] = static_cast<std::uint16_t>(time.count());
        blocks.back().least = std::min(blocks.back().least, time);
    }
    std::ranges::stable_sort(blocks, {}, &WalkBlock::least);
    blocks.shrink_to_fit();
    return blocks;
}

}  // namespace chemin::transit
#endif
