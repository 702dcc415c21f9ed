#include "pipeline/versions.h"

namespace diorama::pipeline {
namespace {

constexpr char kCrowdMark = '~';

}  // namespace

std::string GeneratorVersion() { return DIORAMA_VERSION; }

v1::Versions MakeVersions(const std::string& expander, const std::string& relations,
                          const std::string& assets) {
  v1::Versions versions;
  versions.set_generator(GeneratorVersion());
  versions.set_knowledge(expander == relations ? expander : expander + "+" + relations);
  versions.set_library(assets);
  return versions;
}

v1::Versions WithCrowdVersion(v1::Versions versions, const std::string& id) {
  const std::string facts = versions.knowledge().substr(0, versions.knowledge().find(kCrowdMark));
  versions.set_knowledge(id.empty() ? facts : facts + kCrowdMark + id);
  return versions;
}

std::string CrowdVersionOf(const v1::Versions& versions) {
  const size_t mark = versions.knowledge().find(kCrowdMark);
  return mark == std::string::npos ? "" : versions.knowledge().substr(mark + 1);
}

}  // namespace diorama::pipeline
