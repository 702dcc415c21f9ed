#pragma once

#include <future>

#include "absl/status/statusor.h"
#include "diorama/v1/assets.pb.h"
#include "diorama/v1/expander.pb.h"
#include "diorama/v1/placer.pb.h"
#include "diorama/v1/relations.pb.h"
#include "diorama/v1/renderer.pb.h"

namespace diorama::pipeline {

// How one run of the pipeline reaches the services: by a call in this process, or by a task on the
// bus. Work that is started before any of it is waited for may run side by side.
class Stages {
 public:
  template <typename Reply>
  using Pending = std::future<absl::StatusOr<Reply>>;

  virtual ~Stages() = default;

  virtual Pending<v1::ExpandReply> Expand(v1::ExpandRequest request) = 0;
  virtual Pending<v1::RelateReply> Relate(v1::RelateRequest request) = 0;
  virtual Pending<v1::ChooseModelsReply> ChooseModels(v1::ChooseModelsRequest request) = 0;
  virtual Pending<v1::BuildModelsReply> BuildModels(v1::BuildModelsRequest request) = 0;
  virtual Pending<v1::Layout> Place(v1::PlaceRequest request) = 0;
  virtual Pending<v1::RenderReply> Render(v1::RenderRequest request) = 0;

  // Into how many ranges a placement with this many restarts is best split.
  virtual int PlacementShares(int restarts) = 0;
};

}  // namespace diorama::pipeline
