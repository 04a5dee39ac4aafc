#include "engine/guidance/voice.hpp"

#include <fmt/core.h>

#include "engine/sentences/phrasebook.hpp"
#include "engine/sentences/sentence.hpp"
#include "support/folding.hpp"
#include "support/xml.hpp"

namespace chemin {
namespace {

// How many seconds before a maneuver it is told.
constexpr double kLastCallSeconds = 7;
constexpr double kNoticeSeconds = 30;
constexpr double kEarlyNoticeSeconds = 75;  ///< Only from `kFastMetresPerSecond`.
constexpr double kFastMetresPerSecond = 20;
/// From the start of one announcement to that of the next.
constexpr double kPauseSeconds = 8;
/// A fix is seldom more exact than this.
constexpr double kLeastLeadMetres = 15;

class Announcer {
public:
    Announcer(std::span<api::RouteStep> steps, std::span<const GuidedStep> guided, std::string_view language,
              VoiceUnits units)
        : steps_{steps},
          guided_{guided},
          language_{language},
          book_{Phrasebook::of(language)},
          distances_{spoken_distances(language, units)} {}

    std::vector<api::VoiceInstruction> along(std::size_t index) const {
        const auto& [told, speed, metres] = guided_[index];
        const Maneuver& next = guided_[index + 1].told.maneuver;
        const bool arrives = next.type == ManeuverType::arrive;
        const double pause = kPauseSeconds * speed;
        const double lead = std::max(kLeastLeadMetres, (arrives ? kLastCallSeconds / 3 : kLastCallSeconds) * speed);
        const std::string clause = clause_for(guided_[index + 1].told, language_);
        const std::string last = arrives ? steps_[index + 1].maneuver.instruction : joined(clause, index + 1);
        if (metres < lead + pause) {
            if (index > 0) return {say(std::min(metres, lead), last)};
            return {say(metres, linked(clause_for(told, language_), arrives ? clause : last))};
        }

        std::vector<api::VoiceInstruction> all{say(lead, last)};
        for (const double seconds : {kNoticeSeconds, kEarlyNoticeSeconds}) {
            if (leaves_roundabout(next) || (seconds == kEarlyNoticeSeconds && speed < kFastMetresPerSecond)) break;
            const SpokenDistance& notice = nearest(seconds * speed);
            if (notice.metres > all.back().distance_along_geometry + pause && notice.metres + pause < metres)
                all.push_back(say(notice.metres, in_distance(notice, clause, index + 1)));
        }
        const bool is_far = metres > all.back().distance_along_geometry + kNoticeSeconds * speed;
        const std::string stretch = sentence_of_stretch(told, language_, nearest(metres).words);
        if (index == 0) {
            all.push_back(say(metres, stretch.empty() ? steps_[0].maneuver.instruction : stretch));
        } else if (all.size() == 1 && !leaves_roundabout(next)) {
            all.push_back(say(metres, in_distance(nearest(metres), clause, index + 1)));
        } else if (is_far && !stretch.empty() && !leaves_roundabout(next)) {
            all.push_back(say(metres, stretch));
        }
        std::ranges::reverse(all);
        return all;
    }

private:
    api::VoiceInstruction say(double metres, const std::string& text) const {
        const std::string sentence = book_["meta/capitalizeFirstLetter"].empty() ? text : capitalized(text);
        return {metres, sentence, fmt::format("<speak>{}</speak>", xml_escaped(sentence))};
    }

    const SpokenDistance& nearest(double metres) const {
        return *std::ranges::min_element(distances_, {},
                                         [&](const SpokenDistance& one) { return std::abs(one.metres - metres); });
    }

    std::string linked(std::string_view first, std::string_view second) const {
        return book_.fill(book_["phrase/two linked"], {{"instruction_one", first}, {"instruction_two", second}});
    }

    /// The clause of a step's maneuver, with that of the next if it follows closely.
    std::string joined(const std::string& clause, std::size_t index) const {
        return is_followed_closely(guided_, index) ? linked(clause, clause_for(guided_[index + 1].told, language_))
                                                   : clause;
    }

    std::string in_distance(const SpokenDistance& distance, std::string_view clause, std::size_t index) const {
        const std::string sentence =
            book_.fill(book_["phrase/one in distance"], {{"distance", distance.words}, {"instruction_one", clause}});
        const std::string_view advice = lane_advice(steps_[index]);
        return advice.empty() ? sentence : fmt::format("{}. {}", sentence, advice);
    }

    /// Such as `Keep left`. The phrasebook names it by the runs of lanes that serve, `o`, and that do not, `x`.
    std::string_view lane_advice(const api::RouteStep& step) const {
        std::string runs;
        for (const api::RouteStep::Lane& lane : step.intersections.front().lanes) {
            if (const char mark = lane.valid ? 'o' : 'x'; !runs.ends_with(mark)) runs += mark;
        }
        // The maneuver of a fork says as much.
        return step.maneuver.type == name_of(ManeuverType::fork) ? "" : book_["constants/lanes/" + runs];
    }

    std::span<api::RouteStep> steps_;
    std::span<const GuidedStep> guided_;
    std::string_view language_;
    const Phrasebook& book_;
    std::span<const SpokenDistance> distances_;
};

}  // namespace

void add_voice_instructions(std::span<api::RouteStep> steps, std::span<const GuidedStep> guided,
                            std::string_view language, VoiceUnits units) {
    const Announcer announcer{steps, guided, language, units};
    for (std::size_t i = 0; i + 1 < steps.size(); ++i) steps[i].voice_instructions = announcer.along(i);
    steps.back().voice_instructions.emplace();
}

}  // namespace chemin
