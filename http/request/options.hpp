#pragma once

#include <span>
#include <string>
#include <vector>

#include "routing/refusal.hpp"
#include "support/text.hpp"

namespace chemin {

/// Read one value of the option `name`, or throw `Refusal`. A word gives its place in `words`.
double read_number(std::string_view name, std::string_view text, double least, double most);
std::size_t read_word(std::string_view name, std::string_view word, std::span<const std::string_view> words);

/// The options of a request, spelled as in a URL wherever they came from. Each is taken by the code that understands
/// it, and what is left over is refused by name. Every complaint is a `Refusal`.
class Options {
public:
    void add(std::string name, std::string value);

    std::optional<std::string_view> take(std::string_view name);
    bool flag(std::string_view name, bool otherwise);
    std::optional<double> number(std::string_view name, double least, double most);

    template <class Enum>
    Enum choice(std::string_view name, std::span<const std::string_view> words, Enum otherwise) {
        const std::optional<std::string_view> word = take(name);
        return word ? static_cast<Enum>(read_word(name, *word, words)) : otherwise;
    }

    /// One element for each coordinate, or none if the option is absent.
    std::vector<std::string_view> per_coordinate(std::string_view name, std::size_t count);

    /// Indexes of coordinates. All of them if the option is absent or `all`.
    std::vector<std::size_t> indexes(std::string_view name, std::size_t count);

    void refuse_leftovers() const;

private:
    struct Option {
        std::string name;
        std::string value;
        bool taken = false;
    };

    std::vector<Option> options_;
};

/// User text for a message: in quotes, and cut short if long.
std::string quote(std::string_view text);

}  // namespace chemin
