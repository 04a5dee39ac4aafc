#pragma once

#include <cassert>
#include <cstdint>
#include <initializer_list>

namespace chemin {

/// A set of the enumerators of `Enum`, whose values must be below 32.
template <class Enum>
class EnumSet {
public:
    constexpr EnumSet() = default;
    constexpr EnumSet(Enum member) : bits_{1U << static_cast<unsigned>(member)} {
        assert(static_cast<unsigned>(member) < 32);
    }
    constexpr EnumSet(std::initializer_list<EnumSet> parts) {
        for (const EnumSet part : parts) set(part);
    }

    /// Whether any of `members` is in the set.
    constexpr bool has(EnumSet members) const { return (bits_ & members.bits_) != 0; }
    constexpr bool empty() const { return bits_ == 0; }
    constexpr void set(EnumSet members) { bits_ |= members.bits_; }

private:
    std::uint32_t bits_ = 0;
};

}  // namespace chemin
