#pragma once

#include "cli/command.hpp"
#include "engine/engine.hpp"

namespace chemin {

/// A map, and a request on it.
struct MapArguments {
    /// Declares the map with its profile, its traffic and the threads.
    Flag add_map(Command& command, const std::string& name = "MAP");
    /// Declares only the map.
    Flag add_bare_map(Command& command, const std::string& name = "MAP");
    void add_options(Command& command, Service service, std::initializer_list<std::string_view> except = {});

    std::filesystem::path map;
    bool skips_verifying = false;
    std::filesystem::path traffic;
    std::vector<std::filesystem::path> realtime;
    bool slows_all_motors = false;  ///< Otherwise the traffic is only for the request's profile.
    Request request;
    const OptionReader* given = nullptr;
};

/// The map that a command names, with its traffic, as one transaction.
class OpenedMap {
public:
    /// `arguments` must outlive it.
    OpenedMap(const MapArguments& arguments, Console console);

    const Transaction& operator*() const { return transaction_; }
    const Transaction* operator->() const { return &transaction_; }
    /// Of the profile that the command asks for.
    const Network& network() const { return network_; }

    /// Throws `Error` if the map is a graph or a grid.
    void expect_roads(std::string_view command) const;

    /// A text without a letter can only be meant as coordinates. Which place a name was taken for is told on `err`. A
    /// guess throws `Refusal`.
    Coordinate find_place(const std::string& text, std::ostream& err) const;
    /// The same for the places of the command's request.
    std::vector<Coordinate> find_places(std::span<const std::string> texts, std::ostream& err) const;

private:
    const MapArguments& arguments_;
    Engine engine_;
    Transaction transaction_;
    const Network& network_;
};

}  // namespace chemin
