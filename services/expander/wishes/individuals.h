// Writes what a description tells apart: objects, their relations, and how each phrase was read.
#pragma once

#include "diorama/v1/expander.pb.h"
#include "services/expander/prompt/prompt.h"
#include "services/expander/wishes/wish_granting.h"

namespace diorama::expander {

// `reply` has its items and wishes already.
void WriteIndividuals(const Prompt& prompt, const Granted& granted, v1::ExpandReply& reply);

// Lays what a text says of finishes and architecture over what was drawn for the place.
void WriteFabric(const Prompt& prompt, v1::Place& place);

}  // namespace diorama::expander
