#include "import/tags/difficulty.hpp"

#include "import/tags/vocabulary.hpp"

namespace chemin {
namespace {

/// From `alpine_hiking`, `T4`, `2+`, or a via ferrata's `C`.
std::optional<int> read_grade(std::string_view word, Vocabulary names) {
    if (const std::optional<int> grade = named<int>(names, word)) return grade;
    if (word.starts_with('t')) word.remove_prefix(1);
    if (word.ends_with('+') || word.ends_with('-')) word.remove_suffix(1);
    if (word.size() != 1) return std::nullopt;
    return word[0] >= 'a' && word[0] <= 'f' ? word[0] - 'a' + 1 : parse_number<int>(word);
}

/// The hardest grade of a list.
std::optional<int> grade_of(const Tags& tags, std::string_view key, Vocabulary names = {}) {
    if (!tags.has(key)) return std::nullopt;
    std::optional<int> hardest;
    std::string list = lower_case(tags[key]);
    std::ranges::replace(list, '/', ';');
    for (const std::string_view word : split(list, ';')) hardest = std::max(hardest, read_grade(trim(word), names));
    if (!hardest && key != "smoothness") tags.fault("difficulty not understood: ignored", tags[key]);
    return hardest;
}

}  // namespace

bool stops_wheelchairs(const Tags& tags) {
    if (is_one_of(tags["wheelchair"], {"yes", "designated"}) || tags["ramp:wheelchair"] == "yes") return false;
    return is_one_of(tags["highway"], {"steps", "ladder", "via_ferrata"}) ||
           is_one_of(tags["barrier"], {"stile", "horse_stile", "kissing_gate", "turnstile", "full-height_turnstile"});
}

Access access_by_difficulty(const Tags& tags, const Difficulty& limits) {
    // The grade for bicycles tells a rider more than the one for hikers.
    const std::optional<int> mtb = limits.mtb_scale ? grade_of(tags, "mtb:scale") : std::nullopt;
    if (mtb ? mtb > limits.mtb_scale : limits.sac_scale && grade_of(tags, "sac_scale", sac_grades()) > limits.sac_scale)
        return Access::no;
    if (limits.via_ferrata_scale) {
        constexpr int kUngraded = 3;
        std::optional<int> grade = grade_of(tags, "via_ferrata_scale");
        if (!grade && (tags["highway"] == "via_ferrata" || tags["via_ferrata"] == "yes")) grade = kUngraded;
        if (grade > limits.via_ferrata_scale) return Access::no;
    }
    const bool is_too_rough =
        limits.smoothness && grade_of(tags, "smoothness", smoothness_grades()) > limits.smoothness;
    return is_too_rough ? Access::destination_only : Access::yes;
}

}  // namespace chemin
