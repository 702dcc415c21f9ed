// One name for each thing and place, so that votes on "Couches" and on "sofa" meet.
#pragma once

#include <string>

#include "common/facts/catalog.h"

namespace diorama::relations {

// The catalog's own name for `name` or its singular, and otherwise `name` in lower case.
std::string OwnName(const facts::Catalog& catalog, const std::string& name);

}  // namespace diorama::relations
