#pragma once

#include "cli/commands.hpp"
#include "engine/engine.hpp"

namespace chemin {

/// The map that a command names, with the profile that it asks for.
class OpenedMap {
public:
    /// `arguments` must outlive it.
    OpenedMap(const QueryArguments& arguments, Console console);

    const Engine& engine() const { return engine_; }
    const Network& network() const { return network_; }

    /// Throws `Error` if the map is a graph or a grid.
    void expect_roads(std::string_view command) const;

    /// A text without a letter can only be meant as coordinates. Which place a name was taken for is told on `err`.
    Coordinate find_place(const std::string& text, std::ostream& err) const;

    /// The command's options, with these coordinates. Throws `UsageError` for a value that its option does not allow.
    Request request(Service service, std::vector<Coordinate> coordinates = {}) const;

private:
    const QueryArguments& arguments_;
    Engine engine_;
    Network network_;
};

}  // namespace chemin
