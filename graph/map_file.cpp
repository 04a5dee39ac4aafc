#include "graph/map_file.hpp"

namespace chemin {
namespace {

template <class T>
concept Plain = std::is_trivially_copyable_v<T>;

// Padding would make the file's bytes differ from run to run.
static_assert(sizeof(Vehicle) == sizeof(Tariff) + sizeof(Size) + 2 * Vehicle::kCurveSpeeds + 8);

class SectionCollector {
public:
    std::vector<SectionFile::Section> sections;

    template <class T>
    void add(const std::string& name, const T& value) {
        if constexpr (Plain<T>) {
            sections.push_back({name, as_bytes(std::span{&value, 1})});
        } else {
            T::fields(value, [&](const char* field, const auto& part) { add(name + '/' + field, part); });
        }
    }

    template <class T, class I>
    void add(const std::string& name, const Array<T, I>& array) {
        static_assert(std::has_unique_object_representations_v<T>);
        sections.push_back({name, as_bytes(array.span())});
    }

    template <class T>
    void add(const std::string& name, const std::optional<T>& part) {
        if (part) add(name, *part);
    }

    template <class T>
    void add(const std::string& name, const std::vector<T>& parts) {
        for (std::size_t i = 0; i < parts.size(); ++i) add(name + '/' + std::to_string(i), parts[i]);
    }

    void add(const std::string& name, const std::string& text) {
        sections.push_back({name, as_bytes(std::span{text})});
    }
};

class SectionLoader {
public:
    explicit SectionLoader(const SectionFile& file) : file_{file} {}

    template <class T>
    void load(const std::string& name, T& value) const {
        if constexpr (Plain<T>) {
            const std::span<const T> items = view<T>(name);
            if (items.size() != 1) file_.refuse("section " + name + " has the wrong size");
            value = items.front();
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
        const std::span<const char> letters = view<char>(name);
        text.assign(letters.begin(), letters.end());
    }

private:
    template <class T>
    std::span<const T> view(const std::string& name) const {
        const std::span<const std::byte> bytes = file_.bytes(name, sizeof(T));
        return {reinterpret_cast<const T*>(bytes.data()), bytes.size() / sizeof(T)};
    }

    const SectionFile& file_;
};

}  // namespace

void write_map(const Map& map, AtomicFile& file) {
    SectionCollector collector;
    collector.add("", map);
    SectionFile::write(file, collector.sections);
}

Map read_map(const SectionFile& file) {
    Map map;
    SectionLoader{file}.load("", map);
    if (map.networks.empty()) file.refuse("it holds no network");
    return map;
}

}  // namespace chemin
