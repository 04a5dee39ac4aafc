#pragma once

#include "routing/geocoding/geocoder.hpp"
#include "routing/geocoding/hit.hpp"

namespace chemin {

/// Keeps the best hits among those that a search's options allow.
class HitList {
public:
    /// Both must outlive it.
    HitList(const Gazetteer& gazetteer, const api::SearchOptions& options);

    void add(PlaceHit hit);
    /// Whether a hit with at most this score could still be listed, or cast doubt on one that is.
    bool wants(double score) const { return score >= least_score_; }
    bool empty() const { return hits_.empty(); }
    bool has_sure_hit() const { return has_sure_hit_; }

    /// The best first. A hit is a guess if another one, far from it, has as good a claim.
    std::vector<PlaceHit> finish() &&;
    /// Likewise, but each has the confidence of its own fit.
    std::vector<PlaceHit> finish_each_alone() &&;

private:
    void trim();
    bool is_rival(const PlaceHit& hit, const PlaceHit& other) const;

    const Gazetteer& gazetteer_;
    const api::SearchOptions& options_;
    std::string kind_;
    Coordinate near_;
    Plane plane_;
    std::vector<PlaceHit> hits_;
    std::size_t next_trim_;
    double least_score_ = -std::numeric_limits<double>::infinity();
    bool has_sure_hit_ = false;
};

}  // namespace chemin
