#pragma once

#include "cli/scene_maker.h"
#include "diorama/v1/catalog.pb.h"

namespace diorama::cli {

// What a catalog keeps of a scene.
struct Holding {
  Formats formats;
  bool models = false;

  bool operator==(const Holding&) const = default;
};

// All that is in either. If both have a picture, it is of the size that is `wanted`.
Holding Join(const Holding& held, const Holding& wanted);

Holding HoldingOf(const v1::CatalogEntry& entry);
void RecordHolding(const Holding& holding, v1::CatalogEntry& entry);

}  // namespace diorama::cli
