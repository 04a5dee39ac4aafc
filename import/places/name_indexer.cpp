#include "import/places/name_indexer.hpp"

#include "graph/name_words.hpp"
#include "support/embedded.hpp"
#include "support/sorted.hpp"

namespace chemin {
namespace {

class LexiconBuilder {
public:
    void add_name(const std::vector<std::string>& name) {
        for (const std::string& word : name) entries_[word].is_in_name = true;
    }

    /// With no languages, it takes those of all.
    void add_usual_words(const std::set<std::string_view>& languages) {
        constexpr auto kRoleNames =
            std::to_array<std::string_view>({"leading_type", "trailing_type", "title", "unit", "filler", "suffix"});
        for (const std::string_view line : split(embedded_file("address_words.txt").value(), '\n')) {
            const auto [language, rest] = cut(line, '\t');
            if (!languages.empty() && language != "en" && !languages.contains(language)) continue;
            const auto [role, texts] = cut(rest, '\t');
            std::vector<std::string> forms;
            for (const std::string_view text : split(texts, '\t')) {
                if (std::vector<NameWord> words = words_of_name(text); words.size() == 1)
                    forms.push_back(std::move(words[0].text));
            }
            const std::optional<unsigned> bit = named<unsigned>(kRoleNames, role);
            add_forms(forms, bit ? 1U << *bit : 0);
        }
    }

    /// `id_of` holds from then on.
    Lexicon finish() {
        std::vector<std::string_view> words;
        std::vector<std::uint8_t> roles;
        std::vector<const Entry*> in_order;
        for (auto& [word, entry] : entries_) {
            entry.id = WordId{words.size()};
            words.push_back(word);
            roles.push_back(static_cast<std::uint8_t>(entry.roles));
            in_order.push_back(&entry);
        }
        return {stored_texts<WordId>(words), std::move(roles),
                packed_lists<WordId, WordId>(words.size(), [&](WordId word) {
                    std::vector<WordId> ids;
                    for (const Entry* synonym : in_order[word.value]->synonyms) ids.push_back(synonym->id);
                    sort_unique(ids);
                    return ids;
                })};
    }

    WordId id_of(const std::string& word) const { return entries_.at(word).id; }
    std::size_t size() const { return entries_.size(); }

private:
    struct Entry {
        bool is_in_name = false;
        unsigned roles = 0;
        std::vector<const Entry*> synonyms;
        WordId id;
    };

    /// A word that only names can have is left out unless one does.
    void add_forms(const std::vector<std::string>& forms, unsigned role) {
        const auto is_in_name = [&](const std::string& form) {
            return entries_.contains(form) && entries_[form].is_in_name;
        };
        const bool is_beside_names = (role & (Lexicon::unit | Lexicon::filler)) != 0;
        if (!is_beside_names && role != Lexicon::suffix && std::ranges::none_of(forms, is_in_name)) return;
        for (const std::string& form : forms) {
            Entry& entry = entries_[form];
            entry.roles |= role;
            for (const std::string& other : forms) {
                // A number is no word's short form, but `ninth` is a long one.
                const bool is_number = form.front() <= '9' && form.front() >= '0';
                if (other != form && !is_beside_names && !is_number && (role == Lexicon::suffix || is_in_name(other)))
                    entry.synonyms.push_back(&entries_[other]);
            }
        }
    }

    std::map<std::string, Entry> entries_;
};

template <class BearerId>
class NameIndexBuilder {
public:
    void add(std::string_view name, BearerId id, bool is_alternative) {
        std::vector<std::string> words;
        for (NameWord& word : words_of_name(name)) {
            if (word.text != "and") words.push_back(std::move(word.text));
        }
        if (words.empty()) return;
        std::vector<Bearer>& bearers = bearers_[std::move(words)];
        if (bearers.empty() || bearers.back().id != id) bearers.push_back({id, is_alternative ? 1U : 0U});
    }

    void add_words_to(LexiconBuilder& lexicon) const {
        for (const auto& [name, bearers] : bearers_) lexicon.add_name(name);
    }

    NameIndex<BearerId> finish(const LexiconBuilder& lexicon) const {
        auto entry = bearers_.begin();
        const auto words = packed_lists<WordId, NameId>(bearers_.size(), [&](NameId /*name*/) {
            std::vector<WordId> ids;
            for (const std::string& word : entry++->first) ids.push_back(lexicon.id_of(word));
            return ids;
        });
        const auto postings = Lists<NameId, WordId>::group(lexicon.size(), [&](auto emit) {
            for (const NameId name : words.ids()) {
                for (const WordId word : words[name]) emit(word, name);
            }
        });
        entry = bearers_.begin();
        return {{postings.first, postings.items},
                words,
                packed_lists<Bearer, NameId>(bearers_.size(), [&](NameId /*name*/) { return entry++->second; })};
    }

private:
    using Bearer = typename NameIndex<BearerId>::Bearer;

    std::map<std::vector<std::string>, std::vector<Bearer>> bearers_;
};

}  // namespace

void index_names(std::span<const MergedPlace> places, const LocalityTable& localities, Gazetteer& gazetteer) {
    std::vector<std::size_t> by_importance(places.size());
    std::iota(by_importance.begin(), by_importance.end(), 0);
    std::ranges::stable_sort(by_importance, std::greater{}, [&](std::size_t i) { return places[i].importance; });
    NameIndexBuilder<PlaceId> of_places;
    for (const std::size_t i : by_importance) {
        for (const std::string& name : places[i].names)
            of_places.add(name, PlaceId{i}, &name != places[i].names.data());
    }
    NameIndexBuilder<RegionId> of_regions;
    for (const RegionId region : localities.regions().ids()) {
        for (const std::string& name : localities.regions()[region].all_names) of_regions.add(name, region, false);
    }
    LexiconBuilder lexicon;
    of_places.add_words_to(lexicon);
    of_regions.add_words_to(lexicon);
    lexicon.add_usual_words(localities.languages());
    gazetteer.lexicon = lexicon.finish();
    gazetteer.place_names = of_places.finish(lexicon);
    gazetteer.region_names = of_regions.finish(lexicon);
}

}  // namespace chemin
