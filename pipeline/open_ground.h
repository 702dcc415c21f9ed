// The part of the pipeline that is particular to a site in the open.
#pragma once

#include "absl/status/statusor.h"
#include "diorama/v1/scene.pb.h"
#include "pipeline/stages.h"

namespace diorama::pipeline {

struct OpenGround {
  v1::Site site;
  v1::Scene things;  // Of the open space, as of a room.
};

// The land is shaped around its things, so it is laid out once they have their models. The brief
// gains a space for each room of the buildings that are entered, in the order of the site's.
absl::StatusOr<OpenGround> LayOutOpenGround(const v1::SceneRequest& request,
                                            const v1::Versions& versions, Stages& stages,
                                            v1::Brief& brief);

}  // namespace diorama::pipeline
