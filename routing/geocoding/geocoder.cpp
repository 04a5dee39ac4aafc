#include "routing/geocoding/geocoder.hpp"

#include <fmt/format.h>

#include <array>
#include <set>

#include "routing/geocoding/word_matches.hpp"
#include "support/folding.hpp"
#include "support/refusal.hpp"
#include "support/work_limit.hpp"

namespace chemin {
namespace {

// A score is in points. A name that was typed whole gets 30 more than a long one of which only a word was, and a city
// 30 more than a shop. A wrong letter costs more than either, so it wins only with both on its side.
constexpr double kPointsForCoverage = 30;
constexpr double kPointsPerImportance = 0.2;
constexpr std::array<double, 5> kPointsByLikeness{0, -55, -45, -6, 0};
constexpr double kPointsForAlternativeName = -4;
constexpr double kPointsForTown = -4;
constexpr double kPointsForStrayParticle = -3;
constexpr double kPointsForStrayNumber = -15;

/// One bit for each typed word.
using WordMask = std::uint32_t;

struct TypedWord {
    std::string_view text;
    bool is_particle;
    bool may_be_house_number;  ///< A number, or one letter after a number.
};

/// A name that has at least one of the typed words.
struct NameCandidate {
    Gazetteer::Name name;
    std::array<Likeness, SearchRequest::kMaxWords> likeness{};

    /// Which of the first `count` words fit at least this well.
    WordMask words_like(Likeness least, std::size_t count) const {
        WordMask mask = 0;
        for (std::size_t i = 0; i < count; ++i) mask |= (likeness[i] >= least ? 1U : 0U) << i;
        return mask;
    }
};

/// A town or a district that some typed words may mean, so that the others need only fit a place in it.
struct TypedTown {
    NameCandidate candidate;
    Gazetteer::Place place;
    Plane plane;
    double points;
    WordMask words;
};

struct PlaceHit {
    double score;
    PlaceId place;
    std::optional<std::uint32_t> house{};

    bool operator<(const PlaceHit& other) const {
        return std::pair{score, other.place} < std::pair{other.score, place};
    }
};

std::vector<TypedWord> typed_words(std::string_view folded) {
    std::vector<TypedWord> words;
    if (folded.empty()) return words;
    const auto is_number = [](std::string_view word) { return word.front() >= '0' && word.front() <= '9'; };
    for (const std::string_view word : split(folded, ' ')) {
        const bool is_suffix = word.size() == 1 && !words.empty() && is_number(words.back().text);
        words.push_back({word, Gazetteer::is_particle(word), is_number(word) || is_suffix});
    }
    if (words.size() > SearchRequest::kMaxWords)
        throw Refusal{Code::too_big, fmt::format("A search may have at most {} words", SearchRequest::kMaxWords)};
    const bool has_only_particles = std::ranges::all_of(words, &TypedWord::is_particle);
    for (TypedWord& word : words) word.is_particle &= !has_only_particles;
    return words;
}

class Geocoder {
public:
    Geocoder(const Gazetteer& gazetteer, const SearchRequest& request)
        : gazetteer_{gazetteer},
          request_{request},
          kind_{lower_case(trim(request.kind))},
          folded_{folded_words(request.q.value_or(""))},
          words_{typed_words(folded_)},
          near_{Coordinate::of(request.near.value_or(api::Place{}))},
          plane_{near_} {}

    std::vector<api::NamedPlace> run() {
        if (words_.empty() && !kind_.empty()) {
            WorkLimit::spend(gazetteer_.places.size() / 4);
            for (const PlaceId id : gazetteer_.places.ids()) add_hit({0, id}, gazetteer_.places[id]);
        }
        const std::vector<NameCandidate> candidates = find_candidates();
        if (words_.size() > 1) find_towns(candidates);
        for (const TypedTown& town : towns_) words_of_towns_ |= town.words;
        for (std::size_t i = 0; i < words_.size(); ++i)
            needed_words_ |= (words_[i].is_particle || words_[i].may_be_house_number ? 0U : 1U) << i;
        for (const NameCandidate& candidate : candidates) rate(candidate);
        return best_places();
    }

private:
    /// From `first` up to, but not including, `last`: the words that are taken as a house number.
    struct NumberWords {
        std::size_t first;
        std::size_t last;
    };

