#include "services/assets/matching/head_noun.h"

namespace diorama::assets {

std::vector<std::string> Endings(std::string name) {
  std::vector<std::string> endings;
  for (const char* preposition : {" of ", " with ", " for ", " on ", " in ", " under "}) {
    if (const size_t at = name.find(preposition); at != std::string::npos) {
      name.resize(at);
      endings = {name};
    }
  }
  for (size_t at = name.find(' '); at != std::string::npos; at = name.find(' ', at + 1)) {
    endings.push_back(name.substr(at + 1));
  }
  return endings;
}

}  // namespace diorama::assets
