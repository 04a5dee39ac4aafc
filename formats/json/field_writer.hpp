#pragma once

#include "formats/json/geojson.hpp"

namespace chemin {

/// Writes any result as JSON, by walking its `fields`. `chemin/fields.hpp` says how.
class FieldWriter {
public:
    FieldWriter(Json& json, Geometries geometries) : json_{json}, geometries_{geometries} {}

    template <class T>
    void members(const T& result) {
        T::fields(result, Member{*this});
    }

private:
    struct Member {
        FieldWriter& writer;

        template <int Decimals = 0, bool OmitsEmpty = false>
        [[gnu::always_inline]] void operator()(std::string_view name, const auto& content,
                                               api::field::Style<Decimals, OmitsEmpty> /*style*/ = {}) const {
            if constexpr (OmitsEmpty) {
                if (is_empty(content)) return;
            }
            writer.json_.key(name);
            writer.value<Decimals>(content);
        }
    };

    template <class T>
    static constexpr bool kHasFields = requires(const T& result, Member visit) {
        T::fields(result, visit);
    };

    template <class T>
    static bool is_empty(const T& content) {
        if constexpr (kHasFields<T>) {
            bool are_all_empty = true;
            T::fields(content, [&](auto, const auto& member, auto...) { are_all_empty &= is_empty(member); });
            return are_all_empty;
        } else if constexpr (std::ranges::range<T>) {
            return content.empty();
        } else if constexpr (std::is_floating_point_v<T>) {
            return content == 0;
        } else {
            return !content;
        }
    }

    template <int Decimals, class T>
    void value(const T& content) {
        if constexpr (requires { content.feature_geometry(); }) {
            write_feature(
                json_, [&] { members(content); }, [&] { write_geometry(json_, content.feature_geometry()); });
        } else if constexpr (kHasFields<T>) {
            json_.object([&] { members(content); });
        } else if constexpr (requires { content.has_value(); }) {
            content ? value<Decimals>(*content) : json_.value(nullptr);
        } else if constexpr (std::is_same_v<T, double>) {
            json_.value(Rounded<Decimals>{content});
        } else if constexpr (std::is_same_v<T, api::Place>) {
            json_.value(Coordinate::of(content));
        } else if constexpr (std::is_same_v<T, std::vector<api::Place>>) {
            write_line(json_, content, geometries_);
        } else if constexpr (std::is_same_v<T, std::vector<std::vector<api::Place>>>) {
            write_geometry(json_, content);
        } else if constexpr (std::ranges::range<T> && !requires { json_.value(content); }) {
            json_.array([&] {
                for (const auto& item : content) value<Decimals>(item);
            });
        } else {
            json_.value(content);
        }
    }

    Json& json_;
    Geometries geometries_;
};

}  // namespace chemin
