#pragma once

#include <exception>
#include <memory>
#include <string_view>

struct XML_ParserStruct;

namespace chemin {

/// Streams XML through Expat, to the members that a subclass defines. Those may throw.
class XmlParser {
public:
    /// The attributes of one element, as Expat lists them.
    struct Attributes {
        const char** names_and_values;

        /// Empty if there is none of that name.
        std::string_view operator[](std::string_view name) const {
            for (const char** pair = names_and_values; *pair != nullptr; pair += 2) {
                if (pair[0] == name) return pair[1];
            }
            return "";
        }
    };

    XmlParser();
    virtual ~XmlParser() = default;
    XmlParser(const XmlParser&) = delete;
    XmlParser& operator=(const XmlParser&) = delete;

    /// Takes the next bytes of the text, fewer than 2³¹, or none at its end. Throws `std::runtime_error`.
    void feed(std::string_view bytes);

protected:
    std::size_t line() const;

private:
    virtual void open(std::string_view name, Attributes attributes) = 0;
    /// One text may come in several pieces.
    virtual void read_text(std::string_view text) = 0;
    virtual void close(std::string_view name) = 0;

    static void call(void* self, auto handler, auto... arguments) noexcept;

    std::unique_ptr<XML_ParserStruct, void (*)(XML_ParserStruct*)> expat_;
    std::exception_ptr failure_;
};

}  // namespace chemin
