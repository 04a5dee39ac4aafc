#include "store/map_writer.hpp"

#include <malloc.h>

namespace chemin {
namespace {

// Padding would make the file's bytes differ from run to run.
static_assert(sizeof(Vehicle) == sizeof(Tariff) + sizeof(Size) + 2 * Vehicle::kCurveSpeeds + 8);

/// Calls `visit(name, part)` for each array, text and plain value within `whole`.
template <class T>
void for_each_section(const std::string& name, T& whole, auto& visit) {
    if constexpr (requires { whole.has_value(); }) {
        if (whole) for_each_section(name, *whole, visit);
    } else if constexpr (requires { T::fields(whole, [](const char*, auto&) {}); }) {
        T::fields(whole, [&](const char* field, auto& part) { for_each_section(name + '/' + field, part, visit); });
    } else if constexpr (std::is_same_v<std::remove_const_t<T>, std::string> || !requires { whole.capacity(); }) {
        visit(name, whole);
    } else {
        for (std::size_t i = 0; i < whole.size(); ++i)
            for_each_section(name + '/' + std::to_string(i), whole[i], visit);
    }
}

template <class T>
std::span<const std::byte> bytes_of(const T& part) {
    if constexpr (std::is_trivially_copyable_v<T>) {
        return as_bytes(std::span{&part, 1});
    } else {
        static_assert(std::has_unique_object_representations_v<std::ranges::range_value_t<T>>);
        return as_bytes(std::span{part.begin(), part.end()});
    }
}

}  // namespace

void MapWriter::spill(Network& network) {
    const auto visit = [&]<class T>(const std::string& /*name*/, T& part) {
        if constexpr (requires { part.span(); }) {
            if (part.empty() || spilled_.contains(bytes_of(part).data())) return;
            const SectionWriter::Extent extent = file_.append(bytes_of(part));
            const std::byte* start = &views_.emplace_back(file_.map())->bytes()[extent.offset];
            part = T{{reinterpret_cast<decltype(part.begin())>(start), part.size()}, views_.back()};
            spilled_[start] = extent;
        }
    };
    for_each_section("", network, visit);
    for (const auto& view : views_) view->release_pages();
    malloc_trim(0);  // For the library: unlike the program's jemalloc, glibc keeps what is freed.
}

void MapWriter::commit(const Map& map) {
    std::vector<std::pair<std::string, SectionWriter::Extent>> sections;
    const auto visit = [&](const std::string& name, const auto& part) {
        const auto spilled = spilled_.find(bytes_of(part).data());
        sections.emplace_back(name, spilled != spilled_.end() ? spilled->second : file_.append(bytes_of(part)));
    };
    for_each_section("", map, visit);
    file_.commit(sections);
}

}  // namespace chemin
