#pragma once

#include <string>
#include <utility>

#include "diorama/v1/scene.pb.h"
#include "pipeline/stages.h"
#include "platform/bus/broker.h"

namespace diorama::gateway {

// The stages of one run of the pipeline, as tasks for the workers that serve `versions`. A task is
// cancelled when the call ends, or when its future is dropped.
class BusStages final : public pipeline::Stages {
 public:
  BusStages(bus::Broker& broker, v1::Versions versions, bus::Lane lane, Call call)
      : broker_(broker), versions_(std::move(versions)), lane_(lane), call_(std::move(call)) {}

  Pending<v1::ExpandReply> Expand(v1::ExpandRequest request) override;
  Pending<v1::RelateReply> Relate(v1::RelateRequest request) override;
  Pending<v1::ChooseModelsReply> ChooseModels(v1::ChooseModelsRequest request) override;
  Pending<v1::BuildModelsReply> BuildModels(v1::BuildModelsRequest request) override;
  Pending<v1::Layout> Place(v1::PlaceRequest request) override;
  Pending<v1::RenderReply> Render(v1::RenderRequest request) override;

  int PlacementShares(int restarts) override;

 private:
  template <typename Reply>
  Pending<Reply> Start(const char* service, const char* method, std::string request,
                       bool is_huge = false);

  bus::Broker& broker_;
  const v1::Versions versions_;
  const bus::Lane lane_;
  const Call call_;
};

}  // namespace diorama::gateway
