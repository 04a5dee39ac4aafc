#include <fmt/core.h>

#include "engine/options/table.hpp"

namespace chemin {
namespace {

template <class Type, class Field>
option::Description::Form form_of() {
    using enum option::Description::Form;
    if (std::is_same_v<Type, option::Flag>) return flag;
    if (std::is_same_v<Type, option::Areas>) return content_of_file;
    if (std::is_same_v<Field, std::filesystem::path>) return file;
    if (std::is_same_v<Field, std::vector<std::filesystem::path>>) return files;
    return std::is_same_v<Type, option::Texts> || std::is_same_v<Field, std::vector<Metric>> ? list : value;
}

template <class Enum>
Enum chosen(option::Words words, std::string_view name, std::string_view word) {
    return static_cast<Enum>(option::Choice{words}.find(name, word));
}

}  // namespace

std::vector<option::Description> option::describe(const Target& target) {
    std::vector<Description> all;
    const auto add = [&]<class Type, class Field>(const Row& row, const Type& type, const Field& field) {
        if (!target.has(row)) return;
        Description& description = all.emplace_back(Description{row, form_of<Type, Field>(), false, {}});
        if constexpr (std::is_same_v<Field, bool>) description.is_set = field;
        if constexpr (std::is_same_v<Type, Choice>) description.words = type.words;
    };
    std::visit([&](const auto* options) { for_each(*options, add); }, target.options);
    return all;
}

Algorithm algorithm_of(const api::Request& request) {
    return chosen<Algorithm>(kAlgorithmNames, "algorithm", request.algorithm);
}

Overview overview_of(const api::Request& request) {
    return chosen<Overview>(option::kOverviews, "overview", request.overview);
}

Geometries geometries_of(const api::Request& request) {
    return chosen<Geometries>(option::kGeometries, "geometries", request.geometries);
}

std::optional<VoiceUnits> voice_units_of(const api::Request& request) {
    const auto units = chosen<VoiceUnits>(option::kVoiceUnits, "voice_units", request.voice_units);
    return units <= VoiceUnits::british_imperial ? std::optional{units} : std::nullopt;
}

Approach approach_named(std::string_view word) { return chosen<Approach>(option::kApproaches, "approaches", word); }

Annotations annotations_of(const api::Request& request) {
    using enum Annotation;
    Annotations wanted;
    for (const std::string& word : request.annotations) {
        if (is_word(word, "true")) {
            wanted.set({nodes, distance, duration, weight, speed, datasources});
        } else if (is_word(word, "parts")) {
            wanted.set({duration, parts});
        } else if (!is_word(word, "false")) {
            wanted.set(chosen<Annotation>(option::kAnnotations, "annotations", word));
        }
    }
    return wanted;
}

WantedValues wanted_values(const api::Request& request) {
    const Annotations wanted = annotations_of(request);
    return {wanted.empty() || wanted.has(Annotation::duration), wanted.has(Annotation::distance),
            wanted.has(Annotation::price)};
}

std::vector<std::string> details_of_table(const api::Request& request) {
    std::vector<std::string> names;
    for (const double percentile : request.percentiles) names.push_back(fmt::format("duration_p{}", percentile));
    if (annotations_of(request).has(Annotation::parts))
        names.insert(names.end(), {"access", "wait", "ride", "change", "egress", "transfers"});
    return names;
}

void want_all_values(api::Request& request) {
    request.annotations = {"duration", "distance", "price"};
    if (request.transit) request.annotations.resize(1);
}

}  // namespace chemin
