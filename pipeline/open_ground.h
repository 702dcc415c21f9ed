// The part of the pipeline that is particular to open ground.
#pragma once

#include "absl/status/statusor.h"
#include "diorama/v1/scene.pb.h"
#include "pipeline/problem.h"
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

// LandRequest.plan, for one of a story's spaces.
using LocationPlan = google::protobuf::RepeatedPtrField<v1::Space>;
LocationPlan PlanAround(const v1::Space& space,
                        const google::protobuf::RepeatedPtrField<v1::Space>& all);

// A story's location in the open, as a room in its own frame. `outdoors` gets its land.
absl::StatusOr<v1::Scene> LayOutLocation(const v1::SpaceBrief& space, Problem problem,
                                         LocationPlan plan, Stages& stages, v1::Outdoors& outdoors);

}  // namespace diorama::pipeline