    std::vector<NameCandidate> find_candidates() const {
        std::vector<NameCandidate> candidates;
        candidates.reserve(std::min<std::size_t>(gazetteer_.names.size(), 1 << 14));
        IdVector<NameId, std::uint32_t> count_up_to(gazetteer_.names.size());  // 0 for a name that is no candidate.
        for (std::size_t i = 0; i < words_.size(); ++i) {
            const TypedWord& word = words_[i];
            const bool allows_typo =
                !word.may_be_house_number && !word.is_particle && (words_.size() > 1 || word.text.size() > 2);
            for (const auto& [first, last, likeness] : match_word(gazetteer_, word.text, allows_typo)) {
                const auto& postings = gazetteer_.postings;
                const auto names = postings.items.slice(postings.first[first], postings.first[last]);
                WorkLimit::spend(names.size() / 4);
                for (const NameId name : names) {
                    if (count_up_to[name] == 0) {
                        candidates.push_back({gazetteer_.names[name]});
                        count_up_to[name] = static_cast<std::uint32_t>(candidates.size());
                    }
                    Likeness& best = candidates[count_up_to[name] - 1].likeness[i];
                    best = std::max(best, likeness);
                }
            }
        }
        return candidates;
    }

    void find_towns(std::span<const NameCandidate> candidates) {
        for (NameCandidate candidate : candidates) {
            const Gazetteer::Place place = gazetteer_.places[candidate.name.place];
            if (place.reach_metres == 0) continue;
            double used = 0;
            for (std::size_t i = 0; i < words_.size(); ++i) {
                Likeness& likeness = candidate.likeness[i];
                const bool is_vague = likeness == Likeness::misspelt_beginning ||
                                      (likeness != Likeness::whole && words_[i].text.size() < 3);
                if (is_vague) likeness = Likeness::none;
                if (!words_[i].is_particle && likeness != Likeness::none) used += likeness == Likeness::whole ? 1 : 0.5;
            }
            const double points = kPointsForTown - 10 * std::max(1 - used / candidate.name.word_count, 0.0);
            const WordMask own_words = candidate.words_like(Likeness::misspelt_beginning, words_.size());
            if (used > 0) towns_.push_back({candidate, place, Plane{place.location}, points, own_words});
        }
        std::ranges::stable_sort(towns_, std::greater{}, [](const TypedTown& town) {
            return std::tuple{town.points, town.place.importance, town.candidate.likeness};
        });
        std::set<std::pair<PlaceId, WordMask>> known;  // A city has its name in dozens of languages.
        std::erase_if(towns_, [&](const TypedTown& town) {
            return !known.emplace(town.candidate.name.place, town.words).second;
        });
        // Many towns may share a name. Of those that fit only in part, a few are enough.
        const auto fitting = std::ranges::count(towns_, kPointsForTown, &TypedTown::points);
        towns_.erase(towns_.begin() + std::min(std::ssize(towns_), std::clamp<std::ptrdiff_t>(fitting, 4, 32)),
                     towns_.end());
    }

    void rate(const NameCandidate& candidate) {
        WorkLimit::spend();
        // Most candidates have only one common word, such as "street".
        const WordMask missing = needed_words_ & ~candidate.words_like(Likeness::misspelt_beginning, words_.size());
        if ((missing & ~words_of_towns_) != 0) return;
        const PlaceId id = candidate.name.place;
        const Gazetteer::Place place = gazetteer_.places[id];
        if (const std::optional<double> points = best_fit(candidate, place, {})) add_hit({*points, id}, place);
        for (std::size_t first = 0; first < words_.size(); ++first) {
            for (std::size_t last = first + 1; last <= words_.size() && words_[last - 1].may_be_house_number; ++last) {
                const auto points =
                    gazetteer_.houses[id].size() > 0 ? best_fit(candidate, place, {first, last}) : std::nullopt;
                const auto house = points ? find_house(id, {first, last}) : std::nullopt;
                if (house) add_hit({*points + 1, id, house}, place);
            }
        }
    }

    std::optional<double> best_fit(const NameCandidate& candidate, const Gazetteer::Place& place,
                                   NumberWords number) const {
        const bool is_street = gazetteer_.text(place.kind) == Gazetteer::kStreet;
        std::optional<double> best = fit(candidate, {}, is_street, number);
        const WordMask missing = needed_words_ & ~candidate.words_like(Likeness::misspelt_beginning, words_.size());
        const WordMask doubtful = needed_words_ & ~candidate.words_like(Likeness::beginning, words_.size());
        for (const TypedTown& town : doubtful != 0 ? towns_ : std::span<const TypedTown>{}) {
            if ((missing & ~town.words) != 0 || (doubtful & town.words) == 0 ||
                town.candidate.name.place == candidate.name.place)
                continue;
            const double outward = town.plane.distance(town.place.location, place.location) / town.place.reach_metres;
            const auto points = outward <= 1 ? fit(candidate, town.candidate, is_street, number) : std::nullopt;
            if (points) best = std::max(best, std::optional{*points + town.points - 6 * std::log1p(20 * outward)});
        }
        return best;
    }

