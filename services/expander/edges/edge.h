#pragma once

#include <cstdint>

#include "absl/strings/string_view.h"

namespace diorama::expander {

// The relations of ConceptNet that a room needs. Their numbers are stored.
enum class Link : uint8_t { kAtLocation = 0, kUsedFor = 1, kIsA = 2, kSynonym = 3, kPartOf = 4 };

enum class EdgeSource : uint8_t { kStarter = 0, kConceptNet = 1 };

// "start link end": a fork is AtLocation a kitchen. It does not own its names.
struct Edge {
  Link link = Link::kAtLocation;
  absl::string_view start;
  absl::string_view end;
  float weight = 1;
  EdgeSource source = EdgeSource::kConceptNet;
};

}  // namespace diorama::expander
