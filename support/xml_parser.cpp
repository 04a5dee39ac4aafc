#include "support/xml_parser.hpp"

#include <expat.h>
#include <fmt/core.h>

#include <iconv.h>

#include <cerrno>
#include <stdexcept>

namespace chemin {
namespace {

/// The character that the bytes stand for. As Expat wants it, -1 if there is none, and -2 if they only begin one.
int decode(iconv_t converter, std::string bytes) {
    char32_t character = 0;
    char* in = bytes.data();
    auto* out = reinterpret_cast<char*>(&character);
    std::size_t in_left = bytes.size();
    std::size_t out_left = sizeof character;
    if (iconv(converter, &in, &in_left, &out, &out_left) == static_cast<std::size_t>(-1))
        return errno == EINVAL ? -2 : -1;
    iconv(converter, nullptr, nullptr, &out, &out_left);  // Some hold a letter back, in case an accent follows.
    return static_cast<int>(character);
}

/// Expat itself knows only UTF-8, UTF-16 and Latin-1.
int describe_encoding(void* /*unused*/, const char* name, XML_Encoding* encoding) {
    iconv_t converter = iconv_open("UTF-32LE", name);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) return XML_STATUS_ERROR;
    for (int byte = 0; byte < 256; ++byte) encoding->map[byte] = decode(converter, {static_cast<char>(byte)});
    encoding->data = converter;
    encoding->convert = [](void* own, const char* pair) { return std::max(decode(own, {pair, 2}), -1); };
    encoding->release = [](void* own) { iconv_close(own); };
    return XML_STATUS_OK;
}

}  // namespace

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
    XML_SetUnknownEncodingHandler(expat_.get(), describe_encoding, nullptr);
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
