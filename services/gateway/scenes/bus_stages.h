#pragma once

#include <utility>

#include "diorama/v1/scene.pb.h"
#include "pipeline/stages.h"
#include "platform/bus/broker.h"

namespace diorama::gateway {

// The stages of one run of the pipeline, as tasks for the workers that serve `versions`. A task is
// cancelled when the call ends, or when nothing can wait for it any more.
class BusStages final : public pipeline::Stages {
 public:
  BusStages(bus::Broker& broker, v1::Versions versions, bus::Lane lane, Call call)
      : broker_(broker), versions_(std::move(versions)), lane_(lane), call_(std::move(call)) {}

  Wait Start(const char* service, const char* method, std::shared_ptr<const Message> request,
             std::shared_ptr<Message> reply) override;
  int PlacementShares(int restarts) override;
  // A space's thread only waits for workers, so this bounds the tasks that one site has queued.
  int SpacesAtOnce() override { return 8; }

 private:
  bus::Broker& broker_;
  const v1::Versions versions_;
  const bus::Lane lane_;
  const Call call_;
};

}  // namespace diorama::gateway
