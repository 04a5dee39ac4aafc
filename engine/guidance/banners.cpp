#include "engine/guidance/banners.hpp"

#include "engine/sentences/phrasebook.hpp"
#include "engine/sentences/sentence.hpp"
#include "support/folding.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

using BannerContent = api::BannerInstruction::Content;

/// Lanes, and a maneuver that follows closely, are shown from so many seconds before.
constexpr double kDetailSeconds = 30;

/// Adds each of some texts that are parted by `separator`.
void add_components(BannerContent& content, std::string_view type, std::string_view texts, char separator) {
    for (const std::string_view text : split(texts, separator)) {
        if (trim(text).empty()) continue;
        if (!content.components.empty() && !content.components.back().type.starts_with("exit"))
            content.components.push_back({"delimiter", "/"});
        content.components.push_back({std::string{type}, std::string{trim(text)}});
    }
}

BannerContent with_text(BannerContent content) {
    for (const api::BannerInstruction::Component& part : content.components)
        content.text.append(content.text.empty() ? "" : " ").append(part.text);
    return content;
}

class BannerWriter {
public:
    BannerWriter(std::span<const api::RouteStep> steps, std::span<const GuidedStep> guided, std::string_view language)
        : steps_{steps}, guided_{guided}, language_{language} {}

    std::vector<api::BannerInstruction> along(std::size_t index) const {
        const std::size_t next = std::min(index + 1, steps_.size() - 1);
        const auto& [told, speed, metres] = guided_[index];
        api::BannerInstruction banner{metres, primary(next), secondary(steps_[next])};
        if (next == index) return {banner};
        std::optional<BannerContent> sub = lanes(next);
        if (!sub && is_followed_closely(guided_, next)) sub = primary(next + 1);
        if (!sub) return {banner};
        std::vector<api::BannerInstruction> all;
        if (metres > 2 * kDetailSeconds * speed) {
            all.push_back(banner);
            banner.distance_along_geometry = kDetailSeconds * speed;
        }
        banner.sub = std::move(sub);
        all.push_back(std::move(banner));
        return all;
    }

private:
    BannerContent primary(std::size_t index) const {
        const api::RouteStep& step = steps_[index];
        const Instruction& told = guided_[index].told;
        BannerContent content{.type = step.maneuver.type, .modifier = step.maneuver.modifier};
        if (told.maneuver.type == ManeuverType::arrive) {
            add_components(content, "text", capitalized(clause_for(told, language_)), '\n');
            return with_text(std::move(content));
        }
        if (!step.exits.empty()) {
            const std::string word =
                Phrasebook::of(language_).fill(Phrasebook::of(language_)["phrase/exit with number"], {});
            add_components(content, "exit", capitalized(trim(word)), '\n');
            add_components(content, "exit-number", cut(step.exits, ';').first, '\n');
        }
        const auto [numbers, places] = cut(step.destinations, ':');
        add_components(content, "icon", step.ref, ';');
        add_components(content, "text", step.name, '\n');
        if (!has_road_label(step)) {
            if (!places.empty()) add_components(content, "icon", numbers, ',');
            add_components(content, "text", places.empty() ? numbers : places, ',');
        }
        if (content.components.empty()) add_components(content, "text", step.maneuver.instruction, '\n');
        if (enters_roundabout(told.maneuver) || leaves_roundabout(told.maneuver)) add_passage(content, index);
        return with_text(std::move(content));
    }

    static bool has_road_label(const api::RouteStep& step) { return !step.name.empty() || !step.ref.empty(); }

    /// The arrow of a roundabout shows the whole passage, both at its entry and at its exit.
    void add_passage(BannerContent& content, std::size_t index) const {
        const std::size_t entry = leaves_roundabout(guided_[index].told.maneuver) ? index - 1 : index;
        const std::optional<int> angle = guided_[entry].told.maneuver.passage_angle;
        if (!angle) return;
        content.driving_side = steps_[index].driving_side;
        content.degrees = 180 + (content.driving_side == "left" ? *angle : -*angle);
        content.modifier = name_of(turn_direction_of(*angle));
    }

    static std::optional<BannerContent> secondary(const api::RouteStep& step) {
        if (step.destinations.empty() || !has_road_label(step)) return std::nullopt;
        const auto [numbers, places] = cut(step.destinations, ':');
        BannerContent content{.type = step.maneuver.type, .modifier = step.maneuver.modifier};
        add_components(content, "text", places.empty() ? numbers : places, ',');
        return with_text(std::move(content));
    }

    std::optional<BannerContent> lanes(std::size_t index) const {
        const std::vector<api::RouteStep::Lane>& all = steps_[index].intersections.front().lanes;
        if (all.empty()) return std::nullopt;
        const std::string& turn = steps_[index].maneuver.modifier;
        const auto place_of = [&](std::string_view arrow) {
            if (arrow == "uturn") return steps_[index].driving_side == "left" ? 7 : -1;
            int place = 0;
            while (place < 7 && name_of(static_cast<TurnDirection>(place)) != arrow) ++place;
            return place;
        };
        BannerContent content;
        for (const auto& [indications, is_valid] : all) {
            api::BannerInstruction::Component lane{"lane", "", indications, is_valid};
            std::ranges::replace(lane.directions, std::string{"none"}, std::string{"straight"});
            if (is_valid) {
                lane.active_direction = std::ranges::min(lane.directions, {}, [&](const std::string& arrow) {
                    return std::abs(place_of(arrow) - place_of(turn));
                });
            }
            content.components.push_back(std::move(lane));
        }
        return content;
    }

    std::span<const api::RouteStep> steps_;
    std::span<const GuidedStep> guided_;
    std::string_view language_;
};

}  // namespace

void add_banner_instructions(std::span<api::RouteStep> steps, std::span<const GuidedStep> guided,
                             std::string_view language) {
    const BannerWriter writer{steps, guided, language};
    for (std::size_t i = 0; i < steps.size(); ++i) steps[i].banner_instructions = writer.along(i);
}

}  // namespace chemin
