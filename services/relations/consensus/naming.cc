#include "services/relations/consensus/naming.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "common/words.h"
#include "services/relations/consensus/answer.h"

namespace diorama::relations {

absl::Status CheckVoteName(const char* field, const std::string& name) {
  const auto refuse = [&](const auto&... why) {
    return absl::InvalidArgumentError(absl::StrCat(field, why...));
  };
  if (name.find_first_not_of(" _") == std::string::npos) return refuse(" is empty; fill it in");
  if (name.size() > kMaxVoteNameBytes) {
    return refuse(" is over the limit of ", kMaxVoteNameBytes, " bytes; shorten it");
  }
  if (std::ranges::any_of(name, [](unsigned char c) { return c < ' '; })) {
    return refuse(" ", Quoted(name), " has a line break or control character; remove it");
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

}  // namespace diorama::relations
