#pragma once

#include "platform/rpc/binding.h"
#include "services/assets/handler.h"

namespace diorama::assets {

inline absl::StatusOr<Service> Bind(const Environment& environment) {
  return BindHandler<Handler>(environment, "Assets",
                              {{"ChooseModels", &Handler::ChooseModels},
                               {"BuildModels", &Handler::BuildModels},
                               {"SearchModels", &Handler::SearchModels},
                               {"ListPackWords", &Handler::ListPackWords},
                               {"ReadPack", &Handler::ReadPack}});
}

}  // namespace diorama::assets
