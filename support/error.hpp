#pragma once

#include <stdexcept>

namespace chemin {

/// A failure that the user can fix. The message is one line, and names the cause and the file.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace chemin
