#include "formats/input/tntp.hpp"

#include <map>
#include <unordered_set>

#include "import/line_reader.hpp"

namespace chemin {
namespace {

/// Takes the fields of a line, between spaces, `:` and `;`. `~` begins a comment.
class TntpLine {
public:
    explicit TntpLine(const LineReader& reader) : reader_{reader}, rest_{cut(reader.rest(), '~').first} { skip(); }

    bool is_over() const { return rest_.empty(); }
    bool begins_with_number() const {
        return !is_over() && (std::isdigit(static_cast<unsigned char>(rest_[0])) || rest_[0] == '-');
    }

    std::string_view field() {
        const auto end = std::ranges::find_if(rest_, is_separator);
        const std::string_view found{rest_.begin(), end};
        rest_.remove_prefix(found.size());
        skip();
        return found;
    }

    /// Takes the next field only if it is this word, in any letter case.
    bool takes(std::string_view word) {
        const bool is_next = lower_case(TntpLine{*this}.field()) == word;
        if (is_next) field();
        return is_next;
    }

    std::int64_t node(std::string_view meaning) {
        const std::string_view text = field();
        const std::optional<std::int64_t> number = parse_number<std::int64_t>(text);
        if (!number || *number < 0) refuse(meaning, text, "the number of a node");
        return *number;
    }

    double number(std::string_view meaning, double least = 0, double most = 1e15) {
        const std::string_view text = field();
        const std::optional<double> number = parse_number<double>(text);
        if (!number || *number < least || *number > most)
            refuse(meaning, text, fmt::format("a number from {:g} to {:g}", least, most));
        return *number;
    }

private:
    static bool is_separator(char c) { return c == ' ' || c == '\t' || c == ':' || c == ';'; }
    void skip() { rest_ = {std::ranges::find_if_not(rest_, is_separator), rest_.end()}; }

    [[noreturn]] void refuse(std::string_view meaning, std::string_view text, std::string_view wanted) const {
        reader_.refuse(text.empty() ? fmt::format("{} is missing", meaning)
                                    : fmt::format("{} is {}, not {}", meaning, quote(text), wanted));
    }

    const LineReader& reader_;
    std::string_view rest_;
};

/// Reads the lines `<NAME> value` up to `<END OF METADATA>`, and returns the values of the `wanted` names.
std::map<std::string, double> read_metadata(LineReader& reader, std::initializer_list<std::string_view> wanted) {
    std::map<std::string, double> values;
    while (reader.next_line()) {
        if (TntpLine{reader}.begins_with_number()) break;
        if (!reader.rest().starts_with('<')) continue;
        const auto [tag, value] = cut(reader.rest().substr(1), '>');
        const std::string name = lower_case(trim(tag));
        if (name == "end of metadata") return values;
        if (!is_one_of(name, wanted)) continue;
        const std::optional<double> number = parse_number<double>(trim(cut(value, '~').first));
        if (!number || *number < 0 || *number > 1e15)
            reader.refuse(fmt::format("<{}> must be followed by a number", tag));
        values[name] = *number;
    }
    reader.refuse("a TNTP file has the line <END OF METADATA> above its data");
}

ZoneProblem::Link read_link(const LineReader& reader, bool has_tolls) {
    TntpLine line{reader};
    ZoneProblem::Link link{line.node("the link's start"), line.node("the link's end")};
    link.time.capacity = line.number("the capacity");
    link.length = line.number("the length");
    const bool is_closed = line.takes("inf");
    link.time.free = is_closed ? HUGE_VAL : line.number("the free flow time");
    link.time.at_capacity = (is_closed ? 0 : link.time.free) * line.number("B");
    link.time.power = line.number("the power", 0, 20);
    if (link.time.at_capacity == 0 && link.time.capacity == 0) link.time.capacity = 1;
    if (link.time.capacity == 0) reader.refuse("the capacity is 0, but the link's time depends on it");
    if (!line.is_over()) line.number("the speed");
    if (has_tolls && !line.is_over()) link.toll = line.number("the toll");
    return link;
}

void read_tntp_links(const std::filesystem::path& path, ZoneProblem& problem) {
    LineReader reader{path};
    std::map<std::string, double> metadata = read_metadata(reader, {"number of links", "first thru node"});
    problem.first_through_node = static_cast<std::int64_t>(metadata["first thru node"]);
    bool has_tolls = true;
    while (reader.next_line()) {
        // Some networks have another column in the place of the toll, which only the comment above the links tells.
        const std::string comment = reader.rest().starts_with('~') ? lower_case(reader.rest()) : "";
        if (problem.links.empty() && comment.find("power") != std::string::npos &&
            comment.find("speed") != std::string::npos)
            has_tolls = comment.find("toll") != std::string::npos;
        if (TntpLine{reader}.is_over()) continue;
        if (problem.links.size() == kMostAssignedLinks)
            reader.refuse(fmt::format("the limit is {} links", kMostAssignedLinks));
        problem.links.push_back(read_link(reader, has_tolls));
    }
    const double announced = metadata.try_emplace("number of links", problem.links.size()).first->second;
    if (problem.links.empty()) reader.refuse("the file has no links");
    if (announced != static_cast<double>(problem.links.size()))
        reader.refuse(
            fmt::format("the file has {} links, but <NUMBER OF LINKS> says {}", problem.links.size(), announced));
}

void read_tntp_trips(const std::filesystem::path& path, ZoneProblem& problem) {
    std::unordered_set<std::int64_t> nodes;
    for (const ZoneProblem::Link& link : problem.links) nodes.insert({link.from, link.to});
    LineReader reader{path};
    read_metadata(reader, {});
    std::optional<std::int64_t> origin;
    while (reader.next_line()) {
        for (TntpLine line{reader}; !line.is_over();) {
            if (!line.begins_with_number()) {
                if (!line.takes("origin"))
                    reader.refuse(fmt::format("{} is neither Origin nor a node", quote(line.field())));
                origin = line.node("the origin");
                continue;
            }
            if (!origin) reader.refuse("trips must follow a line such as 'Origin 1'");
            const ZoneProblem::Trips trips{*origin, line.node("a destination"), line.number("a count of trips")};
            if (trips.count == 0 || trips.from == trips.to) continue;
            for (const std::int64_t node : {trips.from, trips.to}) {
                if (!nodes.contains(node)) reader.refuse(fmt::format("no link of the network touches node {}", node));
            }
            if (problem.trips.size() == kMostZonePairs)
                reader.refuse(fmt::format("the limit is {} pairs", kMostZonePairs));
            problem.trips.push_back(trips);
        }
    }
    if (!origin) reader.refuse("the file has no line such as 'Origin 1'");
}

}  // namespace

ZoneProblem read_tntp(const std::filesystem::path& network, const std::filesystem::path& trips) {
    ZoneProblem problem;
    read_tntp_links(network, problem);
    read_tntp_trips(trips, problem);
    return problem;
}

std::unordered_map<std::int64_t, Vector> read_tntp_nodes(const std::filesystem::path& path) {
    std::unordered_map<std::int64_t, Vector> places;
    for (LineReader reader{path}; reader.next_line();) {
        TntpLine line{reader};
        if (line.is_over() || (places.empty() && !line.begins_with_number())) continue;
        const std::int64_t node = line.node("the node");
        places[node] = Vector{line.number("x", -1e15), line.number("y", -1e15)};
    }
    return places;
}

}  // namespace chemin
