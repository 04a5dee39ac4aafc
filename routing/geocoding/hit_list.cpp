#include "routing/geocoding/hit_list.hpp"

#include "routing/geocoding/description.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

/// Within these, two hits fit alike, and are alike in importance.
constexpr double kAlikePoints = 3.5;
constexpr std::uint32_t kAlikeImportance = 20;
/// A short lane has a score this much lower than a long main road.
constexpr double kWidestRivalry = kAlikePoints + 10;
constexpr std::size_t kMostRivals = 32;

}  // namespace

HitList::HitList(const Gazetteer& gazetteer, const api::SearchOptions& options)
    : gazetteer_{gazetteer},
      options_{options},
      kind_{lower_case(chemin::trim(options.kind))},
      near_{Coordinate::of(options.near.value_or(api::Place{}))},
      plane_{near_},
      next_trim_{options.limit + kMostRivals} {}

void HitList::add(PlaceHit hit) {
    if (!wants(hit.score()) || !is_within(options_.bbox, hit.location)) return;
    if (!kind_.empty() && kind_of(gazetteer_, hit) != kind_) return;
    if (options_.near) hit.points -= 6 * std::log1p(plane_.distance(near_, hit.location) / 100);
    has_sure_hit_ |= hit.confidence >= kLeastSure;
    if (wants(hit.score())) hits_.push_back(hit);
    if (hits_.size() >= next_trim_) trim();
}

void HitList::trim() {
    // A place may fit by several names.
    std::ranges::sort(hits_, {}, [](const PlaceHit& hit) {
        return std::tuple{hit.identity(), -hit.points, -hit.confidence};
    });
    const auto is_same = [](const PlaceHit& a, const PlaceHit& b) { return a.identity() == b.identity(); };
    hits_.erase(std::unique(hits_.begin(), hits_.end(), is_same), hits_.end());
    std::ranges::stable_sort(hits_, std::greater{}, &PlaceHit::score);
    if (hits_.size() >= options_.limit) least_score_ = hits_[options_.limit - 1].score() - kWidestRivalry;
    if (const std::size_t most = options_.limit + kMostRivals; hits_.size() > most) {
        hits_.resize(most);
        least_score_ = std::max(least_score_, std::nextafter(hits_.back().score(), hits_.back().score() + 1));
    }
    next_trim_ = 2 * hits_.size() + kMostRivals;
}

// The parts of a street in one town are one answer, and so are a station and its stops.
bool HitList::is_rival(const PlaceHit& hit, const PlaceHit& other) const {
    if (other.points < hit.points - kAlikePoints || other.confidence < hit.confidence - 0.15) return false;
    const bool are_exact = (hit.house && other.house) || (hit.other_street.valid() && other.other_street.valid());
    if (metres_between(hit.location, other.location) < (are_exact ? 250 : 1000)) return false;
    if (are_exact) return true;
    if (kind_of(gazetteer_, hit) != Gazetteer::kStreet || kind_of(gazetteer_, other) != Gazetteer::kStreet)
        return other.importance + kAlikeImportance > hit.importance;
    const TextId town = gazetteer_.localities[hit.locality].town;
    return town != gazetteer_.localities[other.locality].town || metres_between(hit.location, other.location) > 3000;
}

std::vector<PlaceHit> HitList::finish() && {
    trim();
    std::vector<PlaceHit> best(
        hits_.begin(), hits_.begin() + std::min(std::ssize(hits_), static_cast<std::ptrdiff_t>(options_.limit)));
    for (std::size_t i = 0; i < best.size(); ++i) {
        const std::size_t first = i - std::min(i, kMostRivals);
        const auto nearby = std::span{hits_}.subspan(first, std::min(2 * kMostRivals, hits_.size() - first));
        if (std::ranges::any_of(nearby, [&](const PlaceHit& other) { return is_rival(hits_[i], other); }))
            best[i].confidence *= 0.45;
    }
    return best;
}

std::vector<PlaceHit> HitList::finish_each_alone() && {
    trim();
    hits_.resize(std::min(hits_.size(), options_.limit));
    return std::move(hits_);
}

}  // namespace chemin
