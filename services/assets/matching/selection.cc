#include "services/assets/matching/selection.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "common/words.h"

namespace diorama::assets {
namespace {

bool AnyCovers(const std::vector<std::string>& wanted, const std::string& licence) {
  return wanted.empty() || std::ranges::any_of(wanted, [&](const std::string& one) {
           return CoversLicence(one, licence);
         });
}

}  // namespace

bool Selection::Allows(const Listing& listing) const {
  if (!AnyCovers(licences, listing.credit.licence())) return false;
  if (!libraries) return true;
  const auto found = libraries->find(listing.library());
  return found != libraries->end() && (found->second.with_boxes || !listing.box_only);
}

int Selection::Rank(const Listing& listing) const {
  return libraries ? libraries->at(listing.library()).rank : 0;
}

bool Selection::Wants(const std::string& library, const std::string& licence) const {
  return libraries && libraries->contains(library) && AnyCovers(licences, licence);
}

bool CoversLicence(const std::string& wanted, const std::string& licence) {
  const std::string start = NameKey(wanted);
  const std::string whole = NameKey(licence);
  if (whole == start) return true;
  if (start.empty() || !absl::StartsWith(whole, start + " ")) return false;
  return absl::ascii_isdigit(start.back()) || absl::ascii_isdigit(whole[start.size() + 1]);
}

}  // namespace diorama::assets
