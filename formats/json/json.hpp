#pragma once

#include <rapidjson/stringbuffer.h>

#include <cstring>
#include <string_view>
#include <vector>

#include "formats/json/decimal.hpp"
#include "graph/geo.hpp"
#include "graph/units.hpp"

namespace chemin {

using Buffer = rapidjson::StringBuffer;

inline std::string_view text_of(const Buffer& buffer) { return {buffer.GetString(), buffer.GetSize()}; }

inline void append(Buffer& buffer, std::string_view text) { std::ranges::copy(text, buffer.Push(text.size())); }

/// A number that is written with at most this many decimals.
template <int Decimals>
struct Rounded {
    double value;
};

/// Streams JSON into a buffer. Whatever it is given, the result is valid: bytes that are not UTF-8 are replaced, and
/// a number that is not finite becomes null.
///
/// RapidJSON escapes texts and spells arbitrary doubles. Brackets, commas and keys are put here, since its writer keeps
/// a stack for them, and they are half of a reply with steps.
class Json {
public:
    explicit Json(Buffer& buffer) : buffer_{buffer} {}

    void object(auto write_members) { enclose('{', write_members, '}'); }
    void array(auto write_items) { enclose('[', write_items, ']'); }

    void reserve(std::size_t bytes) { buffer_.Reserve(bytes); }

    /// Starts a value whose text the caller appends to the returned buffer.
    Buffer& begin_raw() {
        literal("");
        return buffer_;
    }

    /// `name` must need no escapes.
    [[gnu::always_inline]] Json& key(std::string_view name) {
        raw(
            name.size() + 3, [&](char* out) __attribute__((always_inline)) {
                *out = '"';
                std::memcpy(out + 1, name.data(), name.size());
                std::ranges::copy(std::array{'"', ':'}, out + name.size() + 1);
                return out + name.size() + 3;
            });
        follows_value_ = false;
        return *this;
    }

    void member(std::string_view name, const auto& content) { key(name).value(content); }

    void value(std::nullptr_t) { literal("null"); }
    void value(std::integral auto number) {
        raw(kFixedWidth, [&](char* out) { return spell(out, number); });
    }
    /// An array of whole numbers or of flags, in one piece.
    template <std::integral T>
    void value(const std::vector<T>& numbers) {
        raw(numbers.size() * kFixedWidth + 2, [&](char* const start) {
            char* out = start;
            // Each gets a comma in front, and the first one's is then overwritten.
            for (const T number : numbers) out = spell(&(*out = ',') + 1, number);
            out += numbers.empty() ? 1 : 0;
            *start = '[';
            *out = ']';
            return out + 1;
        });
    }
    void value(const char* text) { value(std::string_view{text}); }
    void value(std::string_view text);
    void value(double number);

    template <int Decimals>
    void value(Rounded<Decimals> number) {
        const double count = number.value * power_of_ten(Decimals);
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
    [[gnu::always_inline]] void raw(std::size_t room, auto write) {
        char* const start = buffer_.Push(room + 1);
        *start = ',';
        buffer_.Pop(room + 1 - static_cast<std::size_t>(write(start + (follows_value_ ? 1 : 0)) - start));
        follows_value_ = true;
    }

private:
    [[gnu::always_inline]] static char* spell(char* out, bool flag) {
        // Which it is cannot be predicted, so there is no branch.
        static constexpr std::array<std::array<char, 8>, 2> kWords{{{"false"}, {"true"}}};
        std::memcpy(out, kWords[flag ? 1 : 0].data(), 8);
        return out + (flag ? 4 : 5);
    }

    [[gnu::always_inline]] static char* spell(char* out, std::integral auto number) {
        const auto whole = static_cast<std::int64_t>(number);
        if (whole < 0 || whole >= 1000) return std::to_chars(out, out + kFixedWidth, whole).ptr;
        const auto small = static_cast<std::uint32_t>(whole);
        const std::uint32_t zeros = (small < 100 ? 1 : 0) + (small < 10 ? 1 : 0);
        const std::uint32_t letters = (small / 100 | small / 10 % 10 << 8 | small % 10 << 16 | 0x30'30'30) >> 8 * zeros;
        std::memcpy(out, &letters, 4);
        return out + 3 - zeros;
    }

    [[gnu::always_inline]] void literal(std::string_view text) {
        raw(text.size(), [&](char* out) { return std::ranges::copy(text, out).out; });
    }

    void enclose(char opening, auto write_content, char closing) {
        raw(1, [&](char* out) { return &(*out = opening) + 1; });
        follows_value_ = false;
        write_content();
        buffer_.Put(closing);
        follows_value_ = true;
    }

    template <int Decimals>
    void fixed(std::int64_t count) {
        raw(kFixedWidth, [&](char* out) { return write_fixed<Decimals>(out, count); });
    }

    Buffer& buffer_;
    bool follows_value_ = false;
};

}  // namespace chemin
