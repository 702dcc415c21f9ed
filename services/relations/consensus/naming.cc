#include "services/relations/consensus/naming.h"

#include "common/words.h"
#include "services/relations/consensus/answer.h"

namespace diorama::relations {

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
