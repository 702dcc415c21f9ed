#include "cli/batch/holding.h"

#include <algorithm>

namespace diorama::cli {

Holding Join(const Holding& held, const Holding& wanted) {
  return {.formats = {.json = held.formats.json || wanted.formats.json,
                      .glb = held.formats.glb || wanted.formats.glb,
                      .picture = held.formats.picture || wanted.formats.picture,
                      .picture_size = (wanted.formats.picture ? wanted : held).formats.picture_size,
                      .engine = (wanted.formats.glb ? wanted : held).formats.engine},
          .models = held.models || wanted.models};
}

Holding HoldingOf(const v1::CatalogEntry& entry) {
  const auto has = [&](const char* ending) {
    return std::ranges::any_of(entry.files(),
                               [&](const std::string& file) { return file.ends_with(ending); });
  };
  return {.formats = {.json = has(".json"),
                      .glb = has(".glb"),
                      .picture = has(".png"),
                      .picture_size = {entry.picture_width(), entry.picture_height()},
                      .engine = {entry.engine()}},
          .models = entry.models()};
}

void RecordHolding(const Holding& holding, v1::CatalogEntry& entry) {
  for (const std::string& name : holding.formats.FileNames())
    entry.add_files(entry.id() + "/" + name);
  entry.set_picture_width(holding.formats.picture_size.width);
  entry.set_picture_height(holding.formats.picture_size.height);
  if (holding.formats.engine != EngineChoice())
    *entry.mutable_engine() = holding.formats.engine.options;
  entry.set_models(holding.models);
}

}  // namespace diorama::cli
