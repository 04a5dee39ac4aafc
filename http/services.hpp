#pragma once

#include "http/api.hpp"

namespace chemin {

class Transaction;

// These append the reply to `body`, or throw `Refusal`.

/// One of OSRM's services, or one of Chemin's own that is asked in the same way. Returns whether the reply holds for as
/// long as the snapshot does.
bool answer_service(const Transaction& map, const ServerLimits& limits, const HttpRequest& request, Buffer& body);

/// `/search/v1`, or `/reverse/v1/{lon,lat}`.
void answer_search(const Transaction& map, const ServerLimits& limits, const HttpRequest& request, Buffer& body);

/// `/tiles/{z}/{x}/{y}.mvt[?profile=]`.
void answer_tile(const Transaction& map, std::string_view target, Buffer& body);

/// Answers `POST /fleet/v1`. A refusal has VROOM's form too.
HttpReply answer_fleet(const Transaction& map, const HttpRequest& request, Buffer& body);

}  // namespace chemin
