#pragma once

#include <string>
#include <string_view>

#include "support/text.hpp"
#include "support/unicode.hpp"

namespace chemin {

/// Escapes text for an XML element or attribute. Also replaces control characters and invalid UTF-8.
inline std::string xml_escaped(std::string_view text) {
    std::string escaped;
    for (const char c : as_valid_utf8(printable(text))) {
        const bool is_markup = std::string_view{"<>&\"'"}.find(c) != std::string_view::npos;
        escaped += is_markup ? "&#" + std::to_string(int{c}) + ';' : std::string{c};
    }
    return escaped;
}

}  // namespace chemin
