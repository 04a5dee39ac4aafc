#pragma once

#include <optional>
#include <string>

#include "formats/json/json.hpp"

namespace chemin {

/// Whether the value of an Accept-Encoding field allows gzip.
bool accepts_gzip(std::string_view codings);
void gzip(Buffer& body);
/// Nothing if it unpacks to more than `most_bytes`. Throws `Refusal` if it is not gzip.
std::optional<std::string> gunzip(std::string_view packed, std::size_t most_bytes);

}  // namespace chemin
