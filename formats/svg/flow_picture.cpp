#include "formats/svg/flow_picture.hpp"

#include <fmt/format.h>

#include "formats/input/tntp.hpp"
#include "graph/algorithms/graph_layout.hpp"
#include "graph/algorithms/planar.hpp"

namespace chemin {
namespace {

constexpr double kFlowPictureSide = 1000;
constexpr double kWidestFlow = 12;

std::unordered_map<std::int64_t, Vector> laid_out_nodes(const AssignmentResult& result) {
    std::unordered_map<std::int64_t, VertexId> vertices;
    const auto vertex = [&](std::int64_t node) { return vertices.try_emplace(node, vertices.size()).first->second; };
    std::vector<Link> links;
    for (const AssignmentResult::Link& link : result.links) links.push_back({vertex(link.from), vertex(link.to)});
    const IdVector<VertexId, Vector> layout = lay_out_graph(Graph::from_links(vertices.size(), std::move(links)));
    std::unordered_map<std::int64_t, Vector> places;
    for (const auto& [node, id] : vertices) places[node] = layout[id];
    return places;
}

/// With y upwards.
std::vector<PlanarLine> lines_of_links(const AssignmentResult& result, const std::filesystem::path& nodes) {
    std::vector<PlanarLine> lines;
    if (!result.lines.empty()) {
        const Coordinate origin = result.lines.front().front();
        const Plane plane{origin};
        for (const std::vector<Coordinate>& points : result.lines) {
            lines.emplace_back();
            for (const Coordinate point : points) lines.back().push_back(plane.between(origin, point));
        }
        return lines;
    }
    const auto places = nodes.empty() ? laid_out_nodes(result) : read_tntp_nodes(nodes);
    const auto place = [&](std::int64_t node) {
        if (!places.contains(node)) throw Error{fmt::format("{}: node {} is missing", nodes.string(), node)};
        return places.at(node);
    };
    for (const AssignmentResult::Link& link : result.links) lines.push_back({place(link.from), place(link.to)});
    return lines;
}

/// Moves the lines into the picture, with y downwards. Returns the picture's size.
Vector fit_into_picture(std::vector<PlanarLine>& lines) {
    Vector low{HUGE_VAL, HUGE_VAL};
    Vector high = low * -1;
    for (const PlanarLine& line : lines) {
        for (const Vector point : line) {
            low = {std::min(low.x, point.x), std::min(low.y, point.y)};
            high = {std::max(high.x, point.x), std::max(high.y, point.y)};
        }
    }
    const double scale = kFlowPictureSide / std::max({high.x - low.x, high.y - low.y, 1e-100});
    const Vector margin{2 * kWidestFlow, 2 * kWidestFlow};
    for (PlanarLine& line : lines) {
        for (Vector& point : line) point = Vector{point.x - low.x, high.y - point.y} * scale + margin;
    }
    return (high - low) * scale + margin * 2;
}

/// The line, moved by `offset` to its right, without the points that would fall on the same pixel.
std::string path_beside(const PlanarLine& line, double offset) {
    std::string path;
    Vector last = line.front();
    for (std::size_t i = 0; i < line.size(); ++i) {
        if (i > 0 && i + 1 < line.size() && dot(line[i] - last, line[i] - last) < 1) continue;
        last = line[i];
        const Vector along = line[std::min(i + 1, line.size() - 1)] - line[i > 0 ? i - 1 : 0];
        const Vector point = last + Vector{-along.y, along.x} * (offset / std::max(std::hypot(along.x, along.y), 1e-9));
        path += fmt::format("{}{:.1f} {:.1f}", i == 0 ? 'M' : ' ', point.x, point.y);
    }
    return path;
}

}  // namespace

std::string draw_flows(const AssignmentResult& result, const std::filesystem::path& nodes) {
    std::vector<PlanarLine> lines = lines_of_links(result, nodes);
    const Vector size = fit_into_picture(lines);
    const double most = std::ranges::max(result.links, {}, &AssignmentResult::Link::flow).flow;
    std::string network;
    std::string flows;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const AssignmentResult::Link& link = result.links[i];
        network += path_beside(lines[i], 0);
        if (link.flow <= most / 200) continue;
        const double width = kWidestFlow * link.flow / most;
        const auto is_within = [&](double factor) { return link.cost <= factor * link.free_cost; };
        flows += fmt::format("<path stroke='{}' stroke-width='{:.2f}' d='{}'/>\n",
                             is_within(1.1)   ? "#0072b2"
                             : is_within(1.5) ? "#e69f00"
                                              : "#c4261d",
                             width, path_beside(lines[i], width / 2 + 0.2));
    }
    return fmt::format(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {0:.0f} {1:.0f}' fill='none' stroke-linejoin='round'>\n"
        "<rect width='{0:.0f}' height='{1:.0f}' fill='white'/>\n<path stroke='#bbb' stroke-width='0.5' d='{2}'/>\n{3}"
        "<text x='24' y='{4:.0f}' font-family='sans-serif' font-size='16' fill='#222'>The widest line carries {5:.0f}. "
        "<tspan fill='#e69f00'>Over 10% slower.</tspan> <tspan fill='#c4261d'>Over "
        "capacity.</tspan></text>\n</svg>\n",
        std::max(size.x, 600.0), size.y + 24, network, flows, size.y + 12, most);
}

}  // namespace chemin
