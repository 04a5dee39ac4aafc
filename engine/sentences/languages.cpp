#include "engine/sentences/languages.hpp"

#include "support/text.hpp"

namespace chemin {

std::optional<std::string_view> find_language(std::string_view tag) {
    std::string wanted = lower_case(trim(tag));
    std::ranges::replace(wanted, '_', '-');
    const auto primary = [](std::string_view whole) { return cut(whole, '-').first; };
    const auto* found = std::ranges::find(kLanguages, wanted, lower_case);
    // Browsers call Norwegian by its written standard, Bokmål.
    if (found == kLanguages.end())
        found = std::ranges::find(kLanguages, primary(wanted) == "nb" ? "no" : primary(wanted), primary);
    return found == kLanguages.end() ? std::nullopt : std::optional{*found};
}

}  // namespace chemin
