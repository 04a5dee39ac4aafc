#include "import/countries/laws.hpp"

#include <toml++/toml.h>

#include "support/embedded.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

const toml::table& currencies() {
    static const toml::table all = toml::parse(*embedded_file("currencies.toml"));
    return all;
}

bool lists(toml::node_view<const toml::node> list, std::string_view word) {
    return list.is_array() && std::ranges::any_of(*list.as_array(), [&](const toml::node& item) {
               return item.value<std::string_view>() == word;
           });
}

}  // namespace

std::optional<Access> legal_access(const Country& country, std::string_view mode, std::string_view highway) {
    static const toml::table modes = toml::parse(*embedded_file("country_access.toml"));
    const toml::table* rules = modes[mode][highway.substr(0, highway.rfind("_link"))].as_table();
    if (rules == nullptr) return std::nullopt;
    for (const auto& [access, countries] : *rules) {
        if (lists(toml::node_view{countries}, country.code)) return named<Access>(kAccessNames, access.str());
    }
    return std::nullopt;
}

std::optional<bool> is_in_currency(std::string_view sign, const Country& country, std::string_view currency) {
    const auto own = currencies()[currency];
    if (sign == currency) return true;
    bool is_known = sign.empty();
    bool means_other_here = false;
    for (const auto& [code, entry] : currencies()) {
        const toml::node_view other{entry};
        const bool has_sign = sign.empty() || lists(other["signs"], sign);
        is_known |= has_sign || code == sign;
        means_other_here |= has_sign && code != currency && lists(other["countries"], country.code);
    }
    if (!is_known)
        return sign.size() == 3 && std::ranges::all_of(sign, ::isalpha) ? std::optional{false} : std::nullopt;
    if (sign.empty())
        return country.code.empty() || lists(own["countries"], country.code) || (!own && !means_other_here);
    return lists(own["signs"], sign) && !means_other_here;
}

bool has_thousandths(std::string_view currency) { return currencies()[currency]["thousandths"].value_or(false); }

}  // namespace chemin
