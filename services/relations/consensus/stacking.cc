#include "services/relations/consensus/stacking.h"

#include "absl/container/flat_hash_set.h"

namespace diorama::relations {

bool Stacking::Add(const std::string& upper, const std::string& lower) {
  std::vector<absl::string_view> pending = {lower};
  absl::flat_hash_set<absl::string_view> seen;
  while (!pending.empty()) {
    const absl::string_view thing = pending.back();
    pending.pop_back();
    if (thing == upper) return false;
    const auto next = below_.find(thing);
    if (next == below_.end() || !seen.insert(thing).second) continue;
    pending.insert(pending.end(), next->second.begin(), next->second.end());
  }
  below_[upper].push_back(lower);
  return true;
}

bool Stacking::Add(const Claim& claim) {
  const Claim said = claim.Canonical();
  const bool vertical = said.answer == Answer::kOnTop || said.answer == Answer::kAbove;
  // On top of a wall or ceiling is fixed to it, at any height.
  if (!vertical || IsShellPart(said.subject) || IsShellPart(said.object)) return true;
  return Add(said.subject, said.object);
}

}  // namespace diorama::relations
