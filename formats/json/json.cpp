#include "formats/json/json.hpp"

#include <rapidjson/writer.h>

#include "support/unicode.hpp"

namespace chemin {

void Json::value(std::string_view text) {
    const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
    if (std::ranges::all_of(text, is_plain)) {
        raw(text.size() + 2, [&](char* out) {
            *out = out[text.size() + 1] = '"';
            return std::ranges::copy(text, out + 1).out + 1;
        });
    } else {
        const std::string valid = as_valid_utf8(text);
        rapidjson::Writer<Buffer>{begin_raw()}.String(valid.data(), static_cast<rapidjson::SizeType>(valid.size()));
    }
}

void Json::value(double number) {
    std::isfinite(number) ? void(rapidjson::Writer<Buffer>{begin_raw()}.Double(number)) : value(nullptr);
}

}  // namespace chemin
