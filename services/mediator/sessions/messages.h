// Moments and turns as the API shows them.
#pragma once

#include "diorama/v1/mediator.pb.h"
#include "services/mediator/mediation/mediator.h"

namespace diorama::mediator {

// Without the id, the version and the count of undos.
v1::Session ToMessage(const mediation::Moment& now);

// Without the version.
v1::Turn ToMessage(const mediation::Turn& turn, v1::Turn::Kind kind);

}  // namespace diorama::mediator
