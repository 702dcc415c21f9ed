// From a user's files to models that are ready to join a library.
#pragma once

#include <vector>

#include "services/assets/added/add_models.h"
#include "services/assets/added/model_finder.h"

namespace diorama::assets {

// The id that a model has unless another has it.
std::string IdFor(const std::string& library, const std::string& key);

// As a message shows it.
std::string OneLine(const std::string& text);

// What AddModels would ask AddRequest::look_up.
absl::StatusOr<v1::LookUpThingsRequest> WordsOfModels(const Environment& environment,
                                                      const AddRequest& request);

// Converts the models, side by side, and stores their blobs: for good if it `keeps` them, and then
// their originals too. `sources` gets the source of each that the report adds.
absl::StatusOr<AddReport> PrepareModels(const Environment& environment, const AddRequest& request,
                                        bool keeps, const OnProgress& on_progress,
                                        std::vector<FoundModel>& sources);

}  // namespace diorama::assets
