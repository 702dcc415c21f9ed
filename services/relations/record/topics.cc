#include "services/relations/record/topics.h"

#include <algorithm>

namespace diorama::relations {

Topic TopicOf(const v1::Thing& thing) {
  Topic topic{.name = thing.name(),
              .synonyms = {thing.synonyms().begin(), thing.synonyms().end()},
              .lineage = {thing.lineage().begin(), thing.lineage().end()},
              .size = {thing.size().width(), thing.size().height(), thing.size().depth()},
              .count = std::max(thing.count(), 1),
              .likelihood = thing.likelihood() > 0 ? thing.likelihood() : 1};
  for (const v1::Amount& amount : thing.amounts()) {
    if (!amount.per().empty()) topic.owners.push_back(amount.per());
  }
  return topic;
}

v1::Thing ThingOf(const Topic& topic) {
  v1::Thing thing;
  thing.set_name(topic.name);
  thing.mutable_synonyms()->Add(topic.synonyms.begin(), topic.synonyms.end());
  thing.mutable_lineage()->Add(topic.lineage.begin(), topic.lineage.end());
  thing.mutable_size()->set_width(topic.size.width);
  thing.mutable_size()->set_height(topic.size.height);
  thing.mutable_size()->set_depth(topic.size.depth);
  thing.set_count(topic.count);
  thing.set_likelihood(topic.likelihood);
  for (const std::string& owner : topic.owners) thing.add_amounts()->set_per(owner);
  return thing;
}

}  // namespace diorama::relations
