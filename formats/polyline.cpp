#include "formats/polyline.hpp"

#include <array>
#include <cstring>

namespace chemin {
namespace {

constexpr int kChunkBits = 5;
constexpr std::uint32_t kMore = 1 << kChunkBits;
constexpr char kFirstLetter = 63;

/// The last two chunks of a number, or its only one, as up to three letters and their count. Nearly all differences
/// have no more, and a branch between one and two could not be predicted.
constexpr auto kEndings = [] {
    std::array<std::array<char, 4>, std::size_t{kMore} * kMore> endings{};
    for (std::uint32_t bits = 0; bits < endings.size(); ++bits) {
        std::array<char, 4>& letters = endings[bits];
        std::size_t count = 0;
        if (bits >= kMore) letters[count++] = static_cast<char>(kFirstLetter + (bits % kMore | kMore));
        const auto last = static_cast<char>(kFirstLetter + (bits >= kMore ? bits / kMore : bits));
        letters[count++] = last;
        if (last == '\\') letters[count++] = last;  // Only a last chunk can be a backslash, which JSON doubles.
        letters[3] = static_cast<char>(count);
    }
    return endings;
}();

char* write_difference(char* out, std::int32_t difference) {
    auto bits = static_cast<std::uint32_t>((difference << 1) ^ (difference >> 31));
    for (; bits >= kEndings.size(); bits >>= kChunkBits)
        *out++ = static_cast<char>(kFirstLetter + (bits % kMore | kMore));
    std::memcpy(out, kEndings[bits].data(), 4);
    return out + kEndings[bits][3];
}

char* write_points(char* out, std::span<const api::Place> line, double per_degree) {
    // Halves are rounded away from 0, also where the double lies just below one.
    const auto round = [&](double degrees) {
        return static_cast<std::int32_t>(degrees * per_degree + std::copysign(0.500'001, degrees));
    };
    Coordinate last;
    for (const api::Place place : line) {
        const Coordinate rounded{round(place.lon), round(place.lat)};
        out = write_difference(write_difference(out, rounded.y - last.y), rounded.x - last.x);
        last = rounded;
    }
    return out;
}

std::optional<std::int64_t> take_difference(std::string_view& text) {
    std::int64_t bits = 0;
    for (int shift = 0; !text.empty() && shift <= 30; shift += kChunkBits) {
        const std::int64_t chunk = text.front() - kFirstLetter;
        if (chunk < 0 || chunk >= std::int64_t{2} * kMore) break;
        text.remove_prefix(1);
        bits |= chunk % kMore << shift;
        if (chunk < kMore) return (bits >> 1) ^ -(bits & 1);
    }
    return std::nullopt;
}

}  // namespace

char* write_polyline(char* out, std::span<const api::Place> line, int decimals) {
    return write_points(out, line, decimals == 5 ? 1e5 : 1e6);
}

std::optional<std::vector<Vector>> read_polyline(std::string_view text, int decimals) {
    const double per_degree = std::pow(10, decimals);
    std::vector<Vector> points;
    for (Vector sum; !text.empty();) {
        const std::optional<std::int64_t> north = take_difference(text);
        const std::optional<std::int64_t> east = take_difference(text);
        if (!north || !east) return std::nullopt;
        sum = sum + Vector{static_cast<double>(*east), static_cast<double>(*north)};
        points.push_back({sum.x / per_degree, sum.y / per_degree});
    }
    return points;
}

}  // namespace chemin
