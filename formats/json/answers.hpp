#pragma once

#include "engine/transaction.hpp"
#include "formats/json/json.hpp"

namespace chemin {

// Each asks the engine, and appends the reply of the HTTP service. They throw `Refusal`.

/// Whether the service has such a reply.
constexpr bool has_answer(Service service) { return service < Service::batch; }

void write_answer(Buffer& body, const Transaction& transaction, Service service, Places places, const Request& request);
void write_answer(Buffer& body, const Transaction& transaction, const SearchRequest& request);
/// Of a reverse search.
void write_answer(Buffer& body, const Transaction& transaction, Coordinate point, const SearchRequest& request);

}  // namespace chemin
