#include "import/countries/names.hpp"

#include <map>

#include "support/embedded.hpp"
#include "support/text.hpp"

namespace chemin {

const CountryNames* CountryNames::of(std::string_view code) {
    static const std::map<std::string_view, CountryNames> all = [] {
        std::map<std::string_view, CountryNames> countries;
        for (const std::string_view line : split(embedded_file("country_names.txt").value(), '\n')) {
            const std::vector<std::string_view> cells = split(line, '\t');
            CountryNames& names = countries[cells[0]] = {split(cells[1], '|'), cells[2], split(cells[3], '|'), {}};
            for (const std::string_view pair : split(cells[4], '|')) names.translations.push_back(cut(pair, '='));
        }
        return countries;
    }();
    const auto found = all.find(code);
    return found == all.end() ? nullptr : &found->second;
}

}  // namespace chemin
