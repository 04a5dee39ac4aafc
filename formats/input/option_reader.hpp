#pragma once

#include "engine/options/options.hpp"
#include "formats/input/json_document.hpp"

namespace chemin {

/// Reads options by their names into a struct, as the table of options says. One that the struct or its service does
/// not have is refused by name. Every complaint is a `Refusal`.
class OptionReader {
public:
    /// The struct must outlive the reader.
    explicit OptionReader(option::Target target) : target_{target} {}

    /// As a URL or a flag spells it. An option may come twice only with the same value, unless it is a list of texts.
    void read(std::string_view name, std::string_view text);
    void read(std::string_view name, const JsonValue& value);

    /// The members of a JSON object. Its `coordinates` go to that list, if there is one.
    void read_object(std::string_view json, std::size_t deepest, std::vector<Coordinate>* coordinates = nullptr);

    bool has_read(std::string_view name) const;
    bool has_read_any() const { return !given_.empty(); }
    const option::Target& target() const { return target_; }

private:
    /// Calls `visit(row, type, field)` for the option of that name.
    void with_option(std::string_view name, auto visit);

    option::Target target_;
    std::vector<std::pair<std::string_view, std::string>> given_;
};

}  // namespace chemin
