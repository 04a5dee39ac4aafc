#pragma once

namespace chemin::crowd {

/// Lengths are in cells, and times in seconds.
struct Settings {
    double radius = 0.3;
    double speed = 1.3;
    double step = 0.25;       ///< Between two reports of the walkers' places.
    bool avoids_jams = true;  ///< Otherwise each keeps to its shortest path.
};

}  // namespace chemin::crowd
