#include "engine/sentences/phrasebook.hpp"

#include <fmt/core.h>
#include <rapidjson/document.h>

#include "engine/sentences/languages.hpp"
#include "support/embedded.hpp"
#include "support/lazy.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

/// Null if there is no such file. Most languages have none of grammar.
rapidjson::Document embedded_json(const std::string& name) {
    rapidjson::Document document;
    if (const std::optional<std::string_view> text = embedded_file(name)) document.Parse(text->data(), text->size());
    return document;
}

void add_texts(const rapidjson::Value& value, const std::string& path, auto& texts) {
    if (value.IsString()) texts.emplace(path, value.GetString());
    if (value.IsTrue()) texts.emplace(path, "true");
    if (!value.IsObject()) return;
    for (const auto& [name, member] : value.GetObject())
        add_texts(member, path + (path.empty() ? "" : "/") + name.GetString(), texts);
}

}  // namespace

const Phrasebook& Phrasebook::of(std::string_view language) {
    static const std::array<Lazy<Phrasebook>, kLanguages.size()> all{};
    return all.at(named<std::size_t>(kLanguages, language).value()).get([&] { return Phrasebook{language}; });
}

Phrasebook::Phrasebook(std::string_view language) {
    if (const rapidjson::Document words = embedded_json(fmt::format("translations-{}.json", language));
        words.IsObject()) {
        add_texts(words["v5"], "", texts_);
        add_texts(words["meta"], "meta", texts_);
    }
    const rapidjson::Document grammar = embedded_json(fmt::format("grammar-{}.json", language));
    if (!grammar.IsObject()) return;
    for (const auto& [name, rules] : grammar["v5"].GetObject()) {
        for (const rapidjson::Value& rule : rules.GetArray())
            inflections_[name.GetString()].add_rule(rule[0].GetString(), rule[1].GetString(),
                                                    grammar["meta"]["regExpFlags"].GetString());
    }
}

std::string_view Phrasebook::operator[](std::string_view path) const {
    const auto found = texts_.find(path);
    return found == texts_.end() ? std::string_view{} : found->second;
}

std::string Phrasebook::fill(std::string_view pattern,
                             const std::map<std::string_view, std::string_view>& values) const {
    std::string filled;
    while (!pattern.empty()) {
        const auto [plain, after_brace] = cut(pattern, '{');
        const auto [slot, rest] = cut(after_brace, '}');
        const auto [token, grammatical_case] = cut(slot, ':');
        filled += plain;
        if (const auto value = values.find(token); value != values.end()) {
            const auto inflection = inflections_.find(grammatical_case);
            filled +=
                inflection == inflections_.end() ? std::string{value->second} : inflection->second.apply(value->second);
        }
        pattern = rest;
    }
    // An empty value leaves two spaces.
    filled.erase(std::unique(filled.begin(), filled.end(), [](char a, char b) { return a == ' ' && b == ' '; }),
                 filled.end());
    return filled;
}

}  // namespace chemin
