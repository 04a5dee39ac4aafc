#pragma once

#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <cstring>
#include <string_view>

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

    /// Starts a value whose text the caller appends to the returned buffer.
    Buffer& begin_raw() {
        Prefix(rapidjson::kArrayType);
        return *os_;
    }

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
