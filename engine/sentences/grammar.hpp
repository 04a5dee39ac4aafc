#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct pcre2_real_code_8;

namespace chemin {

/// Puts a name into one grammatical case, or gives it its article, by a list of regular expressions.
class Inflection {
public:
    /// The rule is written as in JavaScript, and its `flags` may have `g` and `i`. Throws `Error` if it is malformed.
    void add_rule(std::string_view pattern, std::string_view replacement, std::string_view flags);

    std::string apply(std::string_view name) const;

private:
    struct Rule {
        std::shared_ptr<pcre2_real_code_8> pattern;
        std::string replacement;
        bool replaces_all;
    };

    std::vector<Rule> rules_;
};

}  // namespace chemin
