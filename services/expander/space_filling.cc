#include "services/expander/space_filling.h"

#include <algorithm>

namespace diorama::expander {

v1::ExpandRequest RequestFor(const v1::Brief& brief, const v1::SpaceBrief& space) {
  v1::ExpandRequest request;
  request.set_seed(space.seed());
  *request.mutable_sources() = brief.sources();
  *request.mutable_direction() = brief.direction();
  *request.mutable_wishes() = space.wishes();
  // Objects count as wishes, so that what is known of each kind comes back with the rest.
  auto& wanted = *request.mutable_wishes()->mutable_with();
  for (const v1::Object& object : space.objects()) {
    if (wanted.size() < kWantedAtOnce &&
        std::ranges::count(wanted, object.category(), &v1::WantedThing::name) == 0) {
      wanted.Add()->set_name(object.category());
    }
  }
  return request;
}

void FillSpace(v1::ExpandReply& reply, v1::SpaceBrief& space) {
  space.mutable_wishes()->Swap(reply.mutable_wishes());
  space.mutable_place()->Swap(reply.mutable_place());
  space.mutable_things()->Swap(reply.mutable_items());
  space.mutable_notes()->Swap(reply.mutable_notes());
  space.mutable_ignored_words()->Swap(reply.mutable_ignored_words());
  space.mutable_objects()->MergeFrom(reply.objects());
  space.mutable_relations()->MergeFrom(reply.relations());
  space.mutable_credits()->Swap(reply.mutable_credits());
}

}  // namespace diorama::expander
