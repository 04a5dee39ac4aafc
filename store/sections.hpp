#pragma once

#include <string>
#include <string_view>

// How the structs of `graph/` map to sections. `docs/format.md` describes the file.
namespace chemin {

/// Ends the name of a section that holds an array's `encoding`, and not its plain items.
inline constexpr std::string_view kPackedSuffix = ".packed";

/// A `PackedArray` or a `PairArray`.
template <class T>
concept Packable = requires(const T& array) {
    array.packed();
};

template <class T>
concept HasFields = requires(T& whole) {
    T::fields(whole, [](const char*, auto&) {});
};

/// Calls `visit(name, part)` for each array, text and plain value within `whole`.
template <class T>
void for_each_section(const std::string& name, T& whole, const auto& visit) {
    if constexpr (requires { whole.has_value(); }) {
        if (whole) for_each_section(name, *whole, visit);
    } else if constexpr (HasFields<T>) {
        T::fields(whole, [&](const char* field, auto& part) { for_each_section(name + '/' + field, part, visit); });
    } else if constexpr (std::is_same_v<std::remove_const_t<T>, std::string> || !requires { whole.capacity(); }) {
        visit(name, whole);
    } else {
        for (std::size_t i = 0; i < whole.size(); ++i)
            for_each_section(name + '/' + std::to_string(i), whole[i], visit);
    }
}

}  // namespace chemin
