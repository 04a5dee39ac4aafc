#pragma once

#include <ostream>
#include <string>

#include "formats/input/place_file.hpp"
#include "graph/network.hpp"

namespace chemin {

/// Tells of the bad rows of files: of the first few by their line, and of the rest by their number.
class RowReport {
public:
    /// `network` must outlive it.
    RowReport(const Network& network, std::ostream& err) : network_{network}, err_{err} {}

    /// `line` is 0 if the file has none to speak of.
    void complain(std::string_view file, std::size_t line, std::string_view cause);
    /// Complains if the place lies outside the map, which must have roads, and returns whether it does.
    bool check_bounds(std::string_view file, const ListedPlace& place, bool is_refused);
    /// Complains if the place is faulty or lies outside the map, or else of `refusal`, if there is one.
    void check(std::string_view file, const ListedPlace& place, const std::optional<Refusal>& refusal = {});
    void finish();

private:
    static constexpr std::size_t kMaxShown = 10;

    void complain_of(std::string_view file, const ListedPlace& place, const std::string& cause);

    const Network& network_;
    std::ostream& err_;
    std::size_t count_ = 0;
};

/// A refusal's message for one place. The engine's own words number the coordinates of a request.
std::string place_complaint(const Refusal& refusal);

/// To the centimetre, as a reply has it.
inline double rounded_offset(double metres) { return std::rint(metres * 100) / 100; }

}  // namespace chemin
