#include "services/expander/space_filling.h"

#include <algorithm>

namespace diorama::expander {
namespace {

// A description's ids are those of one room, and a site's must differ from all others.
void PrefixIds(const std::string& space, v1::ExpandReply& reply) {
  const auto prefix = [&](std::string& id) {
    if (std::ranges::count(reply.objects(), id, &v1::Object::id) > 0) id.insert(0, space + ":");
  };
  const auto prefix_ends = [&](auto& relations) {
    for (v1::Relation& relation : relations) {
      prefix(*relation.mutable_subject());
      prefix(*relation.mutable_object());
    }
  };
  prefix_ends(*reply.mutable_relations());
  for (v1::Phrase& phrase : *reply.mutable_phrases()) {
    phrase.set_space(space);
    prefix_ends(*phrase.mutable_relations());
    for (std::string& id : *phrase.mutable_ids()) prefix(id);
  }
  for (v1::Object& object : *reply.mutable_objects()) {
    if (!object.instance().owner().empty()) prefix(*object.mutable_instance()->mutable_owner());
  }
  for (v1::Object& object : *reply.mutable_objects()) object.mutable_id()->insert(0, space + ":");
}

}  // namespace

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
  if (!space.id().empty()) PrefixIds(space.id(), reply);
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
