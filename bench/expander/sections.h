// The parts of the expander's benchmark. Each prints its own table, and works under `scratch`.
#pragma once

#include <filesystem>

#include "absl/status/status.h"
#include "platform/config/environment.h"

namespace diorama::expander {

struct Bench {
  std::filesystem::path scratch;
  std::filesystem::path reference;  // DIORAMA_REFERENCE_DATA; empty if it is not set.
  bool verbose = false;

  // The installed data, with an empty home of this name.
  Environment Home(const char* name) const;
};

// How many of the things commonest in photographs of a place are among our best.
absl::Status MeasureRecall(const Bench& bench);

// How many of WordNet's rooms, shops and workplaces are furnished with nothing imported.
absl::Status MeasureCoverage(const Bench& bench);

// Importing a dump of ConceptNet's size and shape, opening the result, and expanding.
absl::Status MeasureSpeed(const Bench& bench);

}  // namespace diorama::expander
