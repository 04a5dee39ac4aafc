#include "store/map_file.hpp"

#include "store/format1.hpp"
#include "store/sections.hpp"

namespace chemin {
namespace {

template <class T>
concept Plain = std::is_trivially_copyable_v<T>;

/// Fills a struct from the sections under a name, by recursing through its `fields`.
class SectionLoader {
public:
    explicit SectionLoader(const SectionFile& file) : file_{file} {}

    template <class T>
    void load(const std::string& name, T& value) const {
        if constexpr (Plain<T> && !HasFields<T>) {
            const std::span<const T> items = view<T>(name);
            if (items.size() != 1) file_.refuse("section " + name + " has the wrong size");
            value = items.front();
        } else if constexpr (Packable<T>) {
            load_packable(name, value);
        } else {
            T::fields(value, [&](const char* field, auto& part) { load(name + '/' + field, part); });
        }
    }

    template <class T, class I>
    void load(const std::string& name, Array<T, I>& array) const {
        array = {view<T>(name), file_.owner()};
    }

    template <class T>
    void load(const std::string& name, std::optional<T>& part) const {
        if (file_.has_prefix(name + '/')) load(name, part.emplace());
    }

    template <class T>
    void load(const std::string& name, std::vector<T>& parts) const {
        for (std::size_t i = 0; file_.has_prefix(name + '/' + std::to_string(i) + '/'); ++i) {
            load(name + '/' + std::to_string(i), parts.emplace_back());
        }
    }

    void load(const std::string& name, std::string& text) const {
        const std::span<const char> characters = view<char>(name);
        text.assign(characters.begin(), characters.end());
    }

private:
    template <class T>
    void load_packable(const std::string& name, T& array) const {
        const std::string packed_name = name + std::string{kPackedSuffix};
        if (!file_.has(packed_name)) {
            array = decltype(array.plain()){view<typename T::Item>(name), file_.owner()};
            return;
        }
        const std::optional<T> packed = T::from_encoding({view<std::byte>(packed_name), file_.owner()});
        if (!packed) file_.refuse("section " + packed_name + " does not end as a packed array does");
        array = *packed;
    }

    template <class T>
    std::span<const T> view(const std::string& name) const {
        const std::span<const std::byte> bytes =
            file_.bytes(file_.format() == 1 ? name_in_format_1(name) : name, sizeof(T));
        return {reinterpret_cast<const T*>(bytes.data()), bytes.size() / sizeof(T)};
    }

    const SectionFile& file_;
};

}  // namespace

Map read_map(const SectionFile& file) {
    Map map;
    SectionLoader{file}.load("", map);
    if (map.networks.empty()) file.refuse("it holds no network");
    return map;
}

void verify_map(const SectionFile& file) {
    file.verify();
    const Map map = read_map(file);
    for_each_section("", map, [&](const std::string& name, const auto& part) {
        if constexpr (requires { part.is_sound(); }) {
            if (!part.is_sound()) file.refuse("the blocks of section " + name + " do not fit together");
        }
    });
}

}  // namespace chemin
