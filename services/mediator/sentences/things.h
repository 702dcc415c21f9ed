// Makes a story's rooms, things and people of the claims about them.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "services/mediator/sentences/claims.h"

namespace diorama::sentences {

// How the whole text uses names. Each is known by its last word.
struct Usage {
  // Those that have, want, know or say something, or are spoken to.
  std::set<std::string> acting;
  // "he" or "she", where one stood for the name.
  std::map<std::string, std::string> pronouns;
};

// A claim with its names settled. `object` is empty if it has none.
struct SettledClaim {
  const Claim* claim = nullptr;
  Claim::Type type = Claim::Type::kExists;
  std::string subject;
  std::string object;
};

// Adds a thing for each name, with its kind and properties. A short name stands for the one longer
// name that ends in it, unless it is introduced by itself.
std::vector<SettledClaim> MakeThings(const std::vector<Claim>& claims, const Usage& usage,
                                     Story& story);

// Puts each thing where the claims say, and joins the rooms.
void PlaceThings(const std::vector<SettledClaim>& claims, Story& story);

}  // namespace diorama::sentences
