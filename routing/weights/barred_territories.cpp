#include "routing/weights/barred_territories.hpp"

#include "support/refusal.hpp"
#include "support/sorted.hpp"
#include "support/text.hpp"

namespace chemin {

std::optional<std::string> excluded_country(std::string_view word) {
    const auto [kind, rest] = cut(word, ':');
    std::string code{trim(rest)};
    for (char& letter : code) letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
    const bool is_code = code.size() == 2 && std::ranges::all_of(code, [](char c) { return c >= 'A' && c <= 'Z'; });
    if (!is_word(kind, "country") || !is_code) return std::nullopt;
    return code == "UK" ? "GB" : code;
}

BarredTerritories BarredTerritories::of(const Roads& roads, std::span<const std::string> words) {
    BarredTerritories barred;
    for (const std::string& word : words) {
        const std::optional<std::string> country = excluded_country(word);
        if (!country && !is_word(word, "low_emission_zone")) continue;
        if (!roads.territories)
            throw Refusal{Code::invalid_options, "This map file has no countries or zones; import the extract again"};
        const Territories& all = *roads.territories;
        const std::size_t before = barred.ids.size();
        for (const TerritoryId id : all.countries.ids()) {
            if (country ? all.country(id) == *country : !all.zone_names(id).empty()) barred.ids.push_back(id);
        }
        if (barred.ids.size() > before) barred.words.push_back(country ? "country:" + *country : "low_emission_zone");
        sort_unique(barred.ids);
    }
    return barred;
}

}  // namespace chemin
