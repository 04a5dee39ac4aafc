#pragma once

#include <memory>
#include <string_view>

#include "import/osm/element.hpp"

namespace chemin {

/// Reads OpenStreetMap XML as its many writers vary it: the API's, JOSM's with its edits, osmChange, and Overpass's
/// with `geom` or `center`. It passes over all that Chemin does not need, such as timestamps. libosmium's reader
/// refuses what it does not know, and does not tell of edits.
class XmlReader {
public:
    /// `visit` must outlive the reader.
    explicit XmlReader(const ElementVisitor& visit);
    ~XmlReader();
    XmlReader(const XmlReader&) = delete;
    XmlReader& operator=(const XmlReader&) = delete;

    /// Takes the next bytes of the text, or none at its end. Throws `std::runtime_error`.
    void feed(std::string_view bytes);

    /// When the data was current, if the text so far has said.
    const std::string& timestamp() const;

private:
    class Parser;

    std::unique_ptr<Parser> parser_;
};

}  // namespace chemin
