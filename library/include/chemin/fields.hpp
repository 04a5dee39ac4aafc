#pragma once

// Each result names its members once, in `fields(self, visit)`, as a reply in JSON has them. That calls
// `visit(name, member)` or `visit(name, member, style)` for each, so one writer serves all results.
//
// A struct with a `feature_geometry` is a GeoJSON Feature, and its fields are the properties.
namespace chemin::api::field {

template <int Decimals, bool OmitsEmpty>
struct Style {};

/// Numbers are rounded to so many decimals.
template <int Decimals>
inline constexpr Style<Decimals, false> decimals;

/// The member is left out if it is empty, absent or 0.
inline constexpr Style<0, true> if_any;

template <int Decimals>
inline constexpr Style<Decimals, true> decimals_if_any;

}  // namespace chemin::api::field
