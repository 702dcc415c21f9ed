#include "services/gateway/pipeline/versions.h"

namespace diorama::gateway {

std::string GeneratorVersion() { return DIORAMA_VERSION; }

v1::Versions MakeVersions(const std::string& expander, const std::string& relations,
                          const std::string& assets) {
  v1::Versions versions;
  versions.set_generator(GeneratorVersion());
  versions.set_knowledge(expander == relations ? expander : expander + "+" + relations);
  versions.set_library(assets);
  return versions;
}

}  // namespace diorama::gateway
