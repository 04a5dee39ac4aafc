#include "python/binding/json_objects.hpp"

#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>

#include <array>
#include <vector>

namespace chemin::python {
namespace {

namespace py = pybind11;

/// Takes RapidJSON's events, whose names are the library's. Values wait on a stack until their container ends.
// NOLINTBEGIN(readability-identifier-naming)
class ObjectBuilder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, ObjectBuilder> {
public:
    bool Null() { return push(py::none{}); }
    bool Bool(bool flag) { return push(py::bool_{flag}); }
    bool Int(int number) { return push(py::int_{number}); }
    bool Uint(unsigned number) { return push(py::int_{number}); }
    bool Int64(std::int64_t number) { return push(py::int_{number}); }
    bool Uint64(std::uint64_t number) { return push(py::int_{number}); }
    bool Double(double number) { return push(py::float_{number}); }
    bool String(const char* text, std::size_t size, bool /*copy*/) { return push(py::str{text, size}); }

    /// The same few keys come again and again, so the last of each hash is kept.
    bool Key(const char* text, std::size_t size, bool /*copy*/) {
        const std::string_view name{text, size};
        auto& [known, key] = keys_[std::hash<std::string_view>{}(name) % keys_.size()];
        if (!key || known != name) {
            key = py::str{text, size};
            known = {PyUnicode_AsUTF8(key.ptr()), size};
        }
        return push(key);
    }

    bool EndObject(std::size_t count) {
        const py::dict members;
        for (std::size_t i = stack_.size() - 2 * count; i < stack_.size(); i += 2) members[stack_[i]] = stack_[i + 1];
        stack_.resize(stack_.size() - 2 * count);
        return push(members);
    }

    bool EndArray(std::size_t count) {
        py::list items{count};
        for (; count > 0; stack_.pop_back())
            PyList_SET_ITEM(items.ptr(), static_cast<py::ssize_t>(--count), stack_.back().release().ptr());
        return push(std::move(items));
    }

    py::object result() const { return stack_.at(0); }

private:
    bool push(py::object value) {
        stack_.push_back(std::move(value));
        return true;
    }

    std::vector<py::object> stack_;
    std::array<std::pair<std::string_view, py::object>, 128> keys_;
};
// NOLINTEND(readability-identifier-naming)

/// A reply has no cycles, but its thousands of lists would start the collector many times.
class PausedCollector {
public:
    PausedCollector() = default;
    PausedCollector(const PausedCollector&) = delete;
    PausedCollector& operator=(const PausedCollector&) = delete;
    ~PausedCollector() {
        if (was_enabled_) PyGC_Enable();
    }

private:
    bool was_enabled_ = PyGC_Disable() != 0;
};

}  // namespace

py::object objects_of_json(std::string_view text) {
    const PausedCollector paused;
    ObjectBuilder builder;
    rapidjson::MemoryStream stream{text.data(), text.size()};
    rapidjson::Reader{}.Parse<rapidjson::kParseFullPrecisionFlag>(stream, builder);
    return builder.result();
}

}  // namespace chemin::python
