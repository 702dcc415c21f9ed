#include "services/relations/consensus/claim.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "common/status.h"
#include "common/words.h"

namespace diorama::relations {

absl::StatusOr<Label> ReadCrowdLabel(absl::string_view text) {
  std::optional<Label> label = facts::ParseLabel(text);
  if (!label) label = facts::ParseLabel(NameKey(text));
  if (label && IsCrowdLabel(*label)) return *label;
  std::string names;
  for (int i = 0; i < kCrowdLabels; ++i)
    absl::StrAppend(&names, ", ", NameOf(static_cast<Label>(i)));
  return Invalid("label ", Quoted(std::string(text)), " is not one of the crowd's; choose from",
                 names.substr(1));
}

bool IsShellPart(absl::string_view name) { return HasName(facts::kShellParts, name); }

Claim Claim::Canonical() const {
  if (Reversed(label) != label)
    return IsCrowdLabel(label) && label != Label::kUnder ? *this : Turned();
  const auto order = [](const std::string& name) { return std::pair(IsShellPart(name), name); };
  return order(subject) <= order(object) ? *this : Turned();
}

std::string Claim::Sentence() const {
  const Claim said = IsCrowdLabel(label) ? *this : Turned();
  return absl::StrCat(said.subject, " ", WordsOf(said.label).phrase, " ", said.object);
}

absl::Status CheckVoteName(const char* field, const std::string& name) {
  if (name.find_first_not_of(" _") == std::string::npos)
    return Invalid(field, " is empty; fill it in");
  if (name.size() > kMaxVoteNameBytes) {
    return Invalid(field, " is over the limit of ", kMaxVoteNameBytes, " bytes; shorten it");
  }
  if (std::ranges::any_of(name, [](unsigned char c) { return c < ' '; })) {
    return Invalid(field, " ", Quoted(name), " has a line break or control character; remove it");
  }
  return absl::OkStatus();
}

std::string OwnName(const facts::Catalog& catalog, const std::string& name) {
  std::vector<std::string> forms = PossibleSingulars(NormalizeName(name));
  forms.insert(forms.begin(), NormalizeName(name));
  for (const std::string& form : forms) {
    if (IsShellPart(form)) return form;
    if (const facts::Catalog::Item* item = catalog.Find(form)) return item->name();
  }
  return forms.front();
}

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
  const bool vertical = said.label == Label::kOnTop || said.label == Label::kAbove;
  // On top of a wall or ceiling is fixed to it, at any height.
  if (!vertical || IsShellPart(said.subject) || IsShellPart(said.object)) return true;
  return Add(said.subject, said.object);
}

}  // namespace diorama::relations
