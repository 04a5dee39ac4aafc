#include <csignal>
#include <iostream>

#include "cli/program.hpp"
#include "support/mapped_file.hpp"

/// jemalloc reads its settings here. Freed memory stays for a second, so that the next large reply or set of weights
/// reuses it without paying the kernel for fresh pages. Then a thread gives it back, even if the server is idle. With
/// one arena it is reused by whichever thread comes next; small blocks still come from each thread's own cache. That
/// has room for the hundreds of small lists of a route with steps.
extern "C" const char* const malloc_conf =
    "background_thread:true,dirty_decay_ms:1000,muzzy_decay_ms:0,oversize_threshold:0,narenas:1,"
    "tcache_nslots_small_min:256,tcache_nslots_small_max:1024,tcache_gc_incr_bytes:4194304";

int main(int count, char** words) {
    std::signal(SIGXFSZ, SIG_IGN);  // A write past the limit on a file's size then fails, and is reported.
    chemin::MappedFile::explain_crashes();
    return chemin::run_program({words + 1, words + count}, {std::cout, std::cerr});
}
