#pragma once

#include "chemin/learning.hpp"
#include "engine/transaction.hpp"

namespace chemin {

/// Learns from files of logs, and writes the speeds and any plot. Throws `Error`.
api::Learning learn_from_files(const Transaction& map, const std::vector<std::filesystem::path>& logs,
                               const std::filesystem::path& output, const api::LearnOptions& options,
                               Progress& progress);

}  // namespace chemin
