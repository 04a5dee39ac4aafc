#include "formats/input/json_document.hpp"

#include <fmt/core.h>
#include <rapidjson/error/en.h>

#include "support/refusal.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

/// Runs before a document is built, whose destructor would recurse as deep as the JSON does.
void check_depth(std::string_view body, std::size_t deepest, std::string_view what) {
    struct Gauge : rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Gauge> {
        std::size_t room = 0;
        bool StartArray() { return room-- > 0; }
        bool StartObject() { return StartArray(); }
        bool EndArray(rapidjson::SizeType /*count*/) { return ++room > 0; }
        bool EndObject(rapidjson::SizeType count) { return EndArray(count); }
    } gauge{{}, deepest};
    rapidjson::MemoryStream stream{body.data(), body.size()};
    if (rapidjson::Reader{}.Parse<rapidjson::kParseIterativeFlag>(stream, gauge).Code() ==
        rapidjson::kParseErrorTermination) {
        throw Refusal{Code::too_big, fmt::format("{} is nested deeper than the limit of {}", what, deepest)};
    }
}

}  // namespace

rapidjson::Document parse_json(std::string_view body, std::size_t deepest, std::string_view what) {
    if (body.starts_with(kByteOrderMark)) body.remove_prefix(kByteOrderMark.size());
    check_depth(body, deepest, what);
    rapidjson::Document document;
    document.Parse<rapidjson::kParseIterativeFlag | rapidjson::kParseFullPrecisionFlag>(body.data(), body.size());
    if (document.HasParseError()) {
        throw Refusal{Code::invalid_query,
                      fmt::format("{} is not JSON, at byte {}: {}", what, document.GetErrorOffset(),
                                  rapidjson::GetParseError_En(document.GetParseError()))};
    }
    return document;
}

const JsonValue& member(const JsonValue& value, const char* name) {
    static const JsonValue null;
    return value.IsObject() && value.HasMember(name) ? value[name] : null;
}

JsonValue::ConstArray items(const JsonValue& value, std::string_view meaning) {
    if (!value.IsArray()) throw Refusal{Code::invalid_query, fmt::format("{} must be an array", meaning)};
    return value.GetArray();
}

std::string_view type_of(const JsonValue& value) {
    return member(value, "type").IsString() ? string_of(value["type"]) : "";
}

}  // namespace chemin
