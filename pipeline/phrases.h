#pragma once

#include "diorama/v1/scene.pb.h"

namespace diorama::pipeline {

// Marks as DROPPED each of the scene's phrases whose things or relations it does not keep.
void MarkDroppedPhrases(v1::Scene& scene);

}  // namespace diorama::pipeline
