#include "formats/json/answers.hpp"

#include "formats/json/field_writer.hpp"
#include "formats/json/replies.hpp"
#include "formats/json/table_writer.hpp"

namespace chemin {

void write_answer(Buffer& body, const Transaction& transaction, Service service, Places places,
                  const Request& request) {
    write_success(body, [&](Json& json) {
        FieldWriter writer{json, geometries_of(request)};
        switch (service) {
            case Service::route: return writer.members(transaction.route(places, request));
            case Service::nearest: return writer.members(transaction.nearest(places, request));
            case Service::table: return writer.members(write_cells(json, transaction, places, request));
            case Service::trip: return writer.members(transaction.trip(places, request));
            case Service::match: return writer.members(transaction.match(places, request));
            case Service::isochrone: return writer.members(transaction.isochrone(places, request));
            case Service::compare: return writer.members(transaction.compare(places, request));
            case Service::journey: return writer.members(transaction.journey(places, request));
            case Service::accessibility: {
                TableJob job{.is_in_order = true};
                return writer.members(transaction.accessibility(places, request, job));
            }
            default: assert(!has_answer(service));
        }
    });
}

void write_answer(Buffer& body, const Transaction& transaction, const SearchRequest& request) {
    write_success(body, [&](Json& json) { FieldWriter{json, {}}.members(transaction.search(request)); });
}

void write_answer(Buffer& body, const Transaction& transaction, Coordinate point, const SearchRequest& request) {
    write_success(body, [&](Json& json) { FieldWriter{json, {}}.members(transaction.reverse(point, request)); });
}

}  // namespace chemin
