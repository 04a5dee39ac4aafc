#pragma once

#include "http/api.hpp"

namespace chemin {

/// Answers a PUT or a DELETE of `/traffic/v1/{profile}` or `/prices/v1/{profile}`, for one who has the admin token.
/// Each replaces what was set before. Throws `Refusal`.
void answer_update(Engine& engine, const ApiSettings& settings, const HttpRequest& request, Buffer& body);

}  // namespace chemin
