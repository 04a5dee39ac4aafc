#include "tests/helpers/osm_text.hpp"

#include <fmt/core.h>

#include "support/text.hpp"

namespace chemin::test {
namespace {

std::string escaped(std::string_view text) {
    std::string safe;
    for (const char c : text) safe += c == '<' || c == '&' || c == '"' ? fmt::format("&#{};", int{c}) : std::string{c};
    return safe;
}

std::string tag_elements(std::string_view tags) {
    std::string elements;
    while (!tags.empty()) {
        const std::size_t end = std::min(tags.find(" | "), tags.size());
        const auto [key, value] = cut(tags.substr(0, end), '=');
        elements += fmt::format(R"(<tag k="{}" v="{}"/>)", key, escaped(value));
        tags.remove_prefix(std::min(end + 3, tags.size()));
    }
    return elements;
}

bool mentions(std::string_view tags, std::string_view word) { return tags.find(word) != std::string_view::npos; }

}  // namespace

std::string osm_node(long id, Coordinate place, std::string_view tags, std::string_view attributes) {
    return fmt::format("<node id='{}' lon='{:.7f}' lat='{:.7f}' {}>{}</node>\n", id, place.lon(), place.lat(),
                       attributes, tag_elements(tags));
}

std::string osm_way(long id, const std::vector<long>& nodes, std::string_view tags, std::string_view attributes) {
    std::string text = fmt::format("<way id='{}' {}>", id, attributes);
    for (const long node : nodes) text += fmt::format("<nd ref='{}'/>", node);
    if (!mentions(tags, "highway=") && !mentions(tags, "route=") && !mentions(tags, "untagged"))
        text += tag_elements("highway=residential");
    return text + tag_elements(tags) + "</way>\n";
}

std::string osm_relation(long id, const std::vector<OsmMember>& members, std::string_view tags) {
    std::string text = fmt::format("<relation id='{}'>", id);
    for (const auto& [type, ref, role] : members)
        text += fmt::format("<member type='{}' ref='{}' role='{}'/>", type, ref, role);
    return text + (mentions(tags, "type=") ? "" : tag_elements("type=restriction")) + tag_elements(tags) +
           "</relation>\n";
}

std::string osm_file(const std::string& elements) {
    return "<?xml version='1.0'?>\n<osm version='0.6'>\n" + elements + "</osm>\n";
}

}  // namespace chemin::test
