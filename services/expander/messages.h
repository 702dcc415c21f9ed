// Between the messages of expander.proto and the plain types.
#pragma once

#include "absl/status/statusor.h"
#include "diorama/v1/expander.pb.h"
#include "services/expander/expand.h"

namespace diorama::expander {

// INVALID_ARGUMENT names the field and its limit.
absl::StatusOr<Query> ReadQuery(const v1::ExpandRequest& request);

v1::ExpandReply ToReply(const Expansion& expansion, bool explain);

void WriteItem(const Item& item, v1::Thing& message);

v1::ListPlacesReply ListKnown(const facts::Facts& facts);

}  // namespace diorama::expander
