#pragma once

#include <string_view>
#include <vector>

namespace chemin {

/// From Unicode's CLDR and from country-coder.
struct CountryNames {
    /// Null unless `code` is one of ISO 3166-1, in lower case.
    static const CountryNames* of(std::string_view code);

    std::vector<std::string_view> languages;                                  ///< Those of its addresses.
    std::string_view own;                                                     ///< In the first of those.
    std::vector<std::string_view> others;                                     ///< Such as `UK`, `GBR` and `Wales`.
    std::vector<std::pair<std::string_view, std::string_view>> translations;  ///< Each is a language and a name.
};

}  // namespace chemin
