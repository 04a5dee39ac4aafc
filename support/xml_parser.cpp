#include "support/xml_parser.hpp"

#include <expat.h>
#include <fmt/core.h>

#include <stdexcept>

namespace chemin {

// An exception must not pass through Expat, which is written in C.
void XmlParser::call(void* self, auto handler, auto... arguments) noexcept {
    XmlParser& parser = *static_cast<XmlParser*>(self);
    try {
        if (!parser.failure_) (parser.*handler)(arguments...);
    } catch (...) {
        parser.failure_ = std::current_exception();
    }
}

XmlParser::XmlParser() : expat_{XML_ParserCreate(nullptr), XML_ParserFree} {
    XML_SetUserData(expat_.get(), this);
    XML_SetElementHandler(
        expat_.get(),
        [](void* self, const char* name, const char** attributes) {
            call(self, &XmlParser::open, name, Attributes{attributes});
        },
        [](void* self, const char* name) { call(self, &XmlParser::close, name); });
    XML_SetCharacterDataHandler(expat_.get(), [](void* self, const char* text, int size) {
        call(self, &XmlParser::read_text, std::string_view{text, static_cast<std::size_t>(size)});
    });
}

void XmlParser::feed(std::string_view bytes) {
    const auto status = XML_Parse(expat_.get(), bytes.data(), static_cast<int>(bytes.size()), bytes.empty() ? 1 : 0);
    if (failure_) std::rethrow_exception(failure_);
    if (status == XML_STATUS_OK) return;
    throw std::runtime_error{fmt::format("line {}: {}", line(), XML_ErrorString(XML_GetErrorCode(expat_.get())))};
}

std::size_t XmlParser::line() const { return XML_GetCurrentLineNumber(expat_.get()); }

}  // namespace chemin