    /// The points for how well a name and a town together explain the typed words. Nothing if they do not.
    std::optional<double> fit(const NameCandidate& own, const NameCandidate& town, bool is_street,
                              NumberWords number) const {
        double points = own.name.is_alternative != 0 ? kPointsForAlternativeName : 0;
        double used = 0;
        int typos = 0;
        for (std::size_t i = 0; i < words_.size(); ++i) {
            if (i >= number.first && i < number.last) continue;
            const Likeness likeness = std::max(own.likeness[i], town.likeness[i]);
            if (likeness != Likeness::none) {
                points += kPointsByLikeness[static_cast<std::size_t>(likeness)];
                typos += likeness < Likeness::beginning ? 1 : 0;
                used += own.likeness[i] == likeness && !words_[i].is_particle ? 1 : 0;
            } else if (words_[i].is_particle) {
                points += kPointsForStrayParticle;
            } else if (words_[i].may_be_house_number && is_street) {
                points += kPointsForStrayNumber;
            } else {
                return std::nullopt;
            }
        }
        if (used == 0 || typos > 1) return std::nullopt;
        return points + kPointsForCoverage * std::min(used / own.name.word_count, 1.0);
    }

    std::optional<std::uint32_t> find_house(PlaceId street, NumberWords number) const {
        const std::string_view last = words_[number.last - 1].text;
        const std::string_view wanted{words_[number.first].text.data(), last.data() + last.size()};
        const auto houses = gazetteer_.houses[street];
        for (std::size_t low = 0, high = houses.size(); low < high;) {
            const std::size_t middle = (low + high) / 2;
            const std::string own = folded_words(gazetteer_.text(houses[middle].number));
            if (own == wanted) return static_cast<std::uint32_t>(middle);
            own < wanted ? low = middle + 1 : high = middle;
        }
        return std::nullopt;
    }

    std::string_view kind_of(const PlaceHit& hit, const Gazetteer::Place& place) const {
        return hit.house ? Gazetteer::kAddress : gazetteer_.text(place.kind);
    }

    void add_hit(PlaceHit hit, const Gazetteer::Place& place) {
        if (!kind_.empty() && kind_of(hit, place) != kind_) return;
        // In a list of all places of a kind, the distance alone should count.
        if (!request_.near || !words_.empty()) hit.score += kPointsPerImportance * place.importance;
        if (request_.near) hit.score -= 6 * std::log1p(plane_.distance(near_, place.location) / 100);
        hits_.push_back(hit);
    }

    std::vector<api::NamedPlace> best_places() {
        std::vector<api::NamedPlace> found;
        std::set<std::pair<PlaceId, std::optional<std::uint32_t>>> taken;  // A place may fit by several names.
        std::make_heap(hits_.begin(), hits_.end());
        for (auto end = hits_.end(); end != hits_.begin() && found.size() < request_.limit; --end) {
            const PlaceHit hit = hits_.front();
            std::pop_heap(hits_.begin(), end);
            if (!taken.emplace(hit.place, hit.house).second) continue;
            const Gazetteer::Place place = gazetteer_.places[hit.place];
            const std::string_view town = place.town.valid() ? gazetteer_.text(gazetteer_.places[place.town].name) : "";
            found.push_back({std::string{gazetteer_.text(place.name)}, std::string{kind_of(hit, place)},
                             std::string{town}, place.location.place()});
            if (!hit.house) continue;
            const Gazetteer::House house = gazetteer_.houses[hit.place][*hit.house];
            found.back().name.append(" ").append(gazetteer_.text(house.number));
            found.back().location = house.location.place();
        }
        return found;
    }

    const Gazetteer& gazetteer_;
    const SearchRequest& request_;
    std::string kind_;
    std::string folded_;
    std::vector<TypedWord> words_;
    Coordinate near_;
    Plane plane_;
    std::vector<TypedTown> towns_;
    WordMask needed_words_ = 0;  ///< Those that a name or a town must explain.
    WordMask words_of_towns_ = 0;
    std::vector<PlaceHit> hits_;
};

}  // namespace

std::vector<api::NamedPlace> geocode(const Gazetteer& gazetteer, const SearchRequest& request) {
    return Geocoder{gazetteer, request}.run();
}

}  // namespace chemin
