#include "engine/sentences/sentence.hpp"

#include <fmt/core.h>

#include "engine/sentences/languages.hpp"
#include "engine/sentences/phrasebook.hpp"
#include "support/folding.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

class SentenceWriter {
public:
    SentenceWriter(const Instruction& told, const Phrasebook& book)
        : told_{told}, book_{book}, modifier_{told.maneuver.direction ? name_of(*told.maneuver.direction) : ""} {}

    std::string sentence() const { return as_sentence(fill(choose_template(!road_.empty()), {})); }

    std::string clause() const {
        const bool arrives = told_.maneuver.type == ManeuverType::arrive;
        const std::string_view upcoming = arrives ? book_[family() + "/upcoming"] : "";
        const std::string_view pattern = upcoming.empty() ? choose_template(!road_.empty()) : upcoming;
        // A name keeps its capital.
        return fill(pattern.starts_with('{') ? std::string{pattern} : uncapitalized(pattern), {});
    }

    std::string stretch(std::string_view distance) const {
        const bool departs = told_.maneuver.type == ManeuverType::depart;
        const std::string_view pattern =
            departs         ? book_[road_.empty() ? "depart/default/default" : "depart/default/namedistance"]
            : road_.empty() ? book_["continue/straight/distance"]
                            : book_["continue/straight/namedistance"];
        return pattern.empty() || told_.mode == "ferry" ? "" : as_sentence(fill(pattern, distance));
    }

private:
    std::string as_sentence(const std::string& text) const {
        return book_["meta/capitalizeFirstLetter"].empty() ? text : capitalized(text);
    }

    std::string fill(std::string_view pattern, std::string_view distance) const {
        // A build without npm has no templates.
        if (pattern.empty()) return fmt::format("{} {} {}", name_of(told_.maneuver.type), modifier_, road_);
        const std::string destination = first_destination();
        const std::string exit_number = ordinal(static_cast<std::size_t>(std::max(told_.maneuver.exit, 1)));
        const std::string nth = told_.via_point > 0 ? ordinal(told_.via_point) : "";
        const std::string sentence = book_.fill(pattern, {{"way_name", road_},
                                                          {"distance", distance},
                                                          {"destination", destination},
                                                          {"exit", cut(told_.exits, ';').first},
                                                          {"exit_number", exit_number},
                                                          {"rotary_name", told_.rotary_name},
                                                          {"modifier", constant("modifier", modifier_)},
                                                          {"direction", constant("direction", compass_point())},
                                                          {"nth", nth}});
        return std::string{trim(sentence)};
    }

    std::string_view constant(std::string_view kind, std::string_view name) const {
        return book_[fmt::format("constants/{}/{}", kind, name)];
    }

    /// The data has words up to the tenth.
    std::string ordinal(std::size_t number) const {
        const std::string_view word = constant("ordinalize", std::to_string(number));
        return word.empty() ? fmt::format("{}.", number) : std::string{word};
    }

    std::string_view compass_point() const {
        constexpr std::array<std::string_view, 8> kPoints{"north", "northeast", "east", "southeast",
                                                          "south", "southwest", "west", "northwest"};
        const int past_cardinal = told_.bearing_after % 90;
        const int point = told_.bearing_after / 90 * 2 + (past_cardinal <= 20 ? 0 : past_cardinal < 70 ? 1 : 2);
        return kPoints[static_cast<std::size_t>(point) % kPoints.size()];
    }

    std::string road_label() const {
        const std::string_view number = cut(told_.ref, ';').first;
        if (told_.name.empty() || number.empty() || folded_words(told_.name) == folded_words(number))
            return std::string{number.empty() ? told_.name : number};
        const std::string_view pattern = book_["phrase/name and ref"];
        return book_.fill(pattern.empty() ? "{name} ({ref})" : pattern, {{"name", told_.name}, {"ref", number}});
    }

    /// Of `A 1, A 4: Porto, Braga`, `A 1: Porto`.
    std::string first_destination() const {
        const auto [numbers, places] = cut(told_.destinations, ':');
        return fmt::format("{}{}{}", cut(numbers, ',').first, places.empty() ? "" : ":", cut(places, ',').first);
    }

    /// The path of the templates for this kind of maneuver.
    std::string family() const {
        const ManeuverType type = told_.maneuver.type;
        if (told_.mode == "ferry" && type != ManeuverType::arrive) return "modes/ferry";
        std::string path{name_of(type)};
        if (type == ManeuverType::roundabout || type == ManeuverType::rotary) {
            const bool is_named = !told_.rotary_name.empty();
            const bool has_exit = told_.maneuver.exit > 0;
            return path + "/default/" + (is_named ? (has_exit ? "name_exit" : "name") : has_exit ? "exit" : "default");
        }
        // An exit on the usual side needs no side.
        const bool goes_without_saying = type == ManeuverType::off_ramp && modifier_.ends_with(told_.driving_side);
        const bool has_own = !goes_without_saying && !book_[fmt::format("{}/{}/default", path, modifier_)].empty();
        return fmt::format("{}/{}", path, has_own ? modifier_ : "default");
    }

    /// The one that says most of what the signs show.
    std::string_view choose_template(bool has_road_label) const {
        const std::string path = family();
        const bool has_destination = !told_.destinations.empty();
        const bool has_exit = !told_.exits.empty();
        for (const auto& [applies, variant] : {std::pair{has_exit && has_destination, "exit_destination"},
                                               {has_destination, "destination"},
                                               {has_exit, "exit"},
                                               {has_road_label, "name"},
                                               {true, "default"}}) {
            const std::string_view pattern = applies ? book_[path + '/' + variant] : "";
            if (!pattern.empty()) return pattern;
        }
        return {};
    }

    const Instruction& told_;
    const Phrasebook& book_;
    std::string_view modifier_;
    std::string road_ = road_label();
};

}  // namespace

std::string sentence_for(const Instruction& told, std::string_view language) {
    return SentenceWriter{told, Phrasebook::of(language_for(language))}.sentence();
}

std::string clause_for(const Instruction& told, std::string_view language) {
    return SentenceWriter{told, Phrasebook::of(language_for(language))}.clause();
}

std::string sentence_of_stretch(const Instruction& told, std::string_view language, std::string_view distance) {
    return SentenceWriter{told, Phrasebook::of(language_for(language))}.stretch(distance);
}

}  // namespace chemin
