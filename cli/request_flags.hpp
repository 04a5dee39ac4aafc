#pragma once

#include <CLI/CLI.hpp>

#include "cli/commands.hpp"
#include "engine/option_table.hpp"

// Only program.cpp includes this, since CLI11 is slow to compile.
namespace chemin {

inline CLI::Validator one_of(std::span<const std::string_view> words) {
    return CLI::IsMember(std::vector<std::string>(words.begin(), words.end()), CLI::ignore_case);
}

/// An option's flag, with hyphens and, for those who copy it from a URL, with underscores.
inline std::string flag_names(std::string_view option_name) {
    const std::string as_in_url = "--" + std::string{option_name};
    std::string hyphenated = as_in_url;
    std::ranges::replace(hyphenated, '_', '-');
    return hyphenated == as_in_url ? as_in_url : hyphenated + ',' + as_in_url;
}

/// For options that are not in the table. Each is a name and its help.
inline void add_text_flags(CLI::App& command, std::map<std::string, std::string>& values,
                           const std::vector<std::pair<std::string, std::string>>& options) {
    for (const auto& [name, help] : options)
        command.add_option_function<std::string>(
            flag_names(name), [&values, key = name](const std::string& text) { values[key] = text; }, help);
}

/// Gives `command` a flag for each option whose row is wanted, unless it has one of that name already.
inline void add_table_flags(CLI::App& command, QueryArguments& query,
                            const std::function<bool(const option::Row&)>& is_wanted) {
    option::for_each([&]<class Type>(const option::Row& row, const Type& type) {
        if (!is_wanted(row) || command.get_option_no_throw("--" + std::string{row.name}) != nullptr) return;
        const std::string help{row.help};
        const auto keep = [&query, name = std::string{row.name}](const std::string& text) {
            if constexpr (std::is_same_v<Type, option::Areas>) {
                query.areas = text;
            } else {
                query.options[name] = text;
            }
        };
        CLI::Option* flag = std::is_same_v<Type, option::Flag>
                                ? command.add_flag(flag_names(row.name), help)->each(keep)
                                : command.add_option_function<std::string>(flag_names(row.name), keep, help);
        if constexpr (std::is_same_v<Type, option::Choice>) flag->transform(one_of(type.words));
        if constexpr (std::is_same_v<Type, option::Areas>) flag->type_name("FILE");
        flag->group("Request options");
    });
}

inline void add_request_flags(CLI::App& command, Service service, QueryArguments& query) {
    add_table_flags(command, query, [&](const option::Row& row) { return row.services.has(service); });
}

/// Those of a table by public transport.
inline void add_transit_flags(CLI::App& command, QueryArguments& query) {
    add_table_flags(command, query, [](const option::Row& row) {
        return row.services.has(Service::table) && row.services.has(Service::isochrone) &&
               !row.services.has(Service::route);
    });
}

inline void add_vehicle_flags(CLI::App& command, QueryArguments& query) {
    add_table_flags(command, query, [](const option::Row& row) { return option::is_of_vehicle(row.name); });
}

}  // namespace chemin
