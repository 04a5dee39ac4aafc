#pragma once

#include "engine/request.hpp"
#include "formats/json/json.hpp"

// Asks the engine, and appends its reply as JSON. All fronts share these, so they cannot drift. They throw `Refusal`.
namespace chemin {

class Engine;
struct SearchRequest;

/// Whether `write_answer` takes the service.
bool has_answer(Service service);

void write_answer(Buffer& body, const Engine& engine, Service service, const Request& request);
void write_answer(Buffer& body, const Engine& engine, const SearchRequest& request);

}  // namespace chemin
