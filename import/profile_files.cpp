#include "import/profile_files.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "import/settings.hpp"
#include "support/embedded.hpp"
#include "support/error.hpp"
#include "support/file.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

bool is_built_in(std::string_view name) {
    return is_one_of(lower_case(trim(name)), {"car", "van", "truck", "bike", "foot", "wheelchair"});
}

bool is_profile(const std::string& name_or_path) {
    return is_built_in(name_or_path) || lower_case(name_or_path).ends_with(".toml") ||
           std::filesystem::exists(name_or_path);
}

/// A speed that is given moves an inherited top speed out of its way, and the other way round.
void reconcile_speeds(toml::table& base, const toml::table& own) {
    if (!own["highways"].is_table()) return;
    for (const auto& [kind, highway] : *own["highways"].as_table()) {
        toml::table* inherited = base["highways"][kind].as_table();
        if (inherited == nullptr) continue;
        const toml::node_view given{highway};
        if (given["speed"].value<double>() > (*inherited)["top_speed"].value<double>()) inherited->erase("top_speed");
        const std::optional<double> top_speed = given["top_speed"].value<double>();
        if (top_speed >= 1 && top_speed < (*inherited)["speed"].value<double>())
            inherited->insert_or_assign("speed", *top_speed);
    }
}

/// The lists of barriers add to the inherited ones. A barrier that a file lists leaves the other list.
void carry_over_barriers(toml::table& base, toml::table& own) {
    toml::table* given = own["barriers"].as_table();
    if (given == nullptr) return;
    std::set<std::string> listed;
    for (const auto& [key, list] : *given) {
        if (!list.is_array()) return;
        for (const toml::node& item : *list.as_array())
            listed.insert(lower_case(trim(item.value_or(std::string_view{}))));
    }
    for (const char* key : {"passable", "blocking"}) {
        if (!base["barriers"][key].is_array()) continue;
        toml::array& list = *given->emplace<toml::array>(key).first->second.as_array();
        for (const toml::node& item : *base["barriers"][key].as_array()) {
            if (!listed.contains(lower_case(item.value_or(std::string_view{})))) list.push_back(item);
        }
    }
}

toml::table read_with_bases(const std::string& name_or_path, int depth) {
    constexpr int kDeepest = 16;
    const std::string text = is_built_in(name_or_path)
                                 ? std::string{*embedded_file(lower_case(trim(name_or_path)) + ".toml")}
                                 : read_text(name_or_path);
    toml::table own = parse_settings(text, name_or_path);
    Settings settings{own, name_or_path};
    if (!settings.has("extends")) return own;

    std::string base_name = settings.text("extends");
    if (!is_built_in(base_name)) base_name = std::filesystem::path{name_or_path}.parent_path() / base_name;
    if (!is_built_in(base_name) && !std::filesystem::is_regular_file(base_name))
        settings.refuse("extends",
                        fmt::format("must be car, van, truck, bike, foot, wheelchair or a file; there is no {}",
                                    printable(base_name)));
    if (depth == kDeepest) settings.refuse("extends", "leads round in a circle");
    toml::table base = read_with_bases(base_name, depth + 1);
    own.erase("extends");
    reconcile_speeds(base, own);
    carry_over_barriers(base, own);
    merge_settings(base, own);
    return base;
}

}  // namespace

toml::table read_profile_files(const std::string& name_or_path) {
    if (!is_profile(name_or_path))
        throw Error{fmt::format("profile '{}' is neither car, van, truck, bike, foot, wheelchair nor a TOML file",
                                name_or_path)};
    return read_with_bases(name_or_path, 0);
}

}  // namespace chemin
