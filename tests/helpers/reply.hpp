#pragma once

#include <memory>
#include <string>
#include <vector>

#include "graph/geo.hpp"

namespace chemin::test {

/// A JSON value. Asking for what is not there throws.
class Reply {
public:
    explicit Reply(std::string_view json);

    Reply operator[](const std::string& name) const;
    Reply operator[](std::size_t index) const { return (*this)[std::to_string(index)]; }
    bool has(const std::string& name) const;
    bool is_null() const;

    double number() const;
    std::string text() const;
    Coordinate place() const { return Coordinate::degrees((*this)[0].number(), (*this)[1].number()); }
    std::vector<Reply> items() const;
    std::string json() const;

    /// Of the member `name` of all items.
    double sum(const std::string& name) const;

private:
    struct Node;

    explicit Reply(std::shared_ptr<const Node> node) : node_{std::move(node)} {}

    std::shared_ptr<const Node> node_;
};

}  // namespace chemin::test
