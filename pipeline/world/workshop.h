#pragma once

#include "diorama/v1/world.pb.h"
#include "pipeline/stages.h"

namespace diorama::pipeline {

// What every step of making one world reads.
struct Workshop {
  const v1::WorldRequest& request;
  const v1::Staging& staging;
  const v1::Versions& versions;
  Stages& stages;
};

}  // namespace diorama::pipeline
