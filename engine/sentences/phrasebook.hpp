#pragma once

#include <map>
#include <string>

#include "engine/sentences/grammar.hpp"

namespace chemin {

/// One language's templates and grammar, from the data of osrm-text-instructions.
class Phrasebook {
public:
    /// `language` must be one of `kLanguages`. It is read on first use, and lasts as long as the program.
    static const Phrasebook& of(std::string_view language);

    explicit Phrasebook(std::string_view language);

    /// The text at a path such as `turn/left/name`. Empty if there is none.
    std::string_view operator[](std::string_view path) const;

    /// Fills each `{token}` or `{token:case}` of a template. The values stay text, whatever braces they hold.
    std::string fill(std::string_view pattern, const std::map<std::string_view, std::string_view>& values) const;

private:
    std::map<std::string, std::string, std::less<>> texts_;
    std::map<std::string, Inflection, std::less<>> inflections_;
};

}  // namespace chemin
