#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "support/error.hpp"

namespace chemin {

/// Why a request was refused. All but the last three are OSRM's error codes.
enum class Code : std::uint8_t {
    invalid_url,
    invalid_service,
    invalid_version,
    invalid_query,
    invalid_options,
    invalid_value,
    too_big,
    no_segment,
    no_route,
    no_match,
    no_trips,
    not_implemented,
    unauthorized,
    forbidden,
    overloaded,
};

constexpr std::string_view name_of(Code code) {
    constexpr std::array kNames{"InvalidUrl",   "InvalidService", "InvalidVersion", "InvalidQuery", "InvalidOptions",
                                "InvalidValue", "TooBig",         "NoSegment",      "NoRoute",      "NoMatch",
                                "NoTrips",      "NotImplemented", "Unauthorized",   "Forbidden",    "Overloaded"};
    return kNames[static_cast<std::size_t>(code)];
}

/// Thrown for a request that cannot be answered. The message names the cause.
class Refusal : public Error {
public:
    Refusal(Code code, const std::string& message) : Error{message}, code_{code} {}

    Code code() const { return code_; }

private:
    Code code_;
};

}  // namespace chemin
