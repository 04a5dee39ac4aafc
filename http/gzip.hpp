#pragma once

#include "formats/json/json.hpp"

namespace chemin {

/// Whether the value of an Accept-Encoding field allows gzip.
bool accepts_gzip(std::string_view codings);
void gzip(Buffer& body);

}  // namespace chemin
