"""Writes GTFS-Realtime's protocol buffers from dicts with the standard's names."""


def enum(names, first=0):
    return {name: number for number, name in enumerate(names.split(), first)}


# A field is its number, or that and either its own fields or the values of its enum.
EVENT = {"delay": 1, "time": 2}
TEXT = {"translation": (1, {"text": 1, "language": 2})}
TRIP = {"trip_id": 1, "start_time": 2, "start_date": 3, "route_id": 5, "direction_id": 6, "schedule_relationship": (
    4, enum("SCHEDULED ADDED UNSCHEDULED CANCELED") | enum("REPLACEMENT DUPLICATED DELETED NEW", 5))}
CALL = {"stop_sequence": 1, "arrival": (2, EVENT), "departure": (3, EVENT), "stop_id": 4,
        "schedule_relationship": (5, enum("SCHEDULED SKIPPED NO_DATA")),
        "stop_time_properties": (6, {"assigned_stop_id": 1, "pickup_type": 3, "drop_off_type": 4})}
UPDATE = {"trip": (1, TRIP), "stop_time_update": (2, CALL), "delay": 5,
          "vehicle": (3, {"wheelchair_accessible": (4, enum("WHEELCHAIR_ACCESSIBLE WHEELCHAIR_INACCESSIBLE", 2))}),
          "trip_properties": (6, {"trip_id": 1, "start_date": 2, "start_time": 3})}
ALERT = {"active_period": (1, {"start": 1, "end": 2}),
         "informed_entity": (5, {"agency_id": 1, "route_id": 2, "route_type": 3, "trip": (4, TRIP), "stop_id": 5}),
         "cause": (6, {"STRIKE": 4}), "effect": (7, {"NO_SERVICE": 1, "DETOUR": 4}), "url": (8, TEXT),
         "header_text": (10, TEXT), "description_text": (11, TEXT), "severity_level": (14, {"WARNING": 3})}
MESSAGE = {"header": (1, {"gtfs_realtime_version": 1, "timestamp": 3}),
           "entity": (2, {"id": 1, "trip_update": (3, UPDATE), "alert": (5, ALERT)})}


def varint(number):
    number %= 1 << 64
    return bytes([number]) if number < 128 else bytes([number % 128 + 128]) + varint(number >> 7)


def encode(values, fields):
    written = b""
    for name, given in values.items():
        number, inner = fields[name] if isinstance(fields[name], tuple) else (fields[name], None)
        for value in given if isinstance(given, list) else [given]:
            if inner:
                value = encode(value, inner) if isinstance(value, dict) else inner[value]
            if isinstance(value, int):
                written += varint(number << 3) + varint(value)
            else:
                data = value.encode() if isinstance(value, str) else value
                written += varint(number << 3 | 2) + varint(len(data)) + data
    return written


def text(**by_language):
    return {"translation": [{"text": words, "language": language} for language, words in by_language.items()]}


def message(timestamp, updates=(), alerts=()):
    entities = [{"trip_update": update} for update in updates] + [{"alert": alert} for alert in alerts]
    return encode({"header": {"gtfs_realtime_version": "2.0", "timestamp": timestamp},
                   "entity": [{"id": str(number)} | entity for number, entity in enumerate(entities)]}, MESSAGE)
