#pragma once

#include <rapidjson/encodings.h>
#include <rapidjson/memorystream.h>

#include <string>
#include <string_view>

namespace chemin {

/// Replaces each byte that is not part of a valid UTF-8 character with U+FFFD.
inline std::string as_valid_utf8(std::string_view text) {
    std::string valid;
    valid.reserve(text.size());
    while (!text.empty()) {
        rapidjson::MemoryStream stream{text.data(), text.size()};
        unsigned character = 0;
        const bool is_valid = rapidjson::UTF8<>::Decode(stream, &character);
        valid += is_valid ? text.substr(0, stream.Tell()) : "\ufffd";
        text.remove_prefix(is_valid ? stream.Tell() : 1);
    }
    return valid;
}

}  // namespace chemin
