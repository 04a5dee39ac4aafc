#include "tests/helpers/reply.hpp"

#include <stdexcept>

#define RAPIDJSON_ASSERT(holds) ((holds) ? void() : throw std::logic_error{"the JSON fails " #holds})
#define RAPIDJSON_NAMESPACE throwing_json
#include <rapidjson/document.h>
#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

namespace chemin::test {

struct Reply::Node {
    std::shared_ptr<const throwing_json::Document> document;
    const throwing_json::Value* value;
};

Reply::Reply(std::string_view json) {
    auto document = std::make_shared<throwing_json::Document>();
    document->Parse<throwing_json::kParseValidateEncodingFlag>(json.data(), json.size());
    if (document->HasParseError()) throw std::logic_error{"this is not JSON: " + std::string{json}};
    node_ = std::make_shared<Node>(Node{document, document.get()});
}

Reply Reply::operator[](const std::string& name) const {
    const throwing_json::Value& value = *node_->value;
    if (!value.IsArray() && !has(name)) throw std::logic_error{"there is no " + name + " in " + json()};
    const auto& part = value.IsArray() ? value[static_cast<unsigned>(std::stoul(name))] : value[name.c_str()];
    return Reply{std::make_shared<Node>(Node{node_->document, &part})};
}

bool Reply::has(const std::string& name) const { return node_->value->HasMember(name.c_str()); }
bool Reply::is_null() const { return node_->value->IsNull(); }
double Reply::number() const { return node_->value->GetDouble(); }
std::string Reply::text() const { return node_->value->GetString(); }

std::vector<Reply> Reply::items() const {
    std::vector<Reply> all;
    for (std::size_t i = 0; i < node_->value->Size(); ++i) all.push_back((*this)[i]);
    return all;
}

std::string Reply::json() const {
    throwing_json::StringBuffer buffer;
    throwing_json::Writer<throwing_json::StringBuffer> writer{buffer};
    node_->value->Accept(writer);
    return buffer.GetString();
}

double Reply::sum(const std::string& name) const {
    double total = 0;
    for (const Reply& item : items()) total += (name.empty() ? item : item[name]).number();
    return total;
}

}  // namespace chemin::test
