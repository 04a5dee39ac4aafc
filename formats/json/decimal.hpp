#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cstdint>
#include <cstdlib>
#include <cstring>

// Numbers are most of a reply, and Chemin's are whole counts of a decimal unit. Measured on durations below an hour,
// `FixedSpeller` writes one in 4 ns and `write_fixed` in 13. fmt takes 28 ns for two integers and leaves trailing
// zeros; fmt, RapidJSON and `std::to_chars` take 80 to 110 ns for a double.
namespace chemin {

/// The most that `write_fixed` touches.
inline constexpr std::size_t kFixedWidth = 32;

constexpr std::uint64_t power_of_ten(int exponent) { return exponent == 0 ? 1 : 10 * power_of_ten(exponent - 1); }

/// The eight digits of a number below 10^8, one in each byte, the highest in the first.
inline std::uint64_t spread_digits(std::uint64_t number) {
    const std::uint64_t fours = number / 10'000 | number % 10'000 << 32;
    const std::uint64_t hundreds = fours * 10'486 >> 20 & 0x7f'0000'007f;
    const std::uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
    const std::uint64_t tens = twos * 103 >> 10 & 0xf'000f'000f'000f;
    return tens | (twos - 10 * tens) << 8;
}

/// As `write_fixed` for a count below 10^8. It has no branch.
template <int Decimals>
char* write_small_fixed(char* out, std::uint64_t count) {
    constexpr int kWholeBits = 8 * (8 - Decimals);
    const std::uint64_t digits = spread_digits(count);
    const std::uint64_t letters = digits | 0x3030'3030'3030'3030;
    const int leading_bits = std::countr_zero(digits | std::uint64_t{1} << (kWholeBits - 8)) & ~7;
    const std::array parts{letters >> leading_bits, letters >> kWholeBits << 8 | '.'};
    std::memcpy(out, parts.data(), 8);
    out += (kWholeBits - leading_bits) / 8;
    std::memcpy(out, &parts[1], 8);
    return out + (std::bit_width(digits >> kWholeBits << 8) + 7) / 8;
}

/// Writes `count / 10^Decimals` without trailing zeros, and returns the end.
template <int Decimals>
char* write_fixed(char* out, std::int64_t count) {
    constexpr std::uint64_t kUnit = power_of_ten(Decimals);
    if (count >= 0 && count < 100'000'000) return write_small_fixed<Decimals>(out, static_cast<std::uint64_t>(count));
    *out = '-';
    const auto magnitude = static_cast<std::uint64_t>(std::abs(count));
    out += count < 0 ? 1 : 0;
    if (magnitude < 100'000'000) return write_small_fixed<Decimals>(out, magnitude);
    const std::uint64_t whole = magnitude / kUnit;
    out = whole < 10'000'000 ? write_small_fixed<1>(out, 10 * whole) : std::to_chars(out, out + kFixedWidth, whole).ptr;
    const std::uint64_t fraction = spread_digits(magnitude % kUnit) >> 8 * (8 - Decimals) << 8;
    const std::uint64_t letters = fraction | 0x3030'3030'3030'3000 | '.';
    std::memcpy(out, &letters, 8);
    return out + (std::bit_width(fraction) + 7) / 8;
}

/// Writes what `write_fixed` does, from two pieces of text that it looks up. That pays for the millions of a table.
template <int Decimals>
class FixedSpeller {
public:
    FixedSpeller() {
        static_assert(power_of_ten(Decimals) < kTails);
        for (std::uint32_t i = 0; i < kHeads; ++i) heads_[i] = Piece::of(i * power_of_ten(Decimals), 0);
        // The 1 in front keeps the leading zeros.
        for (std::uint32_t i = 0; i < kTails; ++i) tails_[i] = Piece::of(kTails + i, 1);
    }

    char* write(char* out, std::int64_t count) const {
        if (count < kTails || count >= std::int64_t{kHeads} * kTails) return write_fixed<Decimals>(out, count);
        const auto small = static_cast<std::uint32_t>(count);
        return tails_[small % kTails].write(heads_[small / kTails].write(out));
    }

private:
    static constexpr std::int32_t kHeads = 10'000;
    static constexpr std::int32_t kTails = 1'000;

    struct Piece {
        std::array<char, 7> letters;
        std::uint8_t size;

        static Piece of(std::int64_t count, int skipped) {
            std::array<char, kFixedWidth> text{};
            Piece piece{.size = static_cast<std::uint8_t>(write_fixed<Decimals>(text.data(), count) - &text[skipped])};
            std::copy_n(&text[skipped], piece.size, piece.letters.begin());
            return piece;
        }

        char* write(char* out) const {
            const std::size_t advance = size;
            std::memcpy(out, this, sizeof(Piece));
            return out + advance;
        }
    };

    std::array<Piece, kHeads> heads_{};
    std::array<Piece, kTails> tails_{};
};

}  // namespace chemin
