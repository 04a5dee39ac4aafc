#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace chemin {

/// Those that directions can be told in, as BCP 47 names them. Where a language has variants, its first is the usual.
inline constexpr auto kLanguages = std::to_array<std::string_view>(
    {"ar", "ca", "da", "de", "en",    "eo",    "es", "es-ES", "fi", "fr", "he", "hu", "id", "it", "ja",     "ko",
     "my", "nl", "no", "pl", "pt-PT", "pt-BR", "ro", "ru",    "sl", "sv", "tr", "uk", "vi", "yo", "zh-Hans"});

/// The one that serves a tag such as `pt`, `pt_br` or `en-GB`.
std::optional<std::string_view> find_language(std::string_view tag);

}  // namespace chemin
