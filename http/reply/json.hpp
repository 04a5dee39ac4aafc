#pragma once

#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>
#include <array>
#include <bit>

#include <cstring>
#include <string_view>

#include "graph/geo.hpp"
#include "graph/units.hpp"

namespace chemin {

using Buffer = rapidjson::StringBuffer;

inline std::string_view text_of(const Buffer& buffer) { return {buffer.GetString(), buffer.GetSize()}; }

inline void append(Buffer& buffer, std::string_view text) { std::ranges::copy(text, buffer.Push(text.size())); }

/// The most that `write_fixed` touches.
inline constexpr std::size_t kFixedWidth = 32;

/// The eight digits of a number below 10^8, one in each byte, the highest in the first.
inline std::uint64_t spread_digits(std::uint64_t number) {
    const std::uint64_t fours = number / 10'000 | number % 10'000 << 32;
    const std::uint64_t hundreds = fours * 10'486 >> 20 & 0x7f'0000'007f;
    const std::uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
    const std::uint64_t tens = twos * 103 >> 10 & 0xf'000f'000f'000f;
    return tens | (twos - 10 * tens) << 8;
}

/// As `write_fixed` for a count below 10^8. It has no branch, since a table is millions of such numbers.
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
    constexpr auto kUnit = [] {
        std::uint64_t unit = 1;
        for (int i = 0; i < Decimals; ++i) unit *= 10;
        return unit;
    }();
    if (count >= 0 && count < 100'000'000) return write_small_fixed<Decimals>(out, static_cast<std::uint64_t>(count));
    *out = '-';
    const auto magnitude = static_cast<std::uint64_t>(std::abs(count));
    out = rapidjson::internal::u64toa(magnitude / kUnit, out + (count < 0 ? 1 : 0));
    std::uint64_t fraction = magnitude % kUnit;
    if (fraction == 0) return out;
    *out = '.';
    for (int place = Decimals; place > 0; --place, fraction /= 10) out[place] = static_cast<char>('0' + fraction % 10);
    for (out += Decimals; *out == '0';) --out;
    return out + 1;
}

/// A number that is written with at most this many decimals.
template <int Decimals>
struct Rounded {
    double value;
};

/// Streams JSON into a buffer. Whatever it is given, the result is valid: bytes that are not UTF-8 are replaced, and
/// a number that is not finite becomes null.
class Json : private rapidjson::Writer<Buffer> {
public:
    explicit Json(Buffer& buffer) : Writer{buffer} {}

    void object(auto write_members) {
        StartObject();
        write_members();
        EndObject();
    }

    void array(auto write_items) {
        StartArray();
        write_items();
        EndArray();
    }

    void reserve(std::size_t bytes) { os_->Reserve(bytes); }

    /// `name` must need no escapes.
    Json& key(std::string_view name) {
        raw(name.size() + 2, [&](char* out) {
            *out = '"';
            std::memcpy(out + 1, name.data(), name.size());
            out[name.size() + 1] = '"';
            return out + name.size() + 2;
        });
        return *this;
    }

    void member(std::string_view name, const auto& content) { key(name).value(content); }

    void value(std::nullptr_t) { Null(); }
    void value(bool flag) { Bool(flag); }
    void value(std::integral auto number) { Int64(static_cast<std::int64_t>(number)); }
    void value(const char* text) { value(std::string_view{text}); }
    void value(std::string_view text);
    void value(double number) { std::isfinite(number) ? Double(number) : Null(); }
    void value(Length length) { fixed<1>(length.count); }
    void value(Duration duration) { fixed<2>(duration.count); }

    template <int Decimals>
    void value(Rounded<Decimals> number) {
        const double count = number.value * std::pow(10, Decimals);
        std::abs(count) < 1e18 ? fixed<Decimals>(std::llrint(count)) : value(number.value);
    }

    void value(Coordinate place) {
        raw(2 * kFixedWidth, [&](char* out) {
            *out = '[';
            out = write_fixed<7>(out + 1, place.x);
            *out = ',';
            out = write_fixed<7>(out + 1, place.y);
            *out = ']';
            return out + 1;
        });
    }

    /// One value that `write(out)` formats itself, in at most `room` bytes. It returns the end.
    void raw(std::size_t room, auto write) {
        Prefix(rapidjson::kStringType);
        char* start = os_->Push(room);
        os_->Pop(room - static_cast<std::size_t>(write(start) - start));
    }

private:
    template <int Decimals>
    void fixed(std::int64_t count) {
        raw(kFixedWidth, [&](char* out) { return write_fixed<Decimals>(out, count); });
    }
};

}  // namespace chemin
