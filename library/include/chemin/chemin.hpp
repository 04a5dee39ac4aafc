#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#pragma GCC visibility push(default)

/// Chemin's API for C++. Later releases keep programs that are written against it compiling and working.
namespace chemin::api {

/// In degrees.
struct Place {
    double lon = 0;
    double lat = 0;
};

enum class Metric { fastest, shortest, cheapest };

/// What is not given stays as the profile has it. Each means what the HTTP option of its name does.
struct Request {
    std::string profile{};  ///< Empty: the map's first.
    Metric metric = Metric::fastest;
    std::optional<double> fuel_price{};
    std::optional<double> consumption{};
    std::optional<double> toll_price{};
    std::optional<double> ferry_price{};
    std::optional<double> hour_price{};
    std::optional<double> height{};
    std::optional<double> width{};
    std::optional<double> length{};
    std::optional<double> weight{};
    std::vector<std::string> exclude{};
    std::vector<std::vector<Place>> avoid{};
};

struct Totals {
    double distance = 0;  ///< In metres.
    double duration = 0;  ///< In seconds.
    double price = 0;     ///< In the profile's currency.
};

struct Route {
    Totals totals;
    std::vector<Totals> legs;
    std::vector<Place> line;
};

/// A row for each source, with nothing where there is no route.
using Table = std::vector<std::vector<std::optional<Totals>>>;

/// A map that cannot be opened, or a request that cannot be served. The message names the cause.
class Failure : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// An open map file of roads. Any number of threads may use it at once, and copies share it. All throw `Failure`.
class Map {
public:
    explicit Map(const std::filesystem::path& file);

    std::vector<std::string> profiles() const;
    /// Through two or more places. Nothing if there is no route.
    std::optional<Route> route(const std::vector<Place>& places, const Request& request = {}) const;
    Table table(const std::vector<Place>& sources, const std::vector<Place>& destinations,
                const Request& request = {}) const;

private:
    struct State;
    std::shared_ptr<State> state_;
};

}  // namespace chemin::api

#pragma GCC visibility pop
