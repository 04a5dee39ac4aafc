#pragma once

#include <bit>
#include <utility>

#include "graph/transit_ids.hpp"

// A stop has hundreds of others within a walk. Taken 16 at a time, they cost a tenth of what they do one by one.
namespace chemin::transit {

/// The times from somewhere to 16 places with consecutive numbers.
struct WalkBlock {
    static constexpr std::size_t kSize = 16;
    static constexpr std::uint16_t kNoWalk = 0xffff;
    static constexpr Seconds kLongest{kNoWalk - 1};

    std::uint32_t first;  ///< A multiple of the size.
    Seconds least;
    std::array<std::uint16_t, kSize> times;
};

/// Room for so many places, in whole blocks.
constexpr std::size_t in_whole_blocks(std::size_t count) {
    return (count + WalkBlock::kSize - 1) / WalkBlock::kSize * WalkBlock::kSize;
}

/// From the numbers of places and their times. The block with the least time is first.
std::vector<WalkBlock> in_blocks(std::vector<std::pair<std::uint32_t, Seconds>> walks);

/// A set of numbers, which is read in rising order.
class Marks {
public:
    void resize(std::size_t count) { words_.assign(count / 64 + 1, 0); }
    void add(std::size_t number) { words_[number / 64] |= std::uint64_t{1} << number % 64; }
    void add_if(bool is_wanted, std::size_t number) { words_[number / 64] |= std::uint64_t{is_wanted} << number % 64; }
    /// `bits` has one for each place of the block that starts at `first`.
    void add_block(std::size_t first, std::uint64_t bits) { words_[first / 64] |= bits << first % 64; }

    /// Visits and removes each.
    [[gnu::always_inline]] void drain(auto visit) {
        for (std::size_t index = 0; index < words_.size(); ++index) {
            for (std::uint64_t word = std::exchange(words_[index], 0); word != 0; word &= word - 1)
                visit(static_cast<std::uint32_t>(64 * index + std::countr_zero(word)));
        }
    }

private:
    std::vector<std::uint64_t> words_;
};

/// From somewhere, at a time.
struct WalkStart {
    std::span<const WalkBlock> blocks;
    Seconds time;
    std::uint32_t source;
};

/// Walks from each start, and keeps in `times` what arrives sooner than before, and before `bound`. Returns whether any
/// does. `sources` gets that of the start, unless it is null. Both must fill whole blocks.
bool walk_on(std::span<const WalkStart> starts, Seconds bound, Seconds* times, std::uint32_t* sources);

/// Marks each place whose time is not after its limit. Both fill whole blocks.
void mark_due(std::span<const Seconds> times, const Seconds* limits, Marks& due);

/// `rows` has `count` blocks of 16 times. Writes for each of the 16 the time that has `rank` before it in rising order.
/// One above two days stands for any such.
void select_times(const Seconds* rows, std::size_t count, std::size_t rank, Seconds* selected);

}  // namespace chemin::transit
