#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "services/assets/library/library.h"

namespace diorama::assets {

// Words in a request's list of libraries that are not the names of local ones.
inline constexpr char kBuiltinLibraries[] = "builtin";
inline constexpr char kLocalLibraries[] = "local";
inline constexpr char kPolyHaven[] = "polyhaven";
inline constexpr char kOpenverse[] = "openverse";
// Where a library's name would be in a source. One with a picture from Openverse has that.
inline constexpr char kPlaceholders[] = "placeholder";

// Which models a request allows. By default, all alike.
struct Selection {
  struct Choice {
    int rank = 0;  // The lowest is wanted most.
    // Boxes that stand for a game's art would only puzzle someone who did not ask for them.
    bool with_boxes = true;
  };

  bool Allows(const Listing& listing) const;

  // Of a listing that it allows.
  int Rank(const Listing& listing) const;

  // Whether the request named `library` and accepts `licence`.
  bool Wants(const std::string& library, const std::string& licence) const;

  std::optional<std::map<std::string, Choice>> libraries;
  std::vector<std::string> licences;
  bool omits = false;  // A near thing stands in for one that they lack, or else nothing does.
};

// "cc-by" covers CC-BY-3.0 and CC-BY-3.0-US, but not CC-BY-NC-4.0.
bool CoversLicence(const std::string& wanted, const std::string& licence);

}  // namespace diorama::assets
