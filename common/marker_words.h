// Markers as a designer writes them: "2 enemy: far from the door and out of its sight".
#pragma once

#include <array>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace diorama {

inline constexpr int kMaxMarkers = 32;       // Of a request, by name.
inline constexpr int kMaxMarkerCount = 500;  // Of one name.
inline constexpr int kMaxMarkerRules = 8;
inline constexpr size_t kMaxMarkerBytes = 300;

// In the order of WantedMarker.Rule.Kind.
inline constexpr std::array kMarkerRules = {"near", "far from", "in sight of", "out of sight of",
                                            "in",   "on",       "behind"};

// As WantedMarker.
struct MarkerWords {
  struct Rule {
    int kind = 0;
    std::string object;
  };

  std::string name;
  int count = 0;
  double every = 0;
  std::vector<Rule> rules;
};

// INVALID_ARGUMENT quotes the words at fault, and says what to write.
absl::StatusOr<MarkerWords> ReadMarker(absl::string_view text);

}  // namespace diorama
