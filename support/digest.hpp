#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>

namespace chemin {

/// A hash that is the same in every process.
std::uint64_t digest_of_bytes(std::span<const std::byte> bytes);

/// The same of some numbers of 64 bits. A sum of digests stands for a set, in whatever order it was made.
std::uint64_t digest_of(auto... numbers) {
    const std::array words{std::bit_cast<std::uint64_t>(numbers)...};
    return digest_of_bytes(std::as_bytes(std::span{words}));
}

}  // namespace chemin
