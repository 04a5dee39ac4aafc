#include "formats/json/json.hpp"

#include "support/unicode.hpp"

namespace chemin {

void Json::value(std::string_view text) {
    const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
    if (std::ranges::all_of(text, is_plain)) {
        key(text.empty() ? "" : text);
    } else {
        const std::string valid = as_valid_utf8(text);
        String(valid.data(), static_cast<rapidjson::SizeType>(valid.size()));
    }
}

}  // namespace chemin
