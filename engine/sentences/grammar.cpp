#include "engine/sentences/grammar.hpp"

#include <pcre2.h>

#include "support/error.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

namespace chemin {
namespace {

PCRE2_SPTR bytes_of(std::string_view text) { return reinterpret_cast<PCRE2_SPTR>(text.data()); }

}  // namespace

void Inflection::add_rule(std::string_view pattern, std::string_view replacement, std::string_view flags) {
    const auto has_flag = [&](char flag) { return flags.find(flag) != std::string_view::npos; };
    int error = 0;
    PCRE2_SIZE offset = 0;
    pcre2_code* code =
        pcre2_compile(bytes_of(pattern), pattern.size(),
                      PCRE2_UTF | PCRE2_ALT_BSUX | (has_flag('i') ? PCRE2_CASELESS : 0), &error, &offset, nullptr);
    if (code == nullptr) throw Error{"a rule of grammar is malformed: " + std::string{pattern}};
    rules_.push_back({{code, pcre2_code_free}, std::string{replacement}, has_flag('g')});
}

std::string Inflection::apply(std::string_view name) const {
    constexpr std::size_t kRoomToGrow = 256;
    const std::unique_ptr<pcre2_match_data, decltype(&pcre2_match_data_free)> groups{
        pcre2_match_data_create(16, nullptr), pcre2_match_data_free};
    // The rules expect a space at each end.
    std::string text = ' ' + as_valid_utf8(name) + ' ';
    std::string changed;
    for (const Rule& rule : rules_) {
        changed.resize(text.size() + kRoomToGrow);
        PCRE2_SIZE size = changed.size();
        const std::uint32_t options = PCRE2_NO_UTF_CHECK | PCRE2_SUBSTITUTE_UNSET_EMPTY |
                                      PCRE2_SUBSTITUTE_UNKNOWN_UNSET |
                                      (rule.replaces_all ? PCRE2_SUBSTITUTE_GLOBAL : 0);
        if (pcre2_substitute(rule.pattern.get(), bytes_of(text), text.size(), 0, options, groups.get(), nullptr,
                             bytes_of(rule.replacement), rule.replacement.size(),
                             reinterpret_cast<PCRE2_UCHAR*>(changed.data()), &size) > 0)
            text.assign(changed, 0, size);
    }
    return std::string{trim(text)};
}

}  // namespace chemin
